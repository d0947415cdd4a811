// The joints' part in each stage of RATTLE.
#pragma once

#include "dynamics/joints/batch_joints.hpp"

namespace ferretsim {

/// Starts each row's impulse from its stored force, which the nodes' `reaction` has applied already.
template <class L>
void aimJointPositions(BatchJoints<L>& joints, const BatchNodes<L>& nodes, L tau, MaskOf<L> desperate) {
    joints.forEach([&](const JointPattern::Entry& entry, const JointLanes<L>& /*joint*/) {
        for (Index row = entry.firstRow; row < entry.endRow; ++row)
            if (joints.pattern().rows[row].role != Role::Lock)
                joints.rows[row].startRate = joints.system.rows[row].jacobian.rate(
                    nodes[entry.nodeA].velocity, nodes[entry.nodeB].velocity);
    });
    joints.aimRows(desperate, [&](RowAim<L>& aim, Role role, Index row) {
        joints.system.rows[row].impulse = joints.rows[row].force * (tau * 0.5);
        aim.forDrift(role, tau);
    });
}

template <class L>
void aimJointVelocities(BatchJoints<L>& joints, L tau, MaskOf<L> desperate) {
    joints.aimRows(desperate, [&](RowAim<L>& aim, Role role, Index row) {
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

/// A drift is curved and the rows are linear, so the position stage is an iteration: drift on trial, see
/// how far each row's mean rate is from J·v, allow for that in its goal, and solve again. This does the
/// seeing and the allowing, with Anderson's acceleration from the third pass on. It returns, in metres or
/// radians, how far out the last allowance was.
template <class L>
L allowForBend(BatchJoints<L>& joints, BatchNodes<L>& nodes, L tau, int pass, MaskOf<L> live) {
    const L rate = 1.0 / tau;
    L worst = 0.0;
    L along = 0.0;
    L squared = 0.0;
    joints.forEach([&](const JointPattern::Entry& entry, const JointLanes<L>& joint) {
        const BatchNode<L>& a = nodes[entry.nodeA];
        const BatchNode<L>& b = nodes[entry.nodeB];
        const JointGeometry<L> geometry({a.next.position, a.next.rotation},
                                        {b.next.position, b.next.rotation}, joint.setup.frameA,
                                        joint.setup.frameB);
        for (Index index = entry.firstRow; index < entry.endRow; ++index) {
            const Row<L>& row = joints.system.rows[index];
            RowLanes<L>& lanes = joints.rows[index];
            const L linear = row.jacobian.rate(a.velocity, b.velocity);
            lanes.meanRate =
                (geometry.value(joints.pattern().rows[index], lanes.value + linear * tau) - lanes.value) *
                rate;
            lanes.miss = lanes.meanRate - linear - select(pass == 0, L(0.0), lanes.bend);
            const L miss = select(row.pinned, 0.0, lanes.miss);
            worst = max(abs(miss), worst);
            if (pass >= 2) {
                const L change = select(row.pinned, 0.0, miss - lanes.lastMiss);
                along += miss * change;
                squared += change * change;
            }
        }
    });

    const L share = along * inverseOrZero(squared);
    for (Index index = 0; index < countOf(joints.rows); ++index) {
        RowLanes<L>& lanes = joints.rows[index];
        const L measured = pass == 0 ? lanes.miss : lanes.bend + lanes.miss;
        const L next = pass < 2 ? measured : measured + (lanes.lastBend - measured) * share;
        lanes.bend = select(live, next, pass == 0 ? L(0.0) : lanes.bend);
        lanes.lastBend = measured;
        lanes.lastMiss = lanes.miss;
        joints.system.rows[index].goal = lanes.target - lanes.bend;
    }
    return worst * tau;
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
        for (Index row = entry.firstRow; row < entry.endRow; ++row) {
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
