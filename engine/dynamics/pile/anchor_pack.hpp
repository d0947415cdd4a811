#pragma once

#include "dynamics/pile/joint_nodes.hpp"
#include "support/prefetch.hpp"

namespace ferretsim {

/// Like a JointPack, for joints that only hold two points together, as in a net. In world axes they need
/// no Jacobian but the two arms. A large net is bound by memory, so they keep and read nothing else.
template <class F>
class AnchorPack {
public:
    using Slots = std::span<const PileLayout::Slot, F::width>;

    Vector3<F> impulse; ///< on a

    FERRETSIM_INLINE static void prefetchLink(const State& state, Index joint) {
        prefetch(state.joints[joint].frameA);
        prefetch(state.joints[joint].frameB);
        prefetch(state.joints[joint].load);
        prefetch(state.joints[joint].forces[placeOf(2)]);
        prefetch(state.settings.joints[joint].breakForce);
    }

    template <class Nodes>
    [[gnu::flatten]] void load(const Island& island, double /*islandMass*/, Slots slots, const Nodes& nodes,
                               float kickSeconds) {
        ends_.load(slots, nodes);
        holding_ = {};
        std::array<Stored<double>, F::width> joints;
        for (int lane = 0; lane < F::width; ++lane) {
            const bool padding = slots[lane].link == noIndex;
            joints[lane] = storedOf(island, slots[padding ? 0 : lane].link);
            if (!padding)
                holding_.set(lane);
        }
        const Stored<F> joint =
            gather<F>(eachLane<F>([&](int lane) -> const auto* { return &joints[lane]; }));
        firstArms_ = {rotate(joint.bodyA, joint.armA), rotate(joint.bodyB, joint.armB)};
        shift_ = joint.spacing + firstArms_.a - firstArms_.b;
        turns_ = {};
        held_ = {};
        heldSize_ = 0.0;
        for (int lane = 0; lane < F::width && secondsIntoStep(island) > 0 && slots[lane].link != noIndex;
             ++lane) {
            const JointLoad<double> carried = carriedBefore(island, slots[lane].link);
            setLane(held_, lane, carried.linear);
            heldSize_.set(lane, carried.force);
        }
        breakImpulse_ = joint.breakImpulse;
        impulse = rotate(joint.bodyB, rotate(joint.axesB, joint.force)) * select(holding_, kickSeconds, 0.0);
    }

    [[nodiscard]] bool mayBreak() const { return any(breakImpulse_ < infinity); }

    [[gnu::flatten]] void aim(const Motions<F>& velocities, bool drifted, const LockSpring<F>& spring,
                              F scale) {
        JointPush<F> change;
        if (drifted) {
            change = pushOf(impulse * -scale);
            const Both<Twist<F>> ends = ends_.read(velocities);
            shift_ += (ends.a.linear - ends.b.linear) * spring.substep;
            turns_.a += ends.a.angular * spring.substep;
            turns_.b += ends.b.angular * spring.substep;
            held_ += impulse;
            heldSize_ += length(impulse);
            impulse = impulse * select(holding_, scale, 0.0);
        }
        arms_.a = rotate(turnBy(turns_.a), firstArms_.a);
        const Vector3<F> ownArmB = rotate(turnBy(turns_.b), firstArms_.b);
        const Vector3<F> gap = shift_ + (arms_.a - firstArms_.a) - (ownArmB - firstArms_.b);
        arms_.b = ownArmB + gap;
        gap_ = select(holding_, largest(abs(gap)), 0.0);
        addScaled(change, pushOf(impulse), F(1.0));
        ends_.owe(change);

        const Symmetric3<F> mobility =
            mobilityAt(ends_.masses.a, arms_.a) + mobilityAt(ends_.masses.b, arms_.b);
        const Vector3<F> forced = mobility * impulse;
        goal_ = {spring.goal(gap.x, forced.x), spring.goal(gap.y, forced.y), spring.goal(gap.z, forced.z)};
        mass_ = semidefiniteInverse(mobility, 1e-5) * select(holding_, 1.0, 0.0);
        meanMobility_ = (mobility.xx + mobility.yy + mobility.zz) * (1.0 / 3);
    }

    [[nodiscard]] double widestGap() const { return largest(gap_); }

    void applyImpulse(Motions<F>& velocities) { ends_.settle(velocities); }

    template <Sweep>
    FERRETSIM_INLINE void solve(Motions<F>& velocities, const LockSpring<F>& spring) {
        Both<Twist<F>> ends = ends_.readSettled(velocities);
        const Vector3<F> rate = arms_.relative(ends.a, ends.b).linear;
        const Vector3<F> change = spring.change(mass_ * (goal_ - rate), impulse);
        impulse += change;
        ends_.masses.apply(pushOf(change), ends);
        ends_.write(velocities, ends);
    }

    [[nodiscard]] F alignmentOf(const Vector3<F>& a, const Vector3<F>& b) const {
        return dot(a, b) * meanMobility_;
    }

    void breakIfOverloaded(const Island& island, Slots slots, Motions<F>& velocities, double elapsed) {
        const F passed = heldSize_ + length(impulse);
        const auto breaks = holding_ && passed > breakImpulse_;
        if (!any(breaks))
            return;
        const F share = select(breaks, shareWithinCap(heldSize_, length(impulse), breakImpulse_), 1.0);
        ends_.push(velocities, pushOf(impulse * (share - 1.0)));
        impulse = impulse * share;
        holding_ = holding_ && !breaks;
        for (int lane = 0; lane < F::width; ++lane)
            if (breaks[lane])
                noteBreak(island, slots[lane].link, elapsed, passed[lane]);
    }

    /// Before the bodies are stored.
    [[gnu::flatten]] void store(const Island& island, Slots slots, float kickSeconds) {
        std::array<Axes<double>, F::width> joints;
        for (int lane = 0; lane < F::width; ++lane)
            joints[lane] = axesIn(island, slots[slots[lane].link == noIndex ? 0 : lane].link);
        const Axes<F> joint = gather<F>(eachLane<F>([&](int lane) -> const auto* { return &joints[lane]; }));
        const JointGeometry<F> geometry({{}, turnBy(turns_.a) * joint.bodyA},
                                        {{}, turnBy(turns_.b) * joint.bodyB}, {{}, joint.a}, {{}, joint.b});
        const F twist = geometry.twist(joint.twist + dot(geometry.axes().x, turns_.a - turns_.b));
        const Vector3<F> forces =
            transposeTimes(geometry.axes(), impulse) * select(holding_, 1 / kickSeconds, 0.0);
        const F perSecond = 1 / (secondsIntoStep(island) + island.seconds);
        const Vector3<F> mean = (held_ + impulse) * perSecond;
        const F force = (heldSize_ + length(impulse)) * perSecond;
        const F tension = min(force, length(impulse) * (1 / kickSeconds));
        for (int lane = 0; lane < F::width && slots[lane].link != noIndex; ++lane) {
            JointState& state = island.state->joints[slots[lane].link];
            for (int axis = 0; axis < 3; ++axis)
                state.forces[placeOf(axis)] = forces[axis][lane];
            state.load = {laneOf(mean, lane), {}, force[lane]};
            state.tension = tension[lane];
            state.twist = twist[lane];
        }
    }

private:
    /// What a step starts from.
    template <class T>
    struct Stored {
        Quaternion<T> bodyA, bodyB;
        Quaternion<T> axesB;   ///< in b's axes, as each arm is in its body's
        Vector3<T> armA, armB; ///< zero at a fixed end, whose node is taken to be at its anchor
        Vector3<T> spacing;
        Vector3<T> force; ///< along the joint's axes
        T breakImpulse;
    };

    template <class T>
    struct Axes {
        Quaternion<T> bodyA, bodyB;
        Quaternion<T> a, b; ///< the joint's, on each body
        T twist;
    };

    FERRETSIM_INLINE static int placeOf(int axis) {
        return RowKind{static_cast<Coordinate>(axis)}.forceIndex();
    }

    FERRETSIM_INLINE static const BodyState& bodyIn(const Island& island, Index body) {
        static constexpr BodyState world{};
        return body == noIndex ? world : island.state->bodies[body];
    }

    FERRETSIM_INLINE static Stored<double> storedOf(const Island& island, Index index) {
        const Joint& joint = island.model->joints[index];
        const JointState& state = island.state->joints[index];
        const auto placeOfNode = [&](Index body, Vec3& arm) {
            const BodyState& now = bodyIn(island, body);
            return isFixedEnd(*island.model, body)
                       ? now.position + rotate(now.rotation, std::exchange(arm, {}))
                       : now.position;
        };
        Vec3 armA = state.frameA.position;
        Vec3 armB = state.frameB.position;
        const Vec3 spacing = placeOfNode(joint.bodyA, armA) - placeOfNode(joint.bodyB, armB);
        return {bodyIn(island, joint.bodyA).rotation,
                bodyIn(island, joint.bodyB).rotation,
                state.frameB.rotation,
                armA,
                armB,
                spacing,
                {state.forces[placeOf(0)], state.forces[placeOf(1)], state.forces[placeOf(2)]},
                island.state->settings.joints[index].breakForce / island.model->clock.rate};
    }

    FERRETSIM_INLINE static Axes<double> axesIn(const Island& island, Index index) {
        const Joint& joint = island.model->joints[index];
        const JointState& state = island.state->joints[index];
        return {bodyIn(island, joint.bodyA).rotation, bodyIn(island, joint.bodyB).rotation,
                state.frameA.rotation, state.frameB.rotation, state.twist};
    }

    [[nodiscard]] FERRETSIM_INLINE JointPush<F> pushOf(const Vector3<F>& onA) const {
        return {onA, cross(arms_.a, onA), cross(onA, arms_.b)};
    }

    /// 1/m + [r]ᵀ·I⁻¹·[r], with [r] the matrix of r×.
    FERRETSIM_INLINE static Symmetric3<F> mobilityAt(const InverseMass<F>& mass, const Vector3<F>& r) {
        const Symmetric3<F>& k = mass.angular;
        const Vector3<F> x{k.xx, k.xy, k.xz};
        const Vector3<F> y{k.xy, k.yy, k.yz};
        const Vector3<F> z{k.xz, k.yz, k.zz};
        const Vector3<F> byX = cross(y * r.z - z * r.y, r);
        const Vector3<F> byY = cross(z * r.x - x * r.z, r);
        const Vector3<F> byZ = cross(x * r.y - y * r.x, r);
        return {mass.linear.x + byX.x, mass.linear.y + byY.y, mass.linear.z + byZ.z, byX.y, byX.z, byY.z};
    }

    Both<Vector3<F>> firstArms_; ///< from each node to its own anchor, as the step began
    Both<Vector3<F>> turns_;     ///< since then
    Vector3<F> shift_; ///< the gap but for those turns. It is small, so no drift is lost to rounding.
    Vector3<F> held_;  ///< the impulses of this step's earlier kicks
    F heldSize_;       ///< and the sum of their sizes
    MaskOf<F> holding_;
    F breakImpulse_;

    JointNodes<F> ends_;
    JointArms<F> arms_;
    Vector3<F> goal_;
    Symmetric3<F> mass_;
    F meanMobility_;
    F gap_;
};

} // namespace ferretsim
