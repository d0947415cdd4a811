// The part of TimelineSetter that changes joints.
#include "level/check/timeline_setter.hpp"
#include "level/keys/fields.hpp"

#include <numbers>

namespace ferretsim {
namespace {

double degreesOf(double radians) {
    return radians / std::numbers::pi * 180;
}

/// Moves a limit to the key that is about to be set, if it was last given in the other unit.
void changeUnitFor(std::string_view key, JointSpec& joint) {
    const auto move = [](std::optional<Limits>& from, std::optional<Limits>& to, double (*convert)(double)) {
        if (from)
            to = Limits{convert((*from)[0]), convert((*from)[1])};
        from.reset();
    };
    if (key == "limits")
        move(joint.limitsDegrees, joint.limits, radiansOf);
    else if (key == "limitsDegrees")
        move(joint.limits, joint.limitsDegrees, degreesOf);
    else if (key == "swingLimit")
        joint.swingLimitDegrees.reset();
    else if (key == "swingLimitDegrees")
        joint.swingLimit.reset();
}

} // namespace

void TimelineSetter::setMotor(double time, const MotorSpec& motor, const ObjectCheck& check) {
    if (motor.joint.empty() || !check.showsErrors())
        return;
    time_ = time;
    try {
        for (const Index index : jointsAt({PathStep::Kind::Quoted, motor.joint, 0})) {
            JointSpec& joint = present_.joints[index];
            joint.motorMode = MotorMode::Velocity;
            joint.targetVelocity = motor.targetVelocity.value_or(joint.targetVelocity);
            if (motor.maxForce)
                joint.maxForce = motor.maxForce;
            addJointChange(index);
        }
    } catch (const PathMismatch& mismatch) {
        check.error("joint", mismatch.what());
    }
}

void TimelineSetter::setJoints(Path path) {
    const std::vector<Index> joints = path.size() > 1 ? jointsAt(path[1]) : std::vector<Index>{};
    const std::string_view key = changeableKey(
        jointType(), path, 2,
        {"enabled", "stiffness", "damping", "restLength", "limits", "limitsDegrees", "swingLimit",
         "swingLimitDegrees", "axes", "motorMode", "targetVelocity", "targetPosition", "targetForce",
         "restPosition", "friction", "maxForce", "breakForce", "breakTorque"},
        present_);
    for (const Index index : joints) {
        JointSpec& joint = present_.joints[index];
        changeUnitFor(key, joint);
        path[1] = {PathStep::Kind::Number, std::to_string(index), index};
        assign(path);
        addJointChange(index);
    }
}

void TimelineSetter::addJointChange(Index joint) {
    JointSpec& present = present_.joints[joint];
    const std::vector<JointFault> faults = faultsOf(present);
    // Faults that the level gave the joint have been reported, and each of the timeline's is reported once.
    if (!faults.empty() && faultsOf(level_.joints[joint]).empty()) {
        present = level_.joints[joint];
        throw PathMismatch("on " + inQuotes(present.name) + ", " + faults.front().message);
    }
    changes_.push_back({time_, SetJoint{joint, settingsOf(present)}});
}

std::vector<Index> TimelineSetter::jointsAt(const PathStep& step) const {
    if (step.kind == PathStep::Kind::Number)
        return {positionIn(level_.joints.size(), step)};
    if (const auto found = jointsByName_.find(step.text); found != jointsByName_.end() && !step.isPattern())
        return {found->second};
    if (!step.isPattern() && !diagnostics_.keepsErrors())
        throw PathMismatch(""); // it will not be shown, and a hint goes through all names
    return selectByName(level_.joints, step);
}

} // namespace ferretsim
