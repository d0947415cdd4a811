// The joints' part in each stage of RATTLE.
#pragma once

#include "dynamics/joints/batch_joints.hpp"

namespace ferretsim {

/// Starts each row's impulse from its stored force, which the nodes' `reaction` has applied already.
template <class L>
void aimJointPositions(BatchJoints<L>& joints, const BatchNodes<L>& nodes, L tau, MaskOf<L> desperate) {
    const JointPattern& pattern = joints.pattern();
    for (Index index = 0; index < countOf(pattern.joints); ++index) {
        const JointPattern::Entry& entry = pattern.joints[index];
        for (Index row = entry.firstRow + entry.usualLocks; row < entry.endRow; ++row)
            if (pattern.rows[row].role != Role::Lock)
                joints.rows[row].startRate =
                    joints.system.rows[row].rate(pattern.rows[row], joints.system.relative(nodes, index));
    }
    joints.aimRows(
        desperate, [&](RowAim<L> & aim, Role role, Index row) __attribute__((always_inline)) {
            joints.system.rows[row].impulse = joints.rows[row].force * (tau * 0.5);
            aim.forDrift(role, tau);
        });
}

template <class L>
void aimJointVelocities(BatchJoints<L>& joints, L tau, MaskOf<L> desperate) {
    joints.aimRows(
        desperate, [&](RowAim<L> & aim, Role role, Index row) __attribute__((always_inline)) {
            L& impulse = joints.system.rows[row].impulse;
            aim.forEnd(role, tau, std::exchange(impulse, joints.rows[row].force * (tau * 0.5)));
        });
}

template <class L>
void aimJointsForInstant(BatchJoints<L>& joints) {
    if (!joints.empty())
        joints.aimRows({}, [&](RowAim<L>& aim, Role role, Index row) {
            joints.system.rows[row].impulse = 0.0;
            aim.forInstant(role);
        });
}

/// Calls visit(row, lanes, bend) for each row, with how far its mean rate over the trial drift is from J·v.
template <class L, class Visit>
[[gnu::flatten]] void measureBends(BatchJoints<L>& joints, const BatchNodes<L>& nodes, L tau,
                                   const Visit& visit) {
    const L rate = 1.0 / tau;
    const JointArms<L>* arms = joints.system.arms.data();
    joints.forEach([&](const JointPattern::Entry& entry, const JointLanes<L>& joint) {
        const BatchNode<L>& a = nodes[entry.nodeA];
        const BatchNode<L>& b = nodes[entry.nodeB];
        const JointGeometry<L> geometry({a.next.position, a.next.rotation},
                                        {b.next.position, b.next.rotation}, joint.setup.frameA,
                                        joint.setup.frameB);
        const Twist<L> relative = (arms++)->relative(a.velocity, b.velocity);
        joints.pattern().forRows(entry, [&](Index index, RowKind kind) {
            Row<L>& row = joints.system.rows[index];
            RowLanes<L>& lanes = joints.rows[index];
            const L linear = row.rate(kind, relative);
            const L meanRate = (geometry.value(kind, lanes.value + linear * tau) - lanes.value) * rate;
            if (kind.role != Role::Lock)
                lanes.meanRate = meanRate;
            visit(row, lanes, meanRate - linear);
        });
    });
}

/// A drift is curved and the rows are linear, so the position stage is an iteration: drift on trial, see
/// how far each row's mean rate is from J·v, allow for that in its goal, and solve again. This makes the
/// first allowance.
template <class L>
void allowForBend(BatchJoints<L>& joints, const BatchNodes<L>& nodes, L tau) {
    measureBends(joints, nodes, tau, [](Row<L>& row, RowLanes<L>& lanes, L bend) {
        lanes.bend = bend;
        row.goal = lanes.target - bend;
    });
}

/// Returns, in metres or radians, how far out the allowance was.
template <class L>
L checkBend(BatchJoints<L>& joints, const BatchNodes<L>& nodes, L tau) {
    L worst = 0.0;
    measureBends(joints, nodes, tau, [&](const Row<L>& row, RowLanes<L>& lanes, L bend) {
        lanes.miss = bend - lanes.bend;
        worst = max(select(row.pinned, 0.0, abs(lanes.miss)), worst);
    });
    return worst * tau;
}

/// Mends the allowance by what checkBend found, with Anderson's acceleration unless it is the `first` time.
template <class L>
void correctBend(BatchJoints<L>& joints, bool first, MaskOf<L> live) {
    L along = 0.0;
    L squared = 0.0;
    for (Index index = 0; !first && index < countOf(joints.rows); ++index) {
        const RowLanes<L>& lanes = joints.rows[index];
        const L change = select(joints.system.rows[index].pinned, 0.0, lanes.miss - lanes.lastMiss);
        along += lanes.miss * change;
        squared += change * change;
    }
    const L share = along * inverseOrZero(squared);
    for (Index index = 0; index < countOf(joints.rows); ++index) {
        RowLanes<L>& lanes = joints.rows[index];
        const L measured = lanes.bend + lanes.miss;
        lanes.bend =
            select(live, first ? measured : measured + (lanes.lastBend - measured) * share, lanes.bend);
        lanes.lastBend = measured;
        lanes.lastMiss = lanes.miss;
        joints.system.rows[index].goal = lanes.target - lanes.bend;
    }
}

/// The fastest motion that a substep must resolve, in rad/s. A joint under a force F makes its body swing
/// at √(F·r/I), r being the anchor's distance from the axis of swing, and RATTLE is explicit in that.
template <class L>
L quickestSwing(BatchJoints<L>& joints, BatchNodes<L>& nodes, L substep) {
    constexpr double partsPerRadian = 10;
    constexpr double mostPartsForSprings = 8; // they are stable anyway, and only ring
    for (BatchNode<L>& node : nodes)
        node.swingStiffness = {};
    L squared = 0.0;
    joints.forEach([&](const JointPattern::Entry& entry, const JointLanes<L>& joint) {
        nodes[entry.nodeA].swingStiffness += joint.leversA * joint.tension;
        nodes[entry.nodeB].swingStiffness += joint.leversB * joint.tension;
        for (Index row = entry.firstRow + entry.usualLocks; row < entry.endRow; ++row) {
            const RowKind kind = joints.pattern().rows[row];
            const L mobility = joints.system.rows[row].mobility;
            if (kind.role == Role::Spring)
                squared =
                    max(squared,
                        min(max(joint.setup.stiffness * mobility, square(joint.setup.damping * mobility)),
                            square(mostPartsForSprings / substep)));
            if (kind.coordinate == Coordinate::Length)
                squared = max(squared, 2.0 * joint.tension * mobility / max(joints.rows[row].value, 1e-3));
        }
    });
    for (const BatchNode<L>& node : nodes) {
        const L turning = lengthSquared(node.velocity.angular) * square(partsPerRadian);
        squared =
            max(squared, max(largest(scaled(node.swingStiffness, node.response.inverseInertia)), turning));
    }
    return sqrt(squared);
}

} // namespace ferretsim
