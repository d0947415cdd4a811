#include "exchange/roblox/constraints.hpp"

#include <algorithm>
#include <numbers>

namespace ferretsim::roblox {
namespace {

/// What Studio writes for a motor by default, in rad/s² or studs/s².
constexpr double unlimitedAcceleration = 5e5;

/// The properties of an actuator, and their units.
struct Actuator {
    const char* velocity;
    const char* motorLimit;
    const char* target;
    const char* speed;
    const char* servoLimit;
    double speedUnit, targetUnit, limitUnit;
};

constexpr Actuator turning{"AngularVelocity",      "MotorMaxTorque", "TargetAngle",
                           "AngularSpeed",         "ServoMaxTorque", 1,
                           std::numbers::pi / 180, torqueUnit};
constexpr Actuator sliding{"Velocity", "MotorMaxForce", "TargetPosition", "Speed", "ServoMaxForce", stud,
                           stud,       forceUnit};

void addActuator(Written& joint, const Item& item, const Actuator& keys) {
    const double type = item.number("ActuatorType", 0);
    const bool isServo = type == 2;
    if (type != 1 && !isServo)
        return;
    const double speed = inSi(item.number(isServo ? keys.speed : keys.velocity, 0), keys.speedUnit);
    const bool seeks = isServo && speed != 0; // one without speed holds still
    joint.set("motorMode", seeks ? "Position" : "Velocity");
    if (seeks)
        joint.set("targetPosition", inSi(item.number(keys.target, 0), keys.targetUnit));
    if (speed != 0 && abs(speed) < infinity)
        joint.set("targetVelocity", isServo ? abs(speed) : speed);
    if (const double limit = item.number(isServo ? keys.servoLimit : keys.motorLimit, 0); limit < infinity)
        joint.set("maxForce", inSi(max(limit, 0), keys.limitUnit));
    if (!isServo && item.number("MotorMaxAcceleration", infinity) < unlimitedAcceleration)
        item.warn("MotorMaxAcceleration is not carried over, so only its force limits the motor");
}

Written rangeOf(const Item& item, const char* low, double lowByDefault, const char* high,
                double highByDefault, double unit) {
    const auto [least, most] =
        std::minmax({item.number(low, lowByDefault), item.number(high, highByDefault)});
    return Written::listOf(std::array{inSi(least, unit), inSi(most, unit)});
}

void addBallSocket(Written& joint, const Item& item, bool isLimited) {
    if (isLimited)
        joint.set("swingLimitDegrees", inSi(item.number("UpperAngle", 45), 1));
    if (isLimited && item.flag("TwistLimitsEnabled", false))
        joint.set("limitsDegrees", rangeOf(item, "TwistLowerAngle", -45, "TwistUpperAngle", 45, 1));
    if (item.number("MaxFrictionTorqueXml", 0) > 0 || item.number("MaxFrictionTorque", 0) > 0)
        item.warn("MaxFrictionTorque is not carried over, so it turns freely");
}

void addSpring(Written& joint, const Item& item, bool isLimited) {
    joint.set("restLength", inSi(max(item.number("FreeLength", 1), 0), stud));
    joint.set("stiffness", inSi(max(item.number("Stiffness", 0), 0), massUnit))
        .set("damping", inSi(max(item.number("Damping", 0), 0), massUnit));
    if (isLimited)
        joint.set("limits", rangeOf(item, "MinLength", 0, "MaxLength", 5, stud));
    if (item.number("MaxForce", infinity) < infinity)
        item.warn("MaxForce is not carried over, so the spring's force has no limit");
}

void addRopeOrRod(Written& joint, const Item& item, bool isLimited) {
    const double length = inSi(item.number("Length", 5), stud);
    joint.set("stiffness", 0).set("damping", 0);
    joint.set("limits", Written::listOf(std::array{item.isA({"RodConstraint"}) ? length : 0, length}));
    if (item.flag("WinchEnabled", false))
        item.warn("its winch is not carried over, so it keeps its length");
    if (isLimited)
        item.warn("the limits on its ends' tilt are not carried over");
}

} // namespace

bool isMovingConstraint(const Item& item) {
    return item.isA({"HingeConstraint", "BallSocketConstraint", "PrismaticConstraint", "SpringConstraint",
                     "RopeConstraint", "RodConstraint"});
}

void addConstraintKeys(Written& joint, const Item& item) {
    const bool isLimited = item.flag("LimitsEnabled", false);
    const auto startAlongX = [&](const char* type) {
        joint.set("jointType", type).set("axis", Vec3{1, 0, 0}).set("collide", true);
    };
    if (item.isA({"HingeConstraint"})) {
        startAlongX("Hinge");
        if (isLimited)
            joint.set("limitsDegrees", rangeOf(item, "LowerAngle", -45, "UpperAngle", 45, 1));
        addActuator(joint, item, turning);
    } else if (item.isA({"PrismaticConstraint"})) {
        startAlongX("Prismatic");
        if (isLimited)
            joint.set("limits", rangeOf(item, "LowerLimit", 0, "UpperLimit", 5, stud));
        addActuator(joint, item, sliding);
    } else if (item.isA({"BallSocketConstraint"})) {
        startAlongX("Ball");
        addBallSocket(joint, item, isLimited);
    } else {
        joint.set("jointType", "Spring");
        (item.isA({"SpringConstraint"}) ? addSpring : addRopeOrRod)(joint, item, isLimited);
    }
    if ((isLimited || item.isA({"RopeConstraint"})) && item.number("Restitution", 0) > 0)
        item.warn("Restitution is not carried over, since limits do not bounce here");
}

} // namespace ferretsim::roblox
