#pragma once

#include "math/vector.hpp"
#include "support/index.hpp"

#include <array>
#include <span>
#include <vector>

namespace ferretsim {

struct HullTriangle {
    std::array<Index, 3> corners{};    ///< points, anticlockwise from outside
    std::array<Index, 3> neighbours{}; ///< triangles
};

/// The surface of the convex hull of finite points, or nothing if they are flat.
std::vector<HullTriangle> hullTriangles(std::span<const Vec3> points);

} // namespace ferretsim
