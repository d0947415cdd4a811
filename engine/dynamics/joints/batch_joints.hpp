#pragma once

#include "dynamics/joints/row_goals.hpp"

namespace ferretsim {

/// The joints of a batch whose islands all have one pattern: their ties to the state and to the nodes.
template <class L>
class BatchJoints {
public:
    using Mask = MaskOf<L>;
    using Entry = JointPattern::Entry;

    RowSystem<L> system;
    std::vector<JointLanes<L>> joints; ///< in the pattern's order, as are the rows
    std::vector<RowLanes<L>> rows;

    [[nodiscard]] bool empty() const { return pattern_ == nullptr; }
    [[nodiscard]] const JointPattern& pattern() const { return *pattern_; }

    void load(std::span<const Island* const> batch, const JointPattern* pattern) {
        batch_ = batch;
        pattern_ = pattern;
        if (empty())
            return;
        system.setPattern(*pattern);
        joints.resize(pattern->joints.size());
        rows.resize(pattern->rows.size());
        mayBreak_ = false;
        L masses;
        for (int lane = 0; lane < L::width; ++lane)
            masses.set(lane, pattern->hasMotor ? massOf(islandIn(lane)) : 0);
        for (Index i = 0; i < countOf(joints); ++i) {
            for (const Island* island : batch)
                if (i + 2 < countOf(joints))
                    prefetchJoint(*island->state, island->joints[pattern->joints[i + 2].joint]);
            loadJoint(pattern->joints[i], joints[i], masses);
        }
    }

    [[gnu::flatten]] void store(const BatchNodes<L>& nodes) {
        if (empty())
            return;
        forEach([&](const Entry& entry, const JointLanes<L>& joint) {
            const L twist = geometryOf(nodes, entry, joint).twist(joint.twist);
            const L impulse = length(joint.held.linear);
            const L moment = length(joint.held.angular);
            for (int lane = 0; lane < std::ssize(batch_); ++lane) {
                const Island& island = *batch_[lane];
                JointState& state = island.state->joints[island.joints[entry.joint]];
                pattern_->forRows(entry, [&](Index row, RowKind kind) {
                    state.forces[kind.forceIndex()] = rows[row].force[lane];
                });
                state.load = {impulse[lane] / island.seconds, moment[lane] / island.seconds,
                              joint.driven[lane] / island.seconds};
                state.tension = joint.tension[lane];
                state.twist = twist[lane];
            }
        });
    }

    /// Calls visit(entry, joint) for each joint.
    template <class Visit>
    FERRETSIM_INLINE void forEach(const Visit& visit) {
        for (Index i = 0; i < countOf(joints); ++i)
            visit(pattern_->joints[i], joints[i]);
    }

    /// Calls aim(RowAim, role, index) for each row. In the lanes that are `desperate`, loops give way freely.
    template <class Aim>
    [[gnu::flatten]] void aimRows(Mask desperate, const Aim& aim) {
        forEach([&](const Entry& entry, const JointLanes<L>& joint) {
            L give = 0.0;
            if (entry.closesLoop) {
                L strain = 0.0;
                for (Index row = entry.firstRow; row < entry.endRow; ++row)
                    if (pattern_->rows[row].role == Role::Lock)
                        strain = max(strain, abs(rows[row].value));
                give = loopGive + select(desperate, RowAim<L>::mostGive, RowAim<L>::giveAt(strain));
            }
            const bool anyBroken = any(joint.broken);
            pattern_->forRows(entry, [&](Index row, RowKind kind) {
                RowAim<L> rowAim(system.rows[row], rows[row], joint.setup, give);
                aim(rowAim, kind.role, row);
                if (anyBroken)
                    rowAim.letGo(joint.broken);
            });
        });
        system.reviewRows();
    }

    /// Brings the rows up to the nodes' poses, after a drift of `tau`.
    [[gnu::flatten]] void refresh(const BatchNodes<L>& nodes, L tau) {
        if (empty())
            return;
        JointArms<L>* arms = system.arms.data();
        forEach([&](const Entry& entry, JointLanes<L>& joint) {
            const JointGeometry<L> geometry = geometryOf(nodes, entry, joint);
            *arms++ = geometry.arms();
            const Vector3<L> turning =
                nodes[entry.nodeA].velocity.angular - nodes[entry.nodeB].velocity.angular;
            joint.twist += dot(geometry.direction({Coordinate::Twist}), turning) * tau;
            pattern_->forRows(entry, [&](Index row, RowKind kind) {
                rows[row].value = geometry.value(kind, joint.twist);
                system.rows[row].direction = geometry.direction(kind);
            });
        });
        system.assemble(nodes);
    }

    /// What the joint's rows have pushed with in this solve, about its anchor.
    [[nodiscard]] Wrench<L> impulseOf(const Entry& entry) const {
        return system.resultant(entry, [&](Index row) { return system.rows[row].impulse; });
    }

    /// Adds a finished solve to what the joints have carried.
    void account(Mask live) {
        account(live, [](const Entry&, JointLanes<L>&, const Wrench<L>&) {});
    }

    /// The same for a half kick. In the lanes where that was long enough to be `telling`, its forces are kept
    /// as the first guess of the next.
    void accountForKick(L seconds, Mask live, Mask telling) {
        const L rate = 1.0 / seconds;
        account(live, [&](const Entry& entry, JointLanes<L>& joint, const Wrench<L>& impulse) {
            const L scale = select(joint.broken, 0.0, rate);
            const L pull = length(impulse.linear) * scale;
            joint.tension = select(telling, min(pull, joint.lastForce), joint.tension);
            joint.lastForce = select(telling, pull, joint.lastForce);
            for (Index row = entry.firstRow; row < entry.endRow; ++row)
                rows[row].force = select(telling, system.rows[row].impulse * scale, rows[row].force);
        });
    }

    [[nodiscard]] bool mayBreak() const { return mayBreak_; }

    /// Marks a joint as broken in the state, that long into the step.
    void noteBreak(const Entry& entry, int lane, double elapsed, double impulse) const {
        ferretsim::noteBreak(*batch_[lane], batch_[lane]->joints[entry.joint], elapsed, impulse);
    }

private:
    /// The compliance, as a share of their mobility, that lets joints which close a loop be redundant.
    static constexpr double loopGive = 1e-8;

    /// Also calls visit(entry, joint, impulse) for each joint.
    template <class Visit>
    [[gnu::flatten]] void account(Mask live, const Visit& visit) {
        forEach([&](const Entry& entry, JointLanes<L>& joint) {
            const Wrench<L> impulse = impulseOf(entry);
            joint.held += select(live, impulse, {});
            if (entry.endRow > entry.firstRow && pattern_->rows[entry.endRow - 1].role == Role::Motor)
                joint.driven += select(live, system.rows[entry.endRow - 1].impulse, 0.0);
            visit(entry, joint, impulse);
        });
    }

    FERRETSIM_INLINE static JointGeometry<L> geometryOf(const BatchNodes<L>& nodes, const Entry& entry,
                                                        const JointLanes<L>& joint) {
        const BatchNode<L>& a = nodes[entry.nodeA];
        const BatchNode<L>& b = nodes[entry.nodeB];
        return {{a.position, a.rotation}, {b.position, b.rotation}, joint.setup.frameA, joint.setup.frameB};
    }

    static Vector3<L> distancesFromAxes(const Vector3<L>& point) {
        const Vector3<L> squares = scaled(point, point);
        return {sqrt(squares.y + squares.z), sqrt(squares.x + squares.z), sqrt(squares.x + squares.y)};
    }

    /// Spare lanes repeat the first.
    [[nodiscard]] const Island& islandIn(int lane) const {
        return *batch_[lane < std::ssize(batch_) ? lane : 0];
    }

    [[gnu::flatten]] void loadJoint(const Entry& entry, JointLanes<L>& joint, L islandMasses) {
        for (int lane = 0; lane < L::width; ++lane) {
            const Island& island = islandIn(lane);
            const Index index = island.joints[entry.joint];
            const JointState& state = island.state->joints[index];
            const JointRows described = rowsOf(*island.model, *island.state, index);
            const JointSetup<double> setup =
                setupOf(*island.model, *island.state, index, described, islandMasses[lane]);
            mayBreak_ = mayBreak_ || min(setup.breakImpulse, setup.breakMoment) < infinity;
            setLane(joint.setup, lane, setup);
            joint.twist.set(lane, state.twist);
            joint.tension.set(lane, state.tension);
            for (int i = 0; i < described.count; ++i) {
                RowLanes<L>& row = rows[entry.firstRow + i];
                row.low.set(lane, described.rows[i].low);
                row.high.set(lane, described.rows[i].high);
                row.force.set(lane, state.forces[described.rows[i].kind.forceIndex()]);
            }
        }
        joint.leversA = distancesFromAxes(joint.setup.frameA.position);
        joint.leversB = distancesFromAxes(joint.setup.frameB.position);
        joint.lastForce = joint.tension;
        joint.held = {};
        joint.driven = 0.0;
        joint.broken = {};
    }

    std::span<const Island* const> batch_;
    const JointPattern* pattern_ = nullptr;
    bool mayBreak_ = false;
};

} // namespace ferretsim
