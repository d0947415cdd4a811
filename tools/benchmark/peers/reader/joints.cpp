#include "reader/reader.hpp"

namespace peers {
namespace {

/// A negative value stands for the default.
std::optional<double> nonNegative(Object& o, const char* key) {
    const auto value = o.maybe(key);
    return value >= 0.0 ? value : std::nullopt;
}

void readMotor(Object& o, Joint& j) {
    if (const auto mode = o.maybe<std::string>("motorMode")) {
        const bool position = choose<bool>(*mode, {"velocity", "position"}, "motorMode");
        j.drive = !position ? Drive::Velocity : j.stiffness > 0 ? Drive::Spring : Drive::Servo;
        j.target = o.get(position ? "targetPosition" : "targetVelocity", 0.0);
        j.maxForce = nonNegative(o, "maxForce");
    }
}

} // namespace

void Reader::readMarker(const Json& json) {
    Object o(json, "markers");
    markers_[o.need<std::string>("name")] = {o.word("parent"), readPose(o)};
    o.finish();
}

Reader::JointEnd Reader::resolveEnd(std::string name) const {
    JointEnd end;
    for (size_t depth = 0; markers_.contains(name) && depth < markers_.size(); ++depth) {
        end.pose = markers_.at(name).pose * end.pose;
        end.marker = true;
        name = markers_.at(name).parent;
    }
    if (!bodyIndex_.contains(name))
        invalid("a joint's end has no body: '" + name + "'");
    end.body = bodyIndex_.at(name);
    return end;
}

void Reader::readFrames(Object& o, Joint& j) const {
    const JointEnd self = resolveEnd(o.need<std::string>("entityId"));
    const auto otherName = o.maybe<std::string>("connectedEntityId");
    const JointEnd other = otherName ? resolveEnd(*otherName) : JointEnd{};
    if (self.body == other.body)
        invalid("both ends of a joint are on one body");
    j.a = other.body;
    j.b = self.body;
    const Quat axis = zTo(normalized(o.get("axis", Vec3{0, 1, 0})));
    j.frameB = self.pose * Pose{o.get("anchorSelf", Vec3{}), axis};
    j.frameA = inverse(level.startPose(j.a)) * level.startPose(j.b) * j.frameB;
    const auto anchor = o.maybe<Vec3>("anchorOther");
    if (anchor || other.marker || j.type == JointType::Spring)
        j.frameA.p = other.pose * anchor.value_or(Vec3{});
    if (self.marker && other.marker)
        j.frameA.q = other.pose.q * axis;
}

void Reader::noteFeatures(const Joint& j) {
    const bool angular = j.type == JointType::Hinge || j.type == JointType::Ball;
    const bool farLimit = j.limits && std::max(-(*j.limits)[0], (*j.limits)[1]) > pi;
    const bool farTarget = j.drive != Drive::Velocity && std::abs(j.target) > pi;
    uses("joint angles beyond half a turn", angular && (farLimit || farTarget));
    uses("Spring joints", j.type == JointType::Spring);
    uses("breakable joints", j.breakable());
    uses("limits on a Ball joint", j.type == JointType::Ball && (j.limits || j.swingLimit));
    uses("maxForce on a spring motor", j.drive == Drive::Spring && j.maxForce);
}

void Reader::readJoint(const Json& json) {
    Object o(json, "joints." + std::to_string(level.joints.size()));
    o.take("name");
    Joint j;
    j.type = choose<JointType>(o.word("jointType", o.word("type", "Fixed")),
                               {"fixed", "hinge", "ball", "prismatic", "spring"}, "jointType");
    const bool spring = j.type == JointType::Spring;
    readFrames(o, j);
    j.collide = o.get("collide", spring);
    j.breakForce = nonNegative(o, "breakForce");
    j.breakTorque = nonNegative(o, "breakTorque");
    j.stiffness = nonNegative(o, "stiffness").value_or(spring ? 100 : 0);
    j.damping = nonNegative(o, "damping").value_or(spring ? 10 : 0);
    if (j.type != JointType::Fixed) {
        j.limits = o.maybe<std::array<double, 2>>("limits");
        if (const auto d = o.maybe<std::array<double, 2>>("limitsDegrees"))
            j.limits = {(*d)[0] * degree, (*d)[1] * degree};
        if (j.stiffness > 0 || j.damping > 0)
            j.drive = Drive::Spring;
    }
    if (j.type == JointType::Ball) {
        j.swingLimit = o.maybe("swingLimit");
        if (const auto degrees = o.maybe("swingLimitDegrees"))
            j.swingLimit = *degrees * degree;
        if (j.drive != Drive::None)
            unsupported("stiffness or damping on a Ball joint");
    }
    if (spring) {
        const double distance = length(level.startPose(j.b) * j.frameB.p - level.startPose(j.a) * j.frameA.p);
        j.target = nonNegative(o, "restLength").value_or(distance);
    }
    if (j.type == JointType::Hinge || j.type == JointType::Prismatic)
        readMotor(o, j);
    if (!o.get("enabled", true))
        unsupported("disabled joints");
    o.finish();

    noteFeatures(j);
    level.joints.push_back(j);
}

} // namespace peers
