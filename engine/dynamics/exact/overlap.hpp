#pragma once

#include "dynamics/exact/batch_system.hpp"

namespace ferretsim {

/// Moves bodies out of each other without giving them any velocity: the same solve, without friction,
/// on displacements.
template <class L>
void undoOverlap(BatchSystem<L>& system, L stepSeconds, L sweeps) {
    MaskOf<L> overlapping;
    for (const BatchContact<L>& contact : system.contacts)
        for (const L& gap : contact.load.gaps)
            overlapping = overlapping || gap < contact.patch.size * (-2 * tolerance::exactSlop);
    if (!any(overlapping))
        return;

    for (BatchContact<L>& contact : system.contacts) {
        contact.goal = {};
        contact.impulse = {};
        contact.block.resists = false;
        for (int i = 0; i < contact.block.pointCount; ++i)
            contact.goal.least[i] =
                overlapShift(contact.load.gaps[i], contact.patch.size * tolerance::exactSlop,
                             contact.surface.softness, stepSeconds);
        fitPlane(contact.goal, contact.block);
    }
    // The accelerations are not needed again, so they hold the velocities meanwhile.
    for (BatchNode<L>& node : system.nodes)
        node.acceleration = std::exchange(node.velocity, {});
    relax(system, overlapping, sweeps, 1e-3);
    for (BatchNode<L>& node : system.nodes)
        node.shift(std::exchange(node.velocity, node.acceleration));
}

} // namespace ferretsim
