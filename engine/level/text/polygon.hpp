#pragma once

#include "math/vector.hpp"
#include "support/index.hpp"

#include <array>
#include <span>
#include <vector>

namespace ferretsim {

/// Adds the n − 2 triangles that cover a face of n corners, which may be concave.
void triangulate(std::span<const Index> corners, std::span<const Vec3> vertices,
                 std::vector<std::array<Index, 3>>& triangles);

} // namespace ferretsim
