#include "dynamics/joints/joint_reading.hpp"

#include "dynamics/joints/joint_geometry.hpp"

namespace ferretsim {

JointReading readJoint(const Model& model, const State& state, Index joint) {
    using One = Lane<double, 1>;
    const auto bodyAt = [&](Index body) {
        return converted<One>(body == noIndex ? BodyState{} : state.bodies[body]);
    };
    const auto frameOf = [](const Pose& pose) {
        return converted<One>(Frame<double>{pose.position, pose.rotation});
    };
    const Kinematics<One> a = bodyAt(model.joints[joint].bodyA);
    const Kinematics<One> b = bodyAt(model.joints[joint].bodyB);
    const JointRows rows = rowsOf(model, state, joint);
    const JointGeometry<One> geometry({a.position, a.rotation}, {b.position, b.rotation},
                                      frameOf(rows.frameA), frameOf(rows.frameB));
    const double twist = state.joints[joint].twist;

    const RowKind position{rows.position, Role::Motor};
    JointReading reading{geometry.value(position, twist)[0],
                         geometry.jacobian(position).rate(velocityOf(a), velocityOf(b))[0], 0};
    const JointSettings& settings = state.settings.joints[joint];
    for (const JointRow& row : std::span(rows.rows).first(state.joints[joint].built ? rows.count : 0))
        if (row.kind.role == Role::Spring)
            reading.energy += settings.stiffness * square(geometry.value(row.kind, twist)[0] - row.low) / 2;
    return reading;
}

} // namespace ferretsim
