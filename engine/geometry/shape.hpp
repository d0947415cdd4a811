// Shapes in their own frames. Lengths are metres.
#pragma once

#include "math/vector.hpp"

#include <variant>

namespace ferretsim {

struct Sphere {
    double radius = 0;
};

struct Box {
    Vec3 halfSize;
};

/// The solid half-space normal·p ≤ offset.
struct Plane {
    Vec3 normal{0, 1, 0};
    double offset = 0;
};

using Shape = std::variant<Sphere, Box, Plane>;

} // namespace ferretsim
