#include "dynamics/constraints/joint_setup.hpp"

#include "math/turn.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// A static body has no node of its own, and shares the world's.
Frame<double> onNode(const Model& model, const State& state, Index body, Pose frame) {
    if (body != noIndex && isFixedEnd(model, body))
        frame = poseOf(state.bodies[body]) * frame;
    return {frame.position, frame.rotation};
}

struct DrivenEnd {
    double inertia = infinity; ///< kg, or kg·m² about the anchor: at most that of the lighter end
    double reach = 0;          ///< m from the anchor
};

void include(DrivenEnd& driven, const Model& model, Index index, const Pose& frame, bool turns) {
    if (index >= model.dynamicCount)
        return;
    const Body& body = model.bodies[index];
    const double aboutAnchor = largest(body.inertia) + body.mass * lengthSquared(frame.position);
    driven.inertia = min(driven.inertia, turns ? aboutAnchor : body.mass);
    driven.reach = max(driven.reach, sqrt(aboutAnchor / body.mass));
}

} // namespace

JointSetup<double> setupOf(const Island& island, Index joint, const JointRows& rows, double islandMass) {
    const Model& model = *island.model;
    const State& state = *island.state;
    const JointSettings& settings = state.settings.joints[joint];
    JointSetup<double> setup{.frameA = onNode(model, state, model.joints[joint].bodyA, rows.frameA),
                             .frameB = onNode(model, state, model.joints[joint].bodyB, rows.frameB),
                             .stiffness = settings.stiffness,
                             .damping = settings.damping,
                             .friction = settings.friction,
                             .armature = settings.armature,
                             .breakImpulse = settings.breakForce / model.clock.rate,
                             .breakMoment = settings.breakTorque / model.clock.rate};
    if (settings.motorMode == MotorMode::Force)
        setup.targetForce = withinBounds(settings.targetForce, -settings.maxForce, settings.maxForce);
    if (settings.motorMode == MotorMode::None || settings.motorMode == MotorMode::Force)
        return setup;

    const bool turns = RowKind{rows.position}.isAngular();
    DrivenEnd driven;
    include(driven, model, model.joints[joint].bodyA, rows.frameA, turns);
    include(driven, model, model.joints[joint].bodyB, rows.frameB, turns);
    setup.motorForce =
        std::isfinite(settings.maxForce)
            ? settings.maxForce
            : islandMass * solverSettings.joints.mostMotorAcceleration * (turns ? driven.reach : 1);
    setup.motorSpeed = settings.targetVelocity;
    if (settings.motorMode == MotorMode::Position) {
        setup.seeksPosition = 1;
        setup.targetPosition = settings.targetPosition;
        setup.targetRate = settings.targetRate;
        setup.targetAcceleration = settings.targetAcceleration;
        moveTarget(setup, island.start);
        setup.motorSpeed = settings.targetVelocity == 0 ? infinity : abs(settings.targetVelocity);
        setup.motorBraking =
            setup.motorForce / max(driven.inertia + settings.armature, state.joints[joint].motorInertia);
    }
    return setup;
}

void easeMisalignment(JointSetup<double>& setup, const Island& island, Index joint, const JointRows& rows) {
    const auto locks = [&](Coordinate coordinate) {
        return std::ranges::any_of(std::span(rows.rows).first(rows.count), [&](const JointRow& row) {
            return row.kind.coordinate == coordinate && row.kind.role == Role::Lock;
        });
    };
    const auto inWorld = [&](Index body, const Pose& frame) {
        return body == noIndex ? frame.rotation : island.state->bodies[body].rotation * frame.rotation;
    };
    if (!locks(Coordinate::SwingY))
        return;
    const Joint& ends = island.model->joints[joint];
    const Quat turn = inverse(inWorld(ends.bodyB, rows.frameB)) * inWorld(ends.bodyA, rows.frameA);
    constexpr double most = solverSettings.joints.mostMisalignment;
    const bool twists = !locks(Coordinate::Twist);
    if (lengthSquared(turn.vector()) - (twists ? square(turn.x) : 0) <= square(most / 2))
        return;
    // A ball that is being turned into line has no speed and goes nowhere, but is not still in this interval.
    for (const Index body : {ends.bodyA, ends.bodyB})
        if (body < island.model->dynamicCount)
            island.state->activity[body].stillSeconds = -island.seconds;
    // As frame A sees it, and without the twist if that is free.
    const Quat twist =
        twists && square(turn.x) + square(turn.w) > 1e-20 ? normalized(Quat{turn.x, 0, 0, turn.w}) : Quat{};
    const Quat wrong = inverse(twist) * turn;
    const double sine = length(wrong.vector());
    const double excess = 2 * portable::atan2(sine, abs(wrong.w)) - most;
    setup.frameA.rotation =
        setup.frameA.rotation * turnBy(wrong.vector() * ((wrong.w < 0 ? excess : -excess) / sine));
}

void noteBreak(const Island& island, Index joint, double elapsed, double impulse) {
    JointState& state = island.state->joints[joint];
    state.built = false;
    state.broken = true;
    state.breakTime = island.state->time + island.start + elapsed;
    state.breakLoad = impulse * island.model->clock.rate;
}

} // namespace ferretsim
