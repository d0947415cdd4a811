#pragma once

#include "dynamics/pile/joint_nodes.hpp"
#include "dynamics/pile/swept_rows.hpp"

namespace ferretsim {

/// A pile's joints of one colour and with the same rows, one in each lane. Unlike a contact's, their
/// geometry follows every drift, since a loaded link swings too quickly to be frozen for a step.
template <class F>
class JointPack {
public:
    using Slots = std::span<const PileLayout::Slot, F::width>;

    using Impulses = RowImpulses<F>;

    Impulses impulse;

    FERRETSIM_INLINE static void prefetchLink(const State& state, Index joint) {
        prefetchJoint(state, joint);
    }

    template <class Nodes>
    void load(const Island& island, double islandMass, Slots slots, const Nodes& nodes, float kickSeconds) {
        ends_.load(slots, nodes);
        holding_ = {};
        std::array<JointSetup<double>, F::width> setups;
        for (int lane = 0; lane < F::width; ++lane) {
            const bool padding = slots[lane].link == noIndex;
            const Index joint = slots[padding ? 0 : lane].link;
            const JointState& state = island.state->joints[joint];
            const JointRows rows = rowsOf(*island.model, *island.state, joint);
            if (lane == 0)
                rows_.arrange(rows);
            setups[lane] = setupOf(island, joint, rows, islandMass);
            setLane(spacing_, lane,
                    turnToWorld(island, island.model->joints[joint].bodyA, setups[lane].frameA) -
                        turnToWorld(island, island.model->joints[joint].bodyB, setups[lane].frameB));
            rows_.loadLane(lane, rows, state, impulse);
            twist_.set(lane, state.twist);
            if (!padding)
                holding_.set(lane);
        }
        setup_ = gather<F>(eachLane<F>([&](int lane) -> const auto* { return &setups[lane]; }));
        moved_ = {};
        axis_ = axesOf(setup_.frameB.rotation).x;
        rows_.rescale(impulse, select(holding_, kickSeconds, 0.0));
        held_ = {};
        for (int lane = 0; lane < F::width && secondsIntoStep(island) > 0 && slots[lane].link != noIndex;
             ++lane)
            setLane(held_, lane, carriedBefore(island, slots[lane].link));
    }

    [[nodiscard]] bool mayBreak() const {
        return any(min(setup_.breakImpulse, setup_.breakMoment) < infinity);
    }

    /// Accounts for the drift since the last kick, if there was one, and sets the goals of the next, whose
    /// impulses start as `scale` times the last. The nodes repeat the last push by themselves, so only what
    /// the drift has changed in it is left to apply.
    void aim(const Motions<F>& velocities, bool drifted, const LockSpring<F>& spring, F scale) {
        const JointPush<F> last = rows_.pushOf(impulse);
        if (drifted) {
            account(last);
            const Both<Twist<F>> ends = ends_.read(velocities);
            moved_.a += ends.a * spring.substep;
            moved_.b += ends.b * spring.substep;
            twist_ += dot(axis_, ends.a.angular - ends.b.angular) * spring.substep;
            moveTarget(setup_, spring.substep);
            rows_.rescale(impulse, select(holding_, scale, 0.0));
        }
        const JointGeometry<F> geometry = geometryNow();
        armA_ = geometry.armA();
        // The last kick is a short one, and no drift follows it.
        const F ahead =
            drifted ? select(spring.seconds < spring.substep, 0.0, spring.substep) : spring.substep;
        rows_.aim(geometry, twist_, setup_, targetRateOver(setup_, ahead), ends_.masses, impulse, spring,
                  holding_);
        if (any(setup_.armature > 0.0))
            rows_.aimRotor(ends_.read(velocities));
        JointPush<F> change = rows_.pushOf(impulse);
        if (drifted)
            addScaled(change, last, -scale);
        ends_.owe(change);
    }

    [[nodiscard]] double widestGap() const { return largest(select(holding_, rows_.gap(), 0.0)); }

    void applyImpulse(Motions<F>& velocities) { ends_.settle(velocities); }

    template <Sweep>
    FERRETSIM_INLINE void solve(Motions<F>& velocities, const LockSpring<F>& spring) {
        Both<Twist<F>> ends = ends_.readSettled(velocities);
        rows_.solve(ends_.masses, spring, impulse, ends);
        ends_.write(velocities, ends);
    }

    /// These three are its part in a LockFactor's solve. `sum` is the impulse that the motions include.
    void describeLocks(Slots slots, JointLocks* joints) const {
        rows_.describeLocks(holding_, locksIn(slots, joints));
    }

    void measureLocks(Slots slots, JointLocks* joints, const Motions<F>& motions, const Impulses& sum) const {
        rows_.measureLocks(ends_.read(motions), sum, locksIn(slots, joints));
    }

    void takeLocks(Slots slots, JointLocks* joints, Motions<F>& motions, Impulses& sum) {
        ends_.push(motions, rows_.takeLocks(sum, locksIn(slots, joints)));
    }

    void followShifts(const Motions<F>& shifts) { rows_.widenGaps(ends_.read(shifts)); }

    [[nodiscard]] F alignmentOf(const Impulses& a, const Impulses& b) const { return rows_.alignment(a, b); }

    /// After a kick, takes back whatever a joint has passed on beyond its break load.
    void breakIfOverloaded(const Island& island, Slots slots, Motions<F>& velocities, double elapsed) {
        const JointPush<F> push = rows_.pushOf(impulse);
        const Wrench<F> added = aboutAnchor(push);
        const F addedForce = length(added.linear);
        const F addedTorque = length(added.angular);
        const F share = min(shareWithinCap(held_.force, addedForce, setup_.breakImpulse),
                            shareWithinCap(held_.torque, addedTorque, setup_.breakMoment));
        const F force = held_.force + addedForce;
        const F torque = held_.torque + addedTorque;
        const auto breaks = holding_ && (force > setup_.breakImpulse || torque > setup_.breakMoment);
        if (!any(breaks))
            return;
        ends_.push(velocities, scaledBy(push, select(breaks, share - 1.0, 0.0)));
        rows_.rescale(impulse, select(breaks, share, 1.0));
        holding_ = holding_ && !breaks;
        for (int lane = 0; lane < F::width; ++lane)
            if (breaks[lane])
                noteBreak(island, slots[lane].link, elapsed,
                          force[lane] > setup_.breakImpulse[lane] ? force[lane] : torque[lane]);
    }

    void store(const Island& island, Slots slots, float kickSeconds) {
        const JointPush<F> last = rows_.pushOf(impulse);
        account(last);
        const F twist = geometryNow().twist(twist_);
        Impulses forces = impulse;
        rows_.rescale(forces, select(holding_, 1 / kickSeconds, 0.0));
        const JointLoad<F> load = held_ * F(1 / (secondsIntoStep(island) + island.seconds));
        const F tension = min(load.force, length(last.linear) * (1 / kickSeconds));
        for (int lane = 0; lane < F::width && slots[lane].link != noIndex; ++lane) {
            JointState& state = island.state->joints[slots[lane].link];
            rows_.storeLane(lane, forces, state);
            state.load = laneOf(load, lane);
            state.wasStruck = false;
            state.tension = tension[lane];
            state.twist = twist[lane];
        }
    }

private:
    FERRETSIM_INLINE static auto locksIn(Slots slots, JointLocks* joints) {
        return [=](int lane) { return slots[lane].link == noIndex ? nullptr : joints + slots[lane].place; };
    }

    /// Returns where its node is.
    FERRETSIM_INLINE static Vec3 turnToWorld(const Island& island, Index body, Frame<double>& frame) {
        if (isFixedEnd(*island.model, body))
            return std::exchange(frame.position, {});
        const BodyState& now = island.state->bodies[body];
        frame = {rotate(now.rotation, frame.position), now.rotation * frame.rotation};
        return now.position;
    }

    [[nodiscard]] FERRETSIM_INLINE JointGeometry<F> geometryNow() const {
        return {{spacing_ + moved_.a.linear, turnBy(moved_.a.angular)},
                {moved_.b.linear, turnBy(moved_.b.angular)},
                setup_.frameA,
                setup_.frameB};
    }

    [[nodiscard]] FERRETSIM_INLINE Wrench<F> aboutAnchor(const JointPush<F>& push) const {
        return {push.linear, push.angularA - cross(armA_, push.linear)};
    }

    FERRETSIM_INLINE void account(const JointPush<F>& push) {
        const Wrench<F> added = aboutAnchor(push);
        held_.add(added.linear, added.angular);
        held_.motor += rows_.motorPart(impulse);
    }

    JointNodes<F> ends_;
    SweptRows<F> rows_;

    JointSetup<F> setup_;  ///< with the frames in world axes, as the step began
    Vector3<F> spacing_;   ///< from b's node to a's, likewise
    Both<Twist<F>> moved_; ///< since then. Added to the spacing, a slow drift would be lost to rounding.
    Vector3<F> armA_;
    Vector3<F> axis_;
    F twist_; ///< near enough to count whole turns by
    MaskOf<F> holding_;
    JointLoad<F> held_; ///< the impulse that it has passed on in this step
};

} // namespace ferretsim
