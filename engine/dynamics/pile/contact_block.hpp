// One contact in each lane, made ready for the kernel: all that stays the same from sweep to sweep.
#pragma once

#include "dynamics/constraints/contact_impulse.hpp"

namespace ferretsim {

/// K = J·M⁻¹·Jᵀ: the relative velocity that each unit impulse causes.
template <class L>
struct Mobility {
    Symmetric3<L> normal;
    Symmetric3<L> tangent;
    Matrix3<L> coupling; ///< takes a normal impulse to a tangent velocity

    FERRETSIM_INLINE void addNormalImpulse(ContactVector<L>& velocity, const Vector3<L>& impulse) const {
        velocity.normal += normal * impulse;
        velocity.tangent += coupling * impulse;
    }

    FERRETSIM_INLINE void addTangentImpulse(ContactVector<L>& velocity, const Vector3<L>& impulse) const {
        velocity.normal += transposeTimes(coupling, impulse);
        velocity.tangent += tangent * impulse;
    }
};

/// For two bodies that nothing else holds.
template <class L>
Mobility<L> freeMobility(const ContactFrame<L>& frame, const InverseMass<L>& a, const InverseMass<L>& b) {
    struct UnitPush {
        Vector3<L> direction, leverA, leverB;
        Vector3<L> linear, spinA, spinB; ///< what a unit impulse along it causes
    };
    const auto push = [&](const Vector3<L>& direction) {
        const Vector3<L> leverA = cross(frame.armA, direction);
        const Vector3<L> leverB = cross(frame.armB, direction);
        return UnitPush{
            direction,         leverA, leverB, scaled(a.linear + b.linear, direction), a.angular * leverA,
            b.angular * leverB};
    };
    const auto along = [](const UnitPush& row, const UnitPush& column) {
        return dot(row.direction, column.linear) + dot(row.leverA, column.spinA) +
               dot(row.leverB, column.spinB);
    };
    const auto about = [](const Vector3<L>& axis, const UnitPush& column) {
        return dot(axis, column.spinA + column.spinB);
    };

    const UnitPush n = push(frame.n);
    const UnitPush t1 = push(frame.t1);
    const UnitPush t2 = push(frame.t2);
    const Symmetric3<L> angular = a.angular + b.angular;
    const Vector3<L> spinN = angular * frame.n;
    const Vector3<L> spin1 = angular * frame.t1;
    const Vector3<L> spin2 = angular * frame.t2;
    return {.normal = {along(n, n), dot(frame.t1, spin1), dot(frame.t2, spin2), about(frame.t1, n),
                       about(frame.t2, n), dot(frame.t1, spin2)},
            .tangent = {along(t1, t1), along(t2, t2), dot(frame.n, spinN), along(t1, t2), about(frame.n, t1),
                        about(frame.n, t2)},
            .coupling = {{along(t1, n), along(t2, n), about(frame.n, n)},
                         {about(frame.t1, t1), about(frame.t1, t2), dot(frame.t1, spinN)},
                         {about(frame.t2, t1), about(frame.t2, t2), dot(frame.t2, spinN)}}};
}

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
struct ContactBlock : ContactGeometry<L> {
    PerPoint<L> touching{}; ///< 1 or 0
    MaskOf<L> isFace{};     ///< those points span an area
    PatchSpread<L> spread{};
    Mobility<L> mobility;
    PerPoint<L> pointMasses; ///< the impulse for a unit of each point's velocity; 0 if it is absent
    Symmetric3<L> normalMass;
    Symmetric3<L> stickingMass;
    L slidingMass; ///< a step that cannot overshoot: 1/‖K‖∞
    L rollingMass, pivotMass;

    L speedPerImpulse; ///< a typical mobility, and
    L inverseSize;     ///< a typical lever: they put all changes of impulse on one scale
};

namespace detail {

/// Under this share of its diagonal entry, a pivot is rounding error.
inline constexpr double singular = 1e-5;

template <class L>
FERRETSIM_INLINE void findSpread(ContactBlock<L>& block) {
    L count = 0.0;
    L first = 0.0;
    L second = 0.0;
    L mixed = 0.0;
    for (int i = 0; i < block.pointCount; ++i) {
        const ContactPoint<L>& point = block.points[i];
        count += block.touching[i];
        first += block.touching[i] * point.lever1 * point.lever1;
        second += block.touching[i] * point.lever2 * point.lever2;
        mixed += block.touching[i] * point.lever1 * point.lever2;
    }
    const L determinant = first * second - mixed * mixed;
    block.isFace = count > 2.0 && determinant > square(first + second) * singular;
    const L inverse = select(block.isFace, 1.0 / determinant, 0.0);
    block.spread = {inverseOrZero(count), second * inverse, first * inverse, -mixed * inverse};
}

} // namespace detail

/// A product of two changes of impulse, as an energy.
template <class L>
FERRETSIM_INLINE L alignment(const ContactBlock<L>& block, const ContactImpulse<L>& a,
                             const ContactImpulse<L>& b) {
    const L torques = a.rolling1 * b.rolling1 + a.rolling2 * b.rolling2 + a.pivot * b.pivot;
    L sum = dot(a.friction, b.friction) + torques * square(block.inverseSize);
    for (int i = 0; i < contactPoints; ++i)
        sum += a.points[i] * b.points[i];
    return sum * block.speedPerImpulse;
}

/// The effective masses of a block that has been placed.
template <class L>
void weighBlock(ContactBlock<L>& block, const Mobility<L>& mobility, const PerPoint<L>& gaps, L size) {
    detail::findSpread(block);
    block.mobility = mobility;
    block.inverseSize = 1.0 / size;
    for (int i = 0; i < block.pointCount; ++i) {
        const ContactPoint<L>& point = block.points[i];
        block.pointMasses[i] = select(gaps[i] < absentGap / 2,
                                      inverseOrZero(point.speed(mobility.normal * point.wrench(1.0))), 0.0);
    }
    if (any(block.isFace))
        block.normalMass = semidefiniteInverse(mobility.normal, detail::singular);

    const Vector3<L> first = block.atPressure(mobility.tangent * block.fromPressure({1.0, 0.0, 0.0}));
    const Vector3<L> second = block.atPressure(mobility.tangent * block.fromPressure({0.0, 1.0, 0.0}));
    const Symmetric3<L> shifted{first.x, second.y, mobility.tangent.zz, first.y, first.z, second.z};
    const Symmetric3<L> k = scaled(shifted, Vector3<L>{1.0, block.across, block.patchRadius});
    block.stickingMass = semidefiniteInverse(k, detail::singular);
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
