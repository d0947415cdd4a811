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
        for (JointLanes<L>& joint : joints)
            joint = {};
        mayBreak_ = false;
        for (int lane = 0; lane < L::width; ++lane)
            loadLane(lane, *batch[lane < std::ssize(batch) ? lane : 0]);
        for (JointLanes<L>& joint : joints) {
            joint.leversA = distancesFromAxes(joint.setup.frameA.position);
            joint.leversB = distancesFromAxes(joint.setup.frameB.position);
        }
    }

    void store(const BatchNodes<L>& nodes) {
        if (empty())
            return;
        forEach([&](const Entry& entry, JointLanes<L>& joint) {
            joint.twist = geometryOf(nodes, entry, joint).twist(joint.twist);
        });
        for (int lane = 0; lane < std::ssize(batch_); ++lane) {
            const Island& island = *batch_[lane];
            for (Index i = 0; i < countOf(joints); ++i) {
                const Entry& entry = pattern_->joints[i];
                const JointLanes<L>& joint = joints[i];
                JointState& state = island.state->joints[island.joints[entry.joint]];
                for (Index row = entry.firstRow; row < entry.endRow; ++row)
                    state.forces[pattern_->rows[row].forceIndex()] = rows[row].force[lane];
                const Wrench<double> held = laneOf(joint.held, lane);
                state.load = {length(held.linear) / island.seconds, length(held.angular) / island.seconds,
                              joint.driven[lane] / island.seconds};
                state.tension = joint.tension[lane];
                state.twist = joint.twist[lane];
            }
        }
    }

    /// Calls visit(entry, joint) for each joint.
    template <class Visit>
    FERRETSIM_INLINE void forEach(const Visit& visit) {
        for (Index i = 0; i < countOf(joints); ++i)
            visit(pattern_->joints[i], joints[i]);
    }

    /// Calls aim(RowAim, role, index) for each row. In the lanes that are `desperate`, loops give way freely.
    template <class Aim>
    void aimRows(Mask desperate, const Aim& aim) {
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
            for (Index row = entry.firstRow; row < entry.endRow; ++row) {
                RowAim<L> rowAim(system.rows[row], rows[row], joint.setup, give);
                aim(rowAim, pattern_->rows[row].role, row);
                if (anyBroken)
                    rowAim.letGo(joint.broken);
            }
        });
    }

    /// Brings the rows up to the nodes' poses, after a drift of `tau`.
    void refresh(const BatchNodes<L>& nodes, L tau) {
        if (empty())
            return;
        forEach([&](const Entry& entry, JointLanes<L>& joint) {
            const JointGeometry<L> geometry = geometryOf(nodes, entry, joint);
            joint.armA = geometry.armA();
            joint.twist += geometry.jacobian({Coordinate::Twist})
                               .rate(nodes[entry.nodeA].velocity, nodes[entry.nodeB].velocity) *
                           tau;
            for (Index row = entry.firstRow; row < entry.endRow; ++row) {
                const RowKind kind = pattern_->rows[row];
                rows[row].value = geometry.value(kind, joint.twist);
                system.rows[row].jacobian = geometry.jacobian(kind);
            }
        });
        system.assemble(nodes);
    }

    /// What the joint's rows have pushed with in this solve, about its anchor.
    [[nodiscard]] Wrench<L> impulseOf(const Entry& entry, const JointLanes<L>& joint) const {
        Wrench<L> sum;
        for (Index index = entry.firstRow; index < entry.endRow; ++index) {
            const Row<L>& row = system.rows[index];
            sum += Wrench<L>{row.jacobian.linear, row.jacobian.angularA} * row.impulse;
        }
        return {sum.linear, sum.angular - cross(joint.armA, sum.linear)};
    }

    /// Adds a finished solve to what the joints have carried.
    void account(Mask live) {
        forEach([&](const Entry& entry, JointLanes<L>& joint) {
            joint.held += select(live, impulseOf(entry, joint), {});
            if (entry.endRow > entry.firstRow && pattern_->rows[entry.endRow - 1].role == Role::Motor)
                joint.driven += select(live, system.rows[entry.endRow - 1].impulse, 0.0);
        });
    }

    /// Keeps the forces of a finished half kick as the first guess of the next.
    void storeForces(L seconds, Mask live) {
        const L rate = 1.0 / seconds;
        forEach([&](const Entry& entry, JointLanes<L>& joint) {
            Vector3<L> pull;
            for (Index row = entry.firstRow; row < entry.endRow; ++row) {
                rows[row].force =
                    select(live, select(joint.broken, 0.0, system.rows[row].impulse * rate), rows[row].force);
                if (!pattern_->rows[row].isAngular())
                    pull += system.rows[row].jacobian.linear * rows[row].force;
            }
            const L force = length(pull);
            joint.tension = select(live, min(force, joint.lastForce), joint.tension);
            joint.lastForce = select(live, force, joint.lastForce);
        });
    }

    [[nodiscard]] bool mayBreak() const { return mayBreak_; }

    /// Marks a joint as broken in the state, that long into the step.
    void noteBreak(const Entry& entry, int lane, double elapsed, double impulse) const {
        const Island& island = *batch_[lane];
        JointState& state = island.state->joints[island.joints[entry.joint]];
        state.built = false;
        state.broken = true;
        state.breakTime = island.state->time + elapsed;
        state.breakLoad = impulse * island.model->clock.rate;
    }

private:
    /// The compliance, as a share of their mobility, that lets joints which close a loop be redundant.
    static constexpr double loopGive = 1e-8;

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

    void loadLane(int lane, const Island& island) {

        const double mass = massOf(island);
        forEach([&](const Entry& entry, JointLanes<L>& joint) {
            const Index index = island.joints[entry.joint];
            const JointState& state = island.state->joints[index];
            const JointRows described = rowsOf(*island.model, *island.state, index);
            const JointSetup<double> setup = setupOf(*island.model, *island.state, index, described, mass);
            mayBreak_ = mayBreak_ || min(setup.breakImpulse, setup.breakMoment) < infinity;
            setLane(joint.setup, lane, setup);
            joint.twist.set(lane, state.twist);
            joint.tension.set(lane, state.tension);
            joint.lastForce.set(lane, state.tension);
            for (int i = 0; i < described.count; ++i) {
                RowLanes<L>& row = rows[entry.firstRow + i];
                row.low.set(lane, described.rows[i].low);
                row.high.set(lane, described.rows[i].high);
                row.force.set(lane, state.forces[described.rows[i].kind.forceIndex()]);
            }
        });
    }

    std::span<const Island* const> batch_;
    const JointPattern* pattern_ = nullptr;
    bool mayBreak_ = false;
};

} // namespace ferretsim
