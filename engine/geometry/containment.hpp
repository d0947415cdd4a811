#pragma once

#include "geometry/shape.hpp"

namespace ferretsim {

/// Whether a point, in the shape's own frame, is inside it or at most about `allowance` metres outside.
bool holdsPoint(const Shape& shape, const Vec3& point, double allowance);

} // namespace ferretsim
