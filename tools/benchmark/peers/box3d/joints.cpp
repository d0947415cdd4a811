#include "box3d/world.hpp"

namespace peers {

// Box3D's springs are a frequency and a damping ratio, relative to the mass along the joint's axis.
template <class Def>
void Box3dWorld::setSpring(Def& def, const Joint& j) const {
    if (j.drive != Drive::Spring)
        return;
    const Pose a = level_.startPose(j.a) * j.frameA;
    const Pose b = level_.startPose(j.b) * j.frameB;
    const bool distance = j.type == JointType::Spring;
    const bool turning = j.type == JointType::Hinge;
    const b3Vec3 axis = b3Normalize(toB3(distance ? b.p - a.p : a.q * Vec3{0, 0, 1}));
    double inverseMass = 0;
    for (const b3BodyId id : {bodyId(j.a), bodyId(j.b)}) {
        const b3Vec3 arm = turning ? axis : b3Cross(b3Sub(toB3(b.p), b3Body_GetWorldCenter(id)), axis);
        inverseMass += b3Dot(arm, b3MulMV(b3Body_GetWorldInverseRotationalInertia(id), arm));
        if (!turning)
            inverseMass += b3Body_GetInverseMass(id);
    }
    const double omega =
        std::max(std::sqrt(j.stiffness * inverseMass), 1e-4); // zero would turn the damper off too
    def.enableSpring = true;
    def.hertz = float(omega / (2 * pi));
    def.dampingRatio = float(j.damping * inverseMass / (2 * omega));
}

b3JointId Box3dWorld::addJoint(const Joint& j) {
    const auto attached = [&](auto def, Quat turn = {}) {
        def.base.bodyIdA = bodyId(j.a);
        def.base.bodyIdB = bodyId(j.b);
        def.base.localFrameA = toB3(j.frameA * Pose{{}, turn});
        def.base.localFrameB = toB3(j.frameB * Pose{{}, turn});
        def.base.collideConnected = j.collide;
        return def;
    };
    const auto limit = [&](bool& enabled, float& low, float& high) {
        if (j.limits)
            std::tie(enabled, low, high) = std::tuple(true, float((*j.limits)[0]), float((*j.limits)[1]));
    };
    const auto motor = [&](auto& def, float& maxForce) {
        def.enableMotor = j.drive == Drive::Velocity || j.drive == Drive::Servo;
        def.motorSpeed = j.drive == Drive::Velocity ? float(j.target) : 0;
        maxForce = float(j.maxForce.value_or(unlimited));
    };
    switch (j.type) {
    case JointType::Hinge: {
        auto def = attached(b3DefaultRevoluteJointDef());
        limit(def.enableLimit, def.lowerAngle, def.upperAngle);
        motor(def, def.maxMotorTorque);
        setSpring(def, j);
        if (def.enableSpring)
            def.targetAngle = float(j.target);
        return b3CreateRevoluteJoint(world_, &def);
    }
    case JointType::Prismatic: {
        auto def = attached(b3DefaultPrismaticJointDef(), xToZ);
        limit(def.enableLimit, def.lowerTranslation, def.upperTranslation);
        motor(def, def.maxMotorForce);
        setSpring(def, j);
        if (def.enableSpring)
            def.targetTranslation = float(j.target);
        return b3CreatePrismaticJoint(world_, &def);
    }
    case JointType::Ball: {
        auto def = attached(b3DefaultSphericalJointDef());
        limit(def.enableTwistLimit, def.lowerTwistAngle, def.upperTwistAngle);
        def.enableConeLimit = j.swingLimit.has_value();
        def.coneAngle = float(j.swingLimit.value_or(0));
        return b3CreateSphericalJoint(world_, &def);
    }
    case JointType::Spring: {
        auto def = attached(b3DefaultDistanceJointDef());
        limit(def.enableLimit, def.minLength, def.maxLength);
        setSpring(def, j);
        def.enableSpring = true; // otherwise it is a rod
        def.length = def.enableLimit && def.minLength == def.maxLength ? def.minLength : float(j.target);
        return b3CreateDistanceJoint(world_, &def);
    }
    default: {
        const auto def = attached(b3DefaultWeldJointDef());
        return b3CreateWeldJoint(world_, &def);
    }
    }
}

void Box3dWorld::steer(const Joint& j, b3JointId id, double dt) {
    if (!b3Joint_IsValid(id))
        return;
    const auto speed = [&](double position) { return float((j.target - position) / (2 * dt)); };
    if (j.type == JointType::Hinge)
        b3RevoluteJoint_SetMotorSpeed(id, speed(b3RevoluteJoint_GetAngle(id)));
    else
        b3PrismaticJoint_SetMotorSpeed(id, speed(b3PrismaticJoint_GetTranslation(id)));
}

} // namespace peers
