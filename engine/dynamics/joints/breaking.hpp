#pragma once

#include "dynamics/joints/batch_joints.hpp"

namespace ferretsim {

/// The share of `added` that brings `held` to the cap, or 1 if all of it stays within.
template <class L>
L shareWithinCap(const Vector3<L>& held, const Vector3<L>& added, L cap) {
    const L along = dot(held, added);
    const L squared = lengthSquared(added);
    const L root = sqrt(max(along * along + squared * (cap * cap - lengthSquared(held)), 0.0));
    return select(lengthSquared(held + added) > cap * cap && squared > 0.0,
                  min(max((root - along) / squared, 0.0), 1 - 1e-12), 1.0);
}

/// In each lane, breaks the joint that is most overloaded by the solve just made, and pins its impulses
/// at the share that it could still pass on. Only one, since that may relieve the others. Returns the lanes
/// that must be solved again.
template <class L>
MaskOf<L> breakWeakest(BatchJoints<L>& joints, L elapsed, MaskOf<L> live) {
    if (!joints.mayBreak())
        return {};
    const auto shareOf = [&](const JointLanes<L>& joint, const Wrench<L>& added) {
        const L share = min(shareWithinCap(joint.held.linear, added.linear, joint.setup.breakImpulse),
                            shareWithinCap(joint.held.angular, added.angular, joint.setup.breakMoment));
        return select(live && !joint.broken, share, 1.0);
    };
    L least = 1.0;
    joints.forEach([&](const JointPattern::Entry& entry, const JointLanes<L>& joint) {
        least = min(shareOf(joint, joints.impulseOf(entry)), least);
    });
    const MaskOf<L> overloaded = least < 1.0;
    MaskOf<L> pending = overloaded;
    joints.forEach([&](const JointPattern::Entry& entry, JointLanes<L>& joint) {
        if (!any(pending))
            return;
        const Wrench<L> added = joints.impulseOf(entry);
        const MaskOf<L> breaks = pending && equal(shareOf(joint, added), least);
        if (!any(breaks))
            return;
        pending = pending && !breaks;
        joint.broken = joint.broken || breaks;
        for (Index index = entry.firstRow; index < entry.endRow; ++index) {
            Row<L>& row = joints.system.rows[index];
            row.lower = select(breaks, row.impulse * least, row.lower);
            row.upper = select(breaks, row.impulse * least, row.upper);
            row.pinned = row.pinned || breaks;
        }
        joints.system.reviewRows();
        const L force = length(joint.held.linear + added.linear);
        const L load =
            select(force > joint.setup.breakImpulse, force, length(joint.held.angular + added.angular));
        for (int lane = 0; lane < L::width; ++lane)
            if (breaks[lane])
                joints.noteBreak(entry, lane, elapsed[lane], load[lane]);
    });
    return overloaded;
}

} // namespace ferretsim
