// One contact in each lane, made ready for the kernel: all that stays the same from sweep to sweep.
#pragma once

#include "dynamics/contacts/contact_space.hpp"
#include "state/contact.hpp"

namespace ferretsim {

template <class L>
struct BlockPoint {
    L lever1, lever2; ///< its normal velocity is v·n + lever1·ω·t₁ + lever2·ω·t₂
    L mass;           ///< the impulse for a unit of that velocity; 0 if the point is absent
    L touching;       ///< 1 or 0

    [[nodiscard]] FERRETSIM_INLINE L speed(const Vector3<L>& normal) const {
        return normal.x + lever1 * normal.y + lever2 * normal.z;
    }
    [[nodiscard]] FERRETSIM_INLINE Vector3<L> wrench(L impulse) const {
        return {impulse, lever1 * impulse, lever2 * impulse};
    }
};

/// (GᵀG)⁻¹, where G has a row (1, lever1, lever2) for each touching point. It turns a normal wrench into
/// the evenest pressure that gives it, and values at the points into the plane that fits them best.
template <class L>
struct PatchSpread {
    L mean, first, second, mixed;

    FERRETSIM_INLINE Vector3<L> operator*(const Vector3<L>& v) const {
        return {mean * v.x, first * v.y + mixed * v.z, mixed * v.y + second * v.z};
    }
};

template <class L>
struct ContactBlock {
    ContactFrame<L> frame;
    Mobility<L> mobility;
    PerPoint<BlockPoint<L>> points;
    int pointCount = 0;   ///< the most in any lane
    bool resists = false; ///< whether any lane has rolling or pivot friction

    MaskOf<L> isFace; ///< its touching points span an area
    PatchSpread<L> spread;
    Symmetric3<L> normalMass;

    /// Friction works on (v·t₁, k·v·t₂, r·ω·n), with k the anisotropy and r the patch's mean radius. In
    /// those units its limit is a sphere of radius μ·N, which sliding and twisting share.
    L across, patchRadius;
    L shift1, shift2; ///< friction acts at the centre of pressure, which slips that much more for each rad/s
                      ///< of twist
    Symmetric3<L> stickingMass;
    L slidingMass; ///< a step that cannot overshoot: 1/‖K‖∞

    L speedPerImpulse; ///< a typical mobility, and
    L inverseSize;     ///< a typical lever: they put all changes of impulse on one scale

    L rollingLever, rollingMass; ///< the levers, times N, are the largest torques
    L pivotLever, pivotMass;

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

/// Under this share of its diagonal entry, a pivot is rounding error.
template <class L>
inline constexpr double singular = sizeof(typename L::Number) == 4 ? 1e-5 : 1e-11;

/// The first tangent follows the axis of anisotropy, if that has a part in the contact plane.
template <class L>
void chooseTangents(ContactBlock<L>& block, const Vector3<L>& normal, const ContactSurface<L>& surface) {
    ContactFrame<L>& frame = block.frame;
    frame.n = normal;
    frame.t1 = perpendicular(normal);
    block.across = 1.0;
    if (any(!equal(surface.gripAcross, 1.0))) {
        const Vector3<L> projected = across(surface.gripAxis, normal);
        const auto anisotropic = !equal(surface.gripAcross, 1.0) && lengthSquared(projected) > 1e-10;
        frame.t1 = select(anisotropic, normalized(projected), frame.t1);
        block.across = select(anisotropic, surface.gripAcross, 1.0);
    }
    frame.t2 = cross(normal, frame.t1);
}

} // namespace detail

/// The block's geometry. Points count as touching within `tolerance` sizes of the nearest.
template <class L>
void placeBlock(ContactBlock<L>& block, const ContactPatch<L>& patch, const ContactSurface<L>& surface,
                const PerPoint<L>& gaps, double tolerance) {
    detail::chooseTangents(block, patch.normal, surface);
    block.pointCount = 1;
    while (block.pointCount < contactPoints && any(gaps[block.pointCount] < absentGap / 2))
        ++block.pointCount;

    const L nearest = min(min(gaps[0], gaps[1]), min(gaps[2], gaps[3]));
    const L reach = min(max(nearest, 0.0) + patch.size * tolerance, absentGap / 2);
    L count = 0.0;
    Vector3<L> sum;
    for (int i = 0; i < block.pointCount; ++i) {
        BlockPoint<L>& point = block.points[i];
        point.touching = select(gaps[i] <= reach, 1.0, 0.0);
        point.mass = select(gaps[i] < absentGap / 2, 1.0, 0.0);
        count += point.touching;
        sum += patch.arms[i] * point.touching;
    }
    const L mean = inverseOrZero(count);
    ContactFrame<L>& frame = block.frame;
    frame.armA = sum * mean;
    frame.armB = frame.armA + patch.spacing;

    L first = 0.0;
    L second = 0.0;
    L mixed = 0.0;
    L distances = 0.0;
    for (int i = 0; i < block.pointCount; ++i) {
        BlockPoint<L>& point = block.points[i];
        const Vector3<L> offset = patch.arms[i] - frame.armA;
        point.lever1 = dot(offset, frame.t2);
        point.lever2 = -dot(offset, frame.t1);
        first += point.touching * point.lever1 * point.lever1;
        second += point.touching * point.lever2 * point.lever2;
        mixed += point.touching * point.lever1 * point.lever2;
        distances += point.touching * sqrt(point.lever1 * point.lever1 + point.lever2 * point.lever2);
    }
    const L determinant = first * second - mixed * mixed;
    block.isFace = count > 2.0 && determinant > square(first + second) * 1e-5;
    const L inverse = select(block.isFace, 1.0 / determinant, 0.0);
    block.spread = {mean, second * inverse, first * inverse, -mixed * inverse};

    // The mean radius of a square is 0.541 of the distance to its corners.
    const L meanRadius = distances * mean * 0.541;
    block.patchRadius = meanRadius * (1.0 + block.across) * 0.5;
    block.inverseSize = 1.0 / patch.size;
    block.shift1 = block.shift2 = 0.0;

    block.resists = any(surface.rollingFriction > 0.0 || surface.pivotFriction > 0.0);
    block.rollingLever = block.pivotLever = 0.0;
    if (block.resists) {
        const L product = patch.radiusA * patch.radiusB;
        const L radius =
            select(product > 0.0, product / (patch.radiusA + patch.radiusB), patch.radiusA + patch.radiusB);
        block.rollingLever = surface.rollingFriction * radius;
        block.pivotLever = surface.pivotFriction * select(radius > 0.0, radius, meanRadius);
    }
}

/// Moves friction to where the last solve's normal forces were. Over several pieces of floor those may be
/// anywhere in each piece, and friction at the pieces' middles would steer the body.
template <class L>
void followPressure(ContactBlock<L>& block, const PerPoint<L>& normalForces) {
    Vector3<L> moments;
    for (int i = 0; i < block.pointCount; ++i)
        moments += block.points[i].wrench(normalForces[i] * block.points[i].touching);
    block.shift1 = select(moments.x > 0.0, -moments.y / moments.x, 0.0);
    block.shift2 = select(moments.x > 0.0, -moments.z / moments.x, 0.0);
}

/// The effective masses of a block that has been placed.
template <class L>
void weighBlock(ContactBlock<L>& block, const Mobility<L>& mobility) {
    block.mobility = mobility;
    for (int i = 0; i < block.pointCount; ++i) {
        BlockPoint<L>& point = block.points[i];
        point.mass =
            select(point.mass > 0.0, inverseOrZero(point.speed(mobility.normal * point.wrench(1.0))), 0.0);
    }
    if (any(block.isFace))
        block.normalMass = semidefiniteInverse(mobility.normal, detail::singular<L>);

    const Vector3<L> first = block.atPressure(mobility.tangent * block.fromPressure({1.0, 0.0, 0.0}));
    const Vector3<L> second = block.atPressure(mobility.tangent * block.fromPressure({0.0, 1.0, 0.0}));
    const Symmetric3<L> shifted{first.x, second.y, mobility.tangent.zz, first.y, first.z, second.z};
    const Symmetric3<L> k = scaled(shifted, Vector3<L>{1.0, block.across, block.patchRadius});
    block.stickingMass = semidefiniteInverse(k, detail::singular<L>);
    const Vector3<L> off{abs(k.yz), abs(k.xz), abs(k.xy)};
    block.slidingMass =
        inverseOrZero(max(max(k.xx + off.y + off.z, k.yy + off.x + off.z), k.zz + off.x + off.y));
    block.speedPerImpulse = (mobility.normal.xx + mobility.tangent.xx + mobility.tangent.yy) * (1.0 / 3);

    if (block.resists) {
        block.rollingMass =
            inverseOrZero(max(mobility.normal.yy, mobility.normal.zz) + abs(mobility.normal.yz));
        block.pivotMass = inverseOrZero(mobility.tangent.zz);
    }
}

} // namespace ferretsim
