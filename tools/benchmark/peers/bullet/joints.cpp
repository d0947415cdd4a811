#include "bullet/world.hpp"

namespace peers {

namespace {

constexpr double unlimited = 1e18;
constexpr double servoSpeed = 1e3;

// Without this flag a spring whose anchor is away from the centre of mass comes out too weak.
struct SixAxis : btGeneric6DofSpring2Constraint {
    SixAxis(btRigidBody& a, btRigidBody& b, const btTransform& frameA, const btTransform& frameB)
        : btGeneric6DofSpring2Constraint(a, b, frameA, frameB) {
        m_flags |= BT_6DOF_FLAGS_USE_INFINITE_ERROR;
    }
};

} // namespace

btTransform BulletWorld::frameOn(int body, Pose frame) const {
    return body < 0 ? toBullet(frame) : parts_[body].geometry.principal.inverse() * toBullet(frame);
}

btTypedConstraint* BulletWorld::makeSixAxis(const Joint& j, btRigidBody& a, btRigidBody& b) {
    auto* c = make<SixAxis>(a, b, frameOn(j.a, j.frameA), frameOn(j.b, j.frameB));
    for (int axis = 0; axis < 6; ++axis)
        c->setLimit(axis, 0, 0);
    if (j.type == JointType::Fixed)
        return c;

    const int axis = j.type == JointType::Hinge ? 5 : 2;
    const double sign = j.type == JointType::Hinge ? -1 : 1; // this constraint's angles are left-handed
    if (!j.limits)
        c->setLimit(axis, 1, -1);
    else
        c->setLimit(axis, sign * (*j.limits)[sign < 0], sign * (*j.limits)[sign > 0]);
    if (j.drive == Drive::Spring) {
        c->enableSpring(axis, true);
        c->setStiffness(axis, j.stiffness);
        c->setDamping(axis, j.damping);
        c->setEquilibriumPoint(axis, sign * j.target);
    } else if (j.drive != Drive::None) {
        c->enableMotor(axis, true);
        c->setMaxMotorForce(axis, j.maxForce.value_or(unlimited));
        c->setServo(axis, j.drive == Drive::Servo);
        c->setServoTarget(axis, sign * j.target);
        c->setTargetVelocity(axis, j.drive == Drive::Servo ? servoSpeed : -j.target); // A relative to B
    }
    return c;
}

btTypedConstraint* BulletWorld::makeBall(const Joint& j, btRigidBody& a, btRigidBody& b) {
    const btTransform frameA = frameOn(j.a, j.frameA * Pose{{}, xToZ});
    const btTransform frameB = frameOn(j.b, j.frameB * Pose{{}, xToZ});
    if (!j.limits && !j.swingLimit)
        return make<btPoint2PointConstraint>(a, b, frameA.getOrigin(), frameB.getOrigin());
    if (j.limits && (*j.limits)[0] != -(*j.limits)[1])
        unsupported("twist limits that are not symmetric");
    auto* c = make<btConeTwistConstraint>(a, b, frameA, frameB);
    c->setLimit(j.swingLimit.value_or(pi), j.swingLimit.value_or(pi), j.limits ? (*j.limits)[1] : -1);
    return c;
}

void BulletWorld::addJoint(const Joint& j) {
    btRigidBody& a = j.a < 0 ? ground_ : *parts_[j.a].body;
    btRigidBody& b = *parts_[j.b].body;
    btTypedConstraint* constraint = j.type == JointType::Ball ? makeBall(j, a, b) : makeSixAxis(j, a, b);
    world_.addConstraint(constraint, !j.collide);
    if (j.drive == Drive::Velocity && level_.bodies[j.b].dynamic())
        b.setActivationState(DISABLE_DEACTIVATION);
    if (!j.breakable())
        return;
    const btVector3 zero(0, 0, 0);
    auto* load = make<btJointFeedback>();
    load->m_appliedForceBodyB = load->m_appliedTorqueBodyB = zero;
    constraint->setJointFeedback(load);
    breakable_.emplace_back(&j, constraint);
}

} // namespace peers
