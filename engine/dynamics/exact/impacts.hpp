// Impacts in the exact driver: when the next one comes, and what it does.
#pragma once

#include "dynamics/exact/batch_system.hpp"

namespace ferretsim {

/// The time until the first point that carries no load hits faster than the threshold, from the root of
/// gap + v·t + a·t²/2. Marks all such points as flying. Curvature that would put the impact off is left
/// out, since it may end at an edge; the substep is then split early, and the estimate made again.
template <class L>
L timeToImpact(BatchContact<L>& contact, L threshold, MaskOf<L> lanes) {
    L first = infinity;
    for (int i = 0; i < contact.block.pointCount; ++i) {
        contact.flying[i] = lanes && !contact.isLoaded(i) && contact.block.points[i].mass > 0.0;
        if (!any(contact.flying[i]))
            continue;
        const L gap = max(contact.load.gaps[i], 0.0);
        const L v = contact.speed(i, contact.velocity);
        const L a = contact.speed(i, contact.acceleration) + min(contact.curvature.gaps[i], 0.0);
        const L speedSquared = v * v - 2.0 * a * gap;
        const auto comes = select(v < 0.0, select(contact.isClosed(i), 0.0, 1.0), -a) > 0.0;
        contact.flying[i] = contact.flying[i] && comes && speedSquared > threshold * threshold;
        const L speed = sqrt(max(speedSquared, 0.0));
        const L time = select(v < 0.0, 2.0 * gap / (speed - v), (v + speed) / -a);
        first = min(first, select(contact.flying[i], time, infinity));
    }
    return first;
}

/// Notes an impact that a position kick has just absorbed because the substep was not split for it. The two
/// may have parted again by the end of the step, and then nothing else would tell that they met.
template <class L>
void noteAbsorbedImpact(const BatchContact<L>& contact, L threshold, L elapsed, MaskOf<L> live) {
    L closing = 0.0;
    L gap = 0.0;
    for (int i = 0; i < contact.block.pointCount; ++i) {
        const L speed = -contact.speed(i, contact.velocity);
        const auto lands = live && !contact.isLoaded(i) && contact.impulse.points[i] > 0.0 &&
                           speed > max(closing, threshold);
        closing = select(lands, speed, closing);
        gap = select(lands, max(contact.load.gaps[i], 0.0), gap);
    }
    if (any(closing > 0.0))
        contact.noteImpacts(elapsed + gap / closing, closing);
}

namespace detail {

/// Points that are hit part at e times their closing speed, and loaded ones hold. An elastic point that
/// merely touches waits for a round of its own, which is what passes a blow down a Newton's cradle.
template <class L>
void aimImpact(BatchContact<L>& contact, L threshold) {
    const L restitution = contact.surface.restitution;
    for (int i = 0; i < contact.block.pointCount; ++i) {
        const L speed = contact.speed(i, contact.velocity);
        const auto holds = contact.isClosed(i) && (contact.isLoaded(i) || equal(restitution, 0.0));
        contact.goal.least[i] = select(contact.isClosed(i) && speed < -threshold, -restitution * speed,
                                       select(holds, 0.0, unconstrained));
    }
    fitPlane(contact.goal, contact.block);
    followSurface(contact.goal, contact.block.frame, contact.surface.surfaceVelocity);
    const auto sliding =
        slides(slipOf(contact.block, contact.goal, contact.velocity), contact.load.saturated > 0.0);
    contact.goal.friction = select(sliding, contact.surface.kineticFriction, contact.surface.staticFriction);
    contact.impulse = {};
}

/// Takes back the part of a solved impact that added energy.
template <class L>
void guardEnergy(BatchSystem<L>& system, MaskOf<L> lanes) {
    L before = 0.0;
    L after = 0.0;
    for (const BatchContact<L>& contact : system.contacts) {
        const ContactVector<L> impulse = resultant(contact.block, contact.impulse);
        before += workRate(contact.goal, impulse, contact.velocity);
        after += workRate(contact.goal, impulse, contact.relative(system.nodes, &BatchNode<L>::velocity));
    }
    const L excess = select(lanes, 1.0 - harmlessShare(before, after), 0.0);
    if (any(excess > 0.0))
        for (BatchNode<L>& node : system.nodes)
            node.velocity += (node.saved - node.velocity) * excess;
}

} // namespace detail

/// Resolves the impacts that are due, `elapsed` into the step, in rounds, and leaves each contact's
/// `velocity` up to date.
template <class L>
void resolveImpacts(BatchSystem<L>& system, L threshold, L elapsed, MaskOf<L> live) {
    constexpr int mostRounds = 16;
    for (int round = 0;; ++round) {
        MaskOf<L> struck;
        MaskOf<L> mayGain;
        for (BatchContact<L>& contact : system.contacts) {
            contact.velocity = contact.relative(system.nodes, &BatchNode<L>::velocity);
            L closing = 0.0;
            for (int i = 0; i < contact.block.pointCount; ++i)
                closing = max(closing, select(contact.isClosed(i), -contact.speed(i, contact.velocity), 0.0));
            const auto hit = round < mostRounds ? live && closing > threshold : MaskOf<L>{};
            if (any(hit))
                contact.noteImpacts(elapsed, select(hit, closing, 0.0));
            contact.followBlow(hit);
            struck = struck || hit;
            mayGain = mayGain || (hit && contact.surface.restitution > 1.0);
        }
        if (!any(struck))
            return;
        for (BatchContact<L>& contact : system.contacts)
            detail::aimImpact(contact, threshold);
        aimJointsForInstant(system.joints);
        system.nodes.saveVelocities();
        system.solveAndBreak(elapsed, struck, 1e-5);
        detail::guardEnergy(system, struck && !mayGain);
        if (!system.joints.empty())
            system.joints.account(struck);
    }
}

} // namespace ferretsim
