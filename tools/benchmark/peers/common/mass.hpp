// Exact mass properties, so that every engine starts from the same bodies.
#pragma once

#include "common/shape.hpp"

namespace peers {

using Matrix = std::array<std::array<double, 3>, 3>;

struct MassProperties {
    double mass = 0;
    Vec3 center;
    Matrix inertia{}; // about the centre
};

MassProperties scaled(MassProperties m, double factor);

MassProperties merged(const MassProperties& a, const MassProperties& b);

/// At unit density, in the body's frame.
MassProperties massProperties(const Shape& s);

} // namespace peers
