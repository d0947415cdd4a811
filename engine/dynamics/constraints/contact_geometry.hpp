// Where a contact's points are in its own coordinates, and where its friction acts.
#pragma once

#include "dynamics/constraints/contact_space.hpp"
#include "state/contact.hpp"

namespace ferretsim {

template <class L>
struct ContactPoint {
    L lever1{}, lever2{}; ///< its normal velocity is v·n + lever1·ω·t₁ + lever2·ω·t₂

    [[nodiscard]] FERRETSIM_INLINE L speed(const Vector3<L>& normal) const {
        return normal.x + lever1 * normal.y + lever2 * normal.z;
    }

    [[nodiscard]] FERRETSIM_INLINE Vector3<L> wrench(L impulse) const {
        return {impulse, lever1 * impulse, lever2 * impulse};
    }
};

template <class L>
struct ContactGeometry {
    ContactFrame<L> frame;
    PerPoint<ContactPoint<L>> points;
    int pointCount = 0;   ///< the most in any lane
    bool resists = false; ///< whether any lane has rolling or pivot friction

    /// Friction works on (v·t₁, k·v·t₂, r·ω·n), with k the anisotropy and r the patch's mean radius. In
    /// those units its limit is a sphere of radius μ·N, which sliding and twisting share.
    L across{}, patchRadius{};
    /// Friction acts at the centre of pressure, which slips that much more for each rad/s of twist.
    L shift1{}, shift2{};
    L rollingLever{}, pivotLever{}; ///< times N, these are the largest torques

    [[nodiscard]] FERRETSIM_INLINE Vector3<L> atPressure(const Vector3<L>& velocity) const {
        return {velocity.x + shift1 * velocity.z, velocity.y + shift2 * velocity.z, velocity.z};
    }

    /// The transpose of that: an impulse at the centre of pressure, as one at the contact's centre.
    [[nodiscard]] FERRETSIM_INLINE Vector3<L> fromPressure(const Vector3<L>& impulse) const {
        return {impulse.x, impulse.y, impulse.z + shift1 * impulse.x + shift2 * impulse.y};
    }

    [[nodiscard]] FERRETSIM_INLINE Vector3<L> inFrictionUnits(const Vector3<L>& tangent) const {
        return {tangent.x, tangent.y * across, tangent.z * patchRadius};
    }
};

namespace detail {

/// The first tangent follows the axis of anisotropy, if that has a part in the contact plane.
template <class L>
void chooseTangents(ContactGeometry<L>& geometry, const Vector3<L>& normal,
                    const ContactSurface<L>& surface) {
    ContactFrame<L>& frame = geometry.frame;
    frame.n = normal;
    frame.t1 = perpendicular(normal);
    geometry.across = 1.0;
    if (any(!equal(surface.gripAcross, 1.0))) {
        const Vector3<L> projected = across(surface.gripAxis, normal);
        const auto anisotropic = !equal(surface.gripAcross, 1.0) && lengthSquared(projected) > 1e-10;
        frame.t1 = select(anisotropic, normalized(projected), frame.t1);
        geometry.across = select(anisotropic, surface.gripAcross, 1.0);
    }
    frame.t2 = cross(normal, frame.t1);
}

} // namespace detail

/// Points count as touching within `tolerance` inner radii of the nearest. Returns 1 for each that does, else
/// 0.
template <class L>
PerPoint<L> placeContact(ContactGeometry<L>& geometry, const ContactPatch<L>& patch,
                         const ContactSurface<L>& surface, const PerPoint<L>& gaps, double tolerance) {
    detail::chooseTangents(geometry, patch.normal, surface);
    geometry.pointCount = 1;
    while (geometry.pointCount < contactPoints && any(gaps[geometry.pointCount] < absentGap / 2))
        ++geometry.pointCount;

    const L nearest = min(min(gaps[0], gaps[1]), min(gaps[2], gaps[3]));
    const L reach = min(max(nearest, 0.0) + patch.size * tolerance, absentGap / 2);
    PerPoint<L> touching{};
    L count = 0.0;
    Vector3<L> sum;
    for (int i = 0; i < geometry.pointCount; ++i) {
        touching[i] = select(gaps[i] <= reach, 1.0, 0.0);
        count += touching[i];
        sum += patch.arms[i] * touching[i];
    }
    const L mean = inverseOrZero(count);
    ContactFrame<L>& frame = geometry.frame;
    frame.armA = sum * mean;
    frame.armB = frame.armA + patch.spacing;

    L distances = 0.0;
    for (int i = 0; i < geometry.pointCount; ++i) {
        ContactPoint<L>& point = geometry.points[i];
        const Vector3<L> offset = patch.arms[i] - frame.armA;
        point.lever1 = dot(offset, frame.t2);
        point.lever2 = -dot(offset, frame.t1);
        if (any(count > 1.0))
            distances += touching[i] * sqrt(point.lever1 * point.lever1 + point.lever2 * point.lever2);
    }

    // The mean radius of a square is 0.541 of the distance to its corners.
    const L meanRadius = distances * mean * 0.541;
    geometry.patchRadius = meanRadius * (1.0 + geometry.across) * 0.5;
    geometry.shift1 = geometry.shift2 = 0.0;

    geometry.resists = any(surface.rollingFriction > 0.0 || surface.pivotFriction > 0.0);
    geometry.rollingLever = geometry.pivotLever = 0.0;
    if (geometry.resists) {
        const L product = patch.radiusA * patch.radiusB;
        const L radius =
            select(product > 0.0, product / (patch.radiusA + patch.radiusB), patch.radiusA + patch.radiusB);
        geometry.rollingLever = surface.rollingFriction * radius;
        geometry.pivotLever = surface.pivotFriction * select(radius > 0.0, radius, meanRadius);
    }
    return touching;
}

/// Moves friction to where the last solve's normal forces were. Over several pieces of floor those may be
/// anywhere in each piece, and friction at the pieces' middles would steer the body.
template <class L>
void followPressure(ContactGeometry<L>& geometry, const PerPoint<L>& normalForces) {
    Vector3<L> moments;
    for (int i = 0; i < geometry.pointCount; ++i)
        moments += geometry.points[i].wrench(normalForces[i]);
    geometry.shift1 = select(moments.x > 0.0, -moments.y / moments.x, 0.0);
    geometry.shift2 = select(moments.x > 0.0, -moments.z / moments.x, 0.0);
}

} // namespace ferretsim
