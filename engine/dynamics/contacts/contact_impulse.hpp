#pragma once

#include "dynamics/contacts/contact_block.hpp"

namespace ferretsim {

/// A contact's unknowns: what it has pushed with so far in one solve.
template <class L>
struct ContactImpulse {
    PerPoint<L> points{};
    Vector3<L> friction; ///< in the block's friction units
    L rolling1, rolling2, pivot;

    [[nodiscard]] FERRETSIM_INLINE L normal() const {
        return (points[0] + points[1]) + (points[2] + points[3]);
    }

    FERRETSIM_INLINE ContactImpulse operator*(const L& k) const {
        return fieldwise(*this, *this, [&](L field, L /*same*/) { return field * k; });
    }
    FERRETSIM_INLINE ContactImpulse operator+(const ContactImpulse& other) const {
        return fieldwise(*this, other, [](L a, L b) { return a + b; });
    }
    FERRETSIM_INLINE ContactImpulse operator-(const ContactImpulse& other) const {
        return fieldwise(*this, other, [](L a, L b) { return a - b; });
    }
};

/// All of it as one impulse at the contact's centre.
template <class L>
FERRETSIM_INLINE ContactVector<L> resultant(const ContactBlock<L>& block, const ContactImpulse<L>& impulse) {
    ContactVector<L> total{{0.0, impulse.rolling1, impulse.rolling2},
                           block.fromPressure(block.inFrictionUnits(impulse.friction))};
    total.tangent.z += impulse.pivot;
    for (int i = 0; i < block.pointCount; ++i)
        total.normal += block.points[i].wrench(impulse.points[i]);
    return total;
}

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

/// The stored forces, seen from the block's frame.
template <class L>
ContactImpulse<L> forcesOf(const ContactBlock<L>& block, const ContactLoad<L>& load) {
    const ContactFrame<L>& frame = block.frame;
    ContactImpulse<L> forces;
    forces.points = load.normalForces;
    forces.friction = {dot(load.friction, frame.t1),
                       dot(load.friction, frame.t2) * inverseOrZero(block.across),
                       load.twist * inverseOrZero(block.patchRadius)};
    if (block.resists) {
        forces.rolling1 = select(block.rollingLever > 0.0, dot(load.resistance, frame.t1), 0.0);
        forces.rolling2 = select(block.rollingLever > 0.0, dot(load.resistance, frame.t2), 0.0);
        forces.pivot = select(block.pivotLever > 0.0, dot(load.resistance, frame.n), 0.0);
    }
    return forces;
}

/// The reverse.
template <class L>
ContactLoad<L> loadOf(const ContactBlock<L>& block, const ContactImpulse<L>& forces, const PerPoint<L>& gaps,
                      MaskOf<L> saturated) {
    const ContactFrame<L>& frame = block.frame;
    const Vector3<L> friction = block.inFrictionUnits(forces.friction);
    return {.gaps = gaps,
            .normalForces = forces.points,
            .friction = frame.t1 * friction.x + frame.t2 * friction.y,
            .twist = friction.z,
            .resistance = frame.t1 * forces.rolling1 + frame.t2 * forces.rolling2 + frame.n * forces.pivot,
            .saturated = select(saturated, 1.0, 0.0)};
}

} // namespace ferretsim
