// What the solver keeps of a joint and of each of its rows during a step.
#pragma once

#include "dynamics/islands.hpp"
#include "dynamics/joints/joint_geometry.hpp"

namespace ferretsim {

/// Anchors that are apart, or a joint past its limit, are drawn back at this speed, in m/s or rad/s.
inline constexpr double drawingSpeed = 3;

/// A joint's settings as numbers that need no further thought.
template <class T>
struct JointSetup {
    Frame<T> frameA, frameB;
    T stiffness{}, damping{};
    T seeksPosition{}; ///< 1 for a position motor, else 0
    T targetPosition{};
    T motorSpeed{};   ///< the target velocity, or the top speed of a position motor
    T motorForce{};   ///< always finite
    T motorBraking{}; ///< the deceleration that a position motor counts on
    T breakImpulse{}; ///< the most in one step: N·s, and N·m·s
    T breakMoment{};
};

/// Whether that end of a joint is the world or a static body, which share the node at rest.
FERRETSIM_INLINE bool isFixedEnd(const Model& model, Index body) {
    return body == noIndex || (body >= model.dynamicCount && model.bodies[body].motion == Motion::Static);
}

/// `islandMass` is in kg. It bounds a motor that the level leaves unlimited.
JointSetup<double> setupOf(const Model& model, const State& state, Index joint, const JointRows& rows,
                           double islandMass);

/// Marks a joint as broken in the state, that long into the step, by that impulse.
void noteBreak(const Island& island, Index joint, double elapsed, double impulse);

template <class L>
FERRETSIM_INLINE MaskOf<L> isSprungMotor(const JointSetup<L>& setup) {
    return setup.seeksPosition > 0.0 && setup.stiffness > 0.0;
}

/// What a motor at that position asks for over a drift of `tau`. A position motor slows in time to stop at
/// its target.
template <class L>
FERRETSIM_INLINE L motorRate(const JointSetup<L>& setup, L position, L tau) {
    const L distance = setup.targetPosition - position;
    const L fastest = min(setup.motorSpeed, sqrt(2.0 * setup.motorBraking * abs(distance)));
    return select(setup.seeksPosition > 0.0, max(min(distance / tau, fastest), -fastest), setup.motorSpeed);
}

template <class L>
struct JointLanes {
    JointSetup<L> setup;
    Vector3<L> leversA, leversB; ///< each anchor's distances from its body's principal axes
    L twist;                     ///< near enough to count whole turns by
    L lastForce;                 ///< N, in the last half kick
    L tension;      ///< the smaller of the last two, which leaves out the peak of a jerk or a singular pose
    Wrench<L> held; ///< the impulse that it has passed on in this step, about its anchor
    L driven;       ///< and its motor's part
    MaskOf<L> broken;
};

template <class L>
struct RowLanes {
    L low, high;
    L value; ///< its coordinate, at the nodes' poses
    L force; ///< in the last half kick

    // Of the position stage:
    L startRate;
    L target;   ///< for the mean rate over the drift
    L meanRate; ///< as last measured
    L bend;     ///< the mean rate less J·v, as the goal allows for it
    L miss;     ///< how far out that was
    L lastBend, lastMiss;
};

} // namespace ferretsim
