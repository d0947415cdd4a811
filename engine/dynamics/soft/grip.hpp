// Coulomb's law at a soft body's contacts.
#pragma once

#include "laws/surface.hpp"

#include <optional>

namespace ferretsim {

/// The part of a friction impulse along the grip axis, unless the surface has none here.
inline std::optional<Vec3> alongGrip(const Surface& surface, const Vec3& normal, const Vec3& friction) {
    if (surface.gripAxis == Vec3{})
        return {};
    const Vec3 axis = across(surface.gripAxis, normal);
    const double axisSquared = lengthSquared(axis);
    if (axisSquared < 1e-12)
        return {};
    return axis * (dot(friction, axis) / axisSquared);
}

/// The size of a friction impulse, counting its part across the grip axis as that much less.
inline double gripUsed(const Surface& surface, const Vec3& normal, const Vec3& friction) {
    const std::optional<Vec3> along = alongGrip(surface, normal, friction);
    return length(along ? *along + (friction - *along) / max(surface.gripAcross, 1e-9) : friction);
}

/// The impulse that is `wanted`, if static friction can give it. Otherwise it is that of kinetic friction, in
/// the direction that takes the most energy.
inline Vec3 frictionFor(const Surface& surface, const Vec3& normal, const Vec3& wanted, double pressing) {
    const double used = gripUsed(surface, normal, wanted);
    if (used <= surface.coefficients.staticFriction * pressing)
        return wanted;
    const double grip = surface.coefficients.kineticFriction * pressing;
    const std::optional<Vec3> along = alongGrip(surface, normal, wanted);
    if (!along)
        return wanted * (grip / max(used, 1e-300));
    const Vec3 favoured = *along + (wanted - *along) * square(max(surface.gripAcross, 1e-9));
    return favoured * (grip / max(gripUsed(surface, normal, favoured), 1e-300));
}

} // namespace ferretsim
