#pragma once

#include "geometry/shape.hpp"

namespace ferretsim {

/// The shape as a fluid finds it: with every sealed cavity filled in.
Shape withoutCavities(const Shape& shape);

} // namespace ferretsim
