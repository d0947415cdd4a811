#include "dynamics/constraints/joint_reading.hpp"

#include "dynamics/constraints/joint_geometry.hpp"

namespace ferretsim {

JointReading readJoint(const Model& model, const State& state, Index joint) {
    const auto bodyAt = [&](Index body) { return body == noIndex ? BodyState{} : state.bodies[body]; };
    const BodyState a = bodyAt(model.joints[joint].bodyA);
    const BodyState b = bodyAt(model.joints[joint].bodyB);
    const JointRows rows = rowsOf(model, state, joint);
    const JointGeometry<double> geometry(asFrame(poseOf(a)), asFrame(poseOf(b)), asFrame(rows.frameA),
                                         asFrame(rows.frameB));
    const double twist = state.joints[joint].twist;
    const RowKind position{rows.position, Role::Motor};
    JointReading reading{geometry.value(position, twist),
                         geometry.jacobian(position, twist).rate(velocityOf(a), velocityOf(b)), 0};
    const JointSettings& settings = state.settings.joints[joint];
    const double rotorRate = state.joints[joint].wasStruck ? state.joints[joint].rotorRate : reading.velocity;
    reading.rotorEnergy = settings.armature * square(rotorRate) / 2;
    for (const JointRow& row : std::span(rows.rows).first(state.joints[joint].built ? rows.count : 0))
        if (row.kind.role == Role::Spring)
            reading.energy += settings.stiffness * square(geometry.value(row.kind, twist) - row.low) / 2;
    return reading;
}

} // namespace ferretsim
