// A contact's part in each stage of RATTLE.
#pragma once

#include "dynamics/exact/batch_contact.hpp"

namespace ferretsim {

/// A contact whose slip would reverse within the kick passes through rest, where static friction holds it.
template <class L>
void aimFriction(BatchContact<L>& contact, L seconds) {
    ContactGoal<L>& goal = contact.goal;
    fitPlane(goal, contact.block);
    followSurface(goal, contact.block.frame, contact.surface.surfaceVelocity);
    const Vector3<L> slip = slipOf(contact.block, goal, contact.velocity);
    const Vector3<L> later = slipOf(contact.block, goal, contact.velocity + contact.acceleration * seconds);
    const auto sliding = slides(slip, contact.load.saturated > 0.0) && dot(slip, later) > 0.0;
    goal.friction = select(sliding, contact.surface.kineticFriction, contact.surface.staticFriction);
}

/// Whether it slides now, and will have come to rest within that time.
template <class L>
MaskOf<L> stopsSliding(const BatchContact<L>& contact, L seconds) {
    const Vector3<L> slip = slipOf(contact.block, contact.goal, contact.velocity);
    const Vector3<L> later =
        slipOf(contact.block, contact.goal, contact.velocity + contact.acceleration * seconds);
    return contact.impulse.normal() > 0.0 && lengthSquared(slip) > square(slidingSpeed) &&
           dot(slip, later) <= 0.0;
}

/// After the drift, gap + v·τ + κ·τ²/2 must not be negative, and a sticking contact must not have slipped.
template <class L>
void aimContactPosition(BatchContact<L>& contact, L tau) {
    const L rate = 1.0 / tau;
    const L half = tau * 0.5;
    for (int i = 0; i < contact.block.pointCount; ++i) {
        const L least = -max(contact.load.gaps[i], 0.0) * rate - contact.curvature.gaps[i] * half;
        contact.goal.least[i] = select(contact.flying[i], unconstrained, least);
    }
    aimFriction(contact, half);
    contact.goal.slip1 -= contact.curvature.slip1 * half;
    contact.goal.slip2 -= contact.curvature.slip2 * half;
}

/// Closed points must not close further, unless they have just arrived and are about to bounce. A point
/// that carried load counts as closed over the small gap that the drift's own error may have left.
template <class L>
void aimContactVelocity(BatchContact<L>& contact, L seconds, L threshold) {
    const ContactVector<L> expected = contact.velocity + contact.acceleration * seconds;
    for (int i = 0; i < contact.block.pointCount; ++i) {
        const auto near = contact.load.gaps[i] <= contact.patch.size * tolerance::pileSlop;
        const auto slow = contact.speed(i, expected) >= -threshold;
        const auto holds = (contact.isLoaded(i) && near) || (contact.isClosed(i) && slow);
        contact.goal.least[i] = select(holds, 0.0, unconstrained);
    }
    aimFriction(contact, seconds);
}

/// A kick shorter than the `whole` half substep counts for its share of one. Dividing by its length would
/// turn any impulse that it absorbed into an enormous force.
template <class L>
void storeContactForces(BatchContact<L>& contact, L seconds, L whole, MaskOf<L> live) {
    ContactImpulse<L> forces = contact.impulse * (1.0 / whole);
    if (any(live && seconds < whole)) {
        const ContactImpulse<L> old = forcesOf(contact.block, contact.load);
        forces = forces +
                 old * select(seconds < whole && contact.impulse.normal() > 0.0, 1.0 - seconds / whole, 0.0);
        for (int i = 0; i < contactPoints; ++i)
            forces.points[i] = select(contact.impulse.points[i] > 0.0, forces.points[i], 0.0);
    }
    const auto saturated = isSaturated(contact.goal, contact.impulse);
    contact.load = select(live, loadOf(contact.block, forces, contact.load.gaps, saturated), contact.load);
}

} // namespace ferretsim
