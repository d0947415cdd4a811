#pragma once

#include "dynamics/exact/batch_system.hpp"

namespace ferretsim {

/// Moves bodies out of each other without giving them any velocity: the same solve, without friction,
/// on displacements.
template <class L>
void undoOverlap(BatchSystem<L>& system, L stepSeconds) {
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
    aimJointsForInstant(system.joints);
    for (BatchNode<L>& node : system.nodes)
        node.saved = std::exchange(node.velocity, {});
    system.solve(overlapping, 1e-3);
    for (BatchNode<L>& node : system.nodes)
        node.shift(std::exchange(node.velocity, node.saved));
}

} // namespace ferretsim
