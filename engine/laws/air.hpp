// The force of moving air on one small thing: a sphere, a rod or a triangle. docs/wind.md has the law.
#pragma once

#include "math/vector.hpp"

#include <numbers>

namespace ferretsim {

inline constexpr double airDensity = 1.225; ///< kg/m³

/// The air as one point meets it.
struct Airflow {
    Vec3 velocity;       ///< m/s, relative to the point
    Vec3 direction;      ///< of unit length, or zero in a calm
    double perArea = 0;  ///< N/m² for each m/s of that velocity
    bool capped = false; ///< whether the speed is over the wind's limit
};

inline Airflow airflowOf(const Vec3& velocity, double maxSpeed) {
    double speed = length(velocity);
    if (speed == 0)
        return {};
    if (speed == infinity) // its square overflowed, yet the capped force is finite
        speed = length(velocity * 0x1p-600) * 0x1p600;
    const double perSpeed = 1 / speed;
    const double felt = min(speed, maxSpeed);
    return {velocity, velocity * perSpeed, airDensity / 2 * felt * (felt * perSpeed), speed > maxSpeed};
}

/// The force of one airflow, in a form that is linear in the air's velocity, for implicit steps.
struct AirPush {
    double coefficient = 0; ///< N·s/m
    Vec3 liftAxis;          ///< lift·(n×d). Lift is across the flow, so it does no work on the air.
    Vec3 offset;            ///< m; where the force acts, from the point that the flow was taken at

    [[nodiscard]] Vec3 forceAt(const Vec3& airVelocity) const {
        return (airVelocity + cross(liftAxis, airVelocity)) * coefficient;
    }
};

inline AirPush pushOnSphere(const Airflow& flow, double radius) {
    return {flow.perArea * std::numbers::pi * square(radius), {}, {}};
}

/// On a capsule without its caps, about the unit vector `axis`. The flow is that at its centre.
inline AirPush pushOnRod(const Airflow& flow, double lift, const Vec3& axis, double radius, double span) {
    const Vec3 normal = -across(flow.direction, axis);
    return {flow.perArea * 2 * radius * span * length(normal), cross(normal, flow.direction) * lift,
            normal * radius};
}

inline AirPush pushOnCapsule(const Airflow& flow, double lift, const Vec3& axis, double radius, double span) {
    AirPush push = pushOnRod(flow, lift, axis, radius, span);
    push.coefficient += pushOnSphere(flow, radius).coefficient;
    return push;
}

/// On the side of a triangle that the unit `normal` points out of; nothing if that side is in the lee.
/// The flow is that at its centroid.
inline AirPush pushOnTriangle(const Airflow& flow, double lift, const Vec3& normal, double area) {
    const double facing = max(-dot(normal, flow.direction), 0.0);
    return {flow.perArea * area * facing, cross(normal, flow.direction) * lift, {}};
}

} // namespace ferretsim
