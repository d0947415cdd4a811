#include "dynamics/constraints/joint_setup.hpp"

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

void noteBreak(const Island& island, Index joint, double elapsed, double impulse) {
    JointState& state = island.state->joints[joint];
    state.built = false;
    state.broken = true;
    state.breakTime = island.state->time + island.start + elapsed;
    state.breakLoad = impulse * island.model->clock.rate;
}

} // namespace ferretsim
