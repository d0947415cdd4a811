#pragma once

#include "support/shapes.hpp"

namespace ferretsim::testing {

/// Half the density of air, in kg/m³.
inline constexpr double halfRho = 1.225 / 2;

inline Json wind(const Vec3& velocity) {
    return object({{"velocity", velocity}});
}

/// The law as the manual writes it, for air that passes at `u`.
inline Vec3 airForce(double area, const Vec3& u, const Vec3& n = zero, double lift = 0, double cap = 10) {
    const Vec3 d = normalized(u);
    return (d + cross(cross(n, d), d) * lift) * (halfRho * area * square(min(length(u), cap)));
}

inline double terminalSpeed(double mass, double area) {
    return sqrt(mass * g / (halfRho * area));
}

} // namespace ferretsim::testing
