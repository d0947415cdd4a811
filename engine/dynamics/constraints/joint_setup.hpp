// A joint's springs, motor and break loads, and their laws for numbers or for lanes. Both drivers follow
// these.
#pragma once

#include "dynamics/constraints/joint_geometry.hpp"
#include "dynamics/islands/island.hpp"
#include "dynamics/rows/laws.hpp"
#include "dynamics/settings.hpp"

namespace ferretsim {

/// A joint's settings as numbers that need no further thought.
template <class T>
struct JointSetup {
    Frame<T> frameA, frameB;
    T stiffness{}, damping{};
    T friction{}, armature{};
    T targetForce{};   ///< what a Force motor gives. It has no `motorForce` to depart from that with.
    T seeksPosition{}; ///< 1 for a position motor, else 0
    T targetPosition{};
    T targetRate{}, targetAcceleration{}; ///< of a target that a control moves
    T motorSpeed{};                       ///< the target velocity, or the top speed of a position motor
    T motorForce{};                       ///< always finite
    T motorBraking{};                     ///< the deceleration that a position motor counts on
    T breakImpulse{};                     ///< the most in one step: N·s, and N·m·s
    T breakMoment{};
};

/// Whether that end of a joint is the world or a static body, which share the node at rest.
FERRETSIM_INLINE bool isFixedEnd(const Model& model, Index body) {
    return body == noIndex || (body >= model.dynamicCount && model.bodies[body].motion == Motion::Static);
}

/// At the start of the island's interval. `islandMass` is in kg. It bounds a motor that the level leaves
/// unlimited.
JointSetup<double> setupOf(const Island& island, Index joint, const JointRows& rows, double islandMass);

/// Locked angles are measured by their sines, which is sound only near zero. If the joint is far out of line,
/// this turns its frame on a most of the way, so that it is drawn in a little at a time.
void easeMisalignment(JointSetup<double>& setup, const Island& island, Index joint, const JointRows& rows);

/// Marks a joint as broken in the state, that long into the step, by that impulse.
void noteBreak(const Island& island, Index joint, double elapsed, double impulse);

/// The rate at which a lock closes its gap, given the one that would do so in time.
template <class L>
FERRETSIM_INLINE L drawingRate(L wanted) {
    return withinBounds(wanted, -solverSettings.drawingSpeed, solverSettings.drawingSpeed);
}

/// The compliance, over its mobility, of a joint that closes a loop and is that far from shut. It may
/// contradict the others. Giving in proportion bounds its force where the joints cannot all be met, and lets
/// it close completely where they can.
FERRETSIM_INLINE double giveUnderStrain(double strain) {
    const SolverSettings::Joints& settings = solverSettings.joints;
    return strain > settings.nearlyShut ? min(strain * settings.giveForStrain, settings.mostGive) : 0;
}

template <class L>
FERRETSIM_INLINE MaskOf<L> isSprungMotor(const JointSetup<L>& setup) {
    return setup.seeksPosition > 0.0 && setup.stiffness > 0.0;
}

/// The mean rate of a position motor's target over the coming `seconds`.
template <class L>
FERRETSIM_INLINE L targetRateOver(const JointSetup<L>& setup, L seconds) {
    return setup.targetRate + setup.targetAcceleration * seconds * 0.5;
}

/// Takes that target on by so long.
template <class L>
FERRETSIM_INLINE void moveTarget(JointSetup<L>& setup, L seconds) {
    setup.targetPosition += targetRateOver(setup, seconds) * seconds;
    setup.targetRate += setup.targetAcceleration * seconds;
}

/// What a motor at that position asks for. A position motor keeps pace with its target, which moves at
/// `pace`, and makes up the distance within a drift of `tau` unless it must slow in time to stop there.
template <class L>
FERRETSIM_INLINE L motorRate(const JointSetup<L>& setup, L position, L pace, L tau) {
    const L distance = setup.targetPosition - position;
    const L fastest = sqrt(2.0 * setup.motorBraking * abs(distance));
    const L wanted = pace + max(min(distance / tau, fastest), -fastest);
    return select(setup.seeksPosition > 0.0, max(min(wanted, setup.motorSpeed), -setup.motorSpeed),
                  setup.motorSpeed);
}

/// Asks for rate + compliance·impulse = target.
template <class L>
struct SpringLaw {
    L target, compliance;
};

/// A spring and damper, `offset` from rest, that push for `seconds` with the force that they will have
/// `ahead` seconds on: the impulse is −seconds·(k·(offset + rate·ahead) + c·rate).
template <class L>
FERRETSIM_INLINE SpringLaw<L> springLaw(const JointSetup<L>& setup, L offset, L ahead, L seconds) {
    const L ease = inverseOrZero(setup.stiffness * ahead + setup.damping);
    return {-setup.stiffness * offset * ease, ease / seconds};
}

/// The share of an impulse of the size `added` that brings `held` to the cap, or 1 if all of it stays within.
template <class L>
L shareWithinCap(L held, L added, L cap) {
    return select(held + added > cap && added > 0.0, min(max((cap - held) / added, 0.0), 1 - 1e-12), 1.0);
}

/// What a joint has carried in the part of the step before the island's interval.
FERRETSIM_INLINE JointLoad<double> carriedBefore(const Island& island, Index joint) {
    const double seconds = secondsIntoStep(island);
    return seconds > 0 ? island.state->joints[joint].load * seconds : JointLoad<double>{};
}

} // namespace ferretsim
