// The part of TimelineSetter that changes joints.
#include "level/check/timeline_setter.hpp"
#include "level/keys/fields.hpp"
#include "level/types/joint_types.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <numbers>
#include <tuple>
#include <utility>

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

SetKey jointNumber(std::string_view key, const JointSpec& joint) {
    using Key = SetKey::Key;
    const auto numbers = std::to_array<std::tuple<std::string_view, Key, double>>(
        {{"enabled", Key::Enabled, joint.enabled ? 1.0 : 0.0},
         {"stiffness", Key::Stiffness, joint.stiffness},
         {"damping", Key::Damping, joint.damping},
         {"restLength", Key::RestLength, joint.restLength},
         {"restPosition", Key::RestPosition, joint.restPosition},
         {"friction", Key::Friction, joint.friction},
         {"swingLimit", Key::SwingLimit, joint.swingLimit.value_or(infinity)},
         {"swingLimitDegrees", Key::SwingLimit, joint.swingLimitDegrees.value_or(infinity)},
         {"motorMode", Key::MotorMode, static_cast<double>(static_cast<int>(joint.motorMode))},
         {"targetVelocity", Key::TargetVelocity, joint.targetVelocity},
         {"targetPosition", Key::TargetPosition, joint.targetPosition},
         {"targetForce", Key::TargetForce, joint.targetForce},
         {"maxForce", Key::MaxForce, joint.maxForce.value_or(infinity)},
         {"breakForce", Key::BreakForce, joint.breakForce},
         {"breakTorque", Key::BreakTorque, joint.breakTorque}});
    const auto& found = *std::ranges::find(numbers, key, [](const auto& row) { return std::get<0>(row); });
    return {.owner = SetKey::Owner::Joint,
            .key = std::get<1>(found),
            .value = {std::get<2>(found)},
            .unit = key.ends_with("Degrees") ? SetKey::Unit::Degrees : SetKey::Unit::None};
}

/// For limits whose ends, if the path names one, are at that depth.
SetKey jointLimits(SetKey::Key key, const Limits& limits, const Path& path, std::size_t depth) {
    const bool isHigh = path.size() > depth &&
                        (path[depth].number == 1 || equalIgnoringCase(path[depth].text, limitNames[1]));
    return {SetKey::Owner::Joint, key, {limits[0], limits[1]}, {!isHigh, isHigh || path.size() <= depth}};
}

/// The value that a path is bound with says nothing of those to come, so it must not seem to cross the other
/// end.
void orderLimits(JointSpec& joint) {
    for (std::optional<Limits>* limits : {&joint.limits, &joint.limitsDegrees})
        if (*limits)
            std::ranges::sort(**limits);
    if (joint.axes)
        for (Limits* limits : {&joint.axes->x, &joint.axes->y, &joint.axes->z, &joint.axes->rx,
                               &joint.axes->ry, &joint.axes->rz})
            std::ranges::sort(*limits);
}

} // namespace

std::vector<Change> TimelineSetter::setMotor(const MotorSpec& motor, const ObjectCheck& check) {
    changes_.clear();
    if (motor.joint.empty() || !check.showsErrors())
        return {};
    try {
        for (const Index index : jointsAt({PathStep::Kind::Quoted, motor.joint, 0})) {
            JointSpec& joint = present_.joints[index];
            changedJoints_.push_back(index);
            joint.motorMode = MotorMode::Velocity;
            add(jointNumber("motorMode", joint), index);
            if (motor.targetVelocity) {
                joint.targetVelocity = *motor.targetVelocity;
                add(jointNumber("targetVelocity", joint), index);
            }
            if (motor.maxForce) {
                joint.maxForce = motor.maxForce;
                add(jointNumber("maxForce", joint), index);
            }
            checkJoint(index);
        }
    } catch (const PathMismatch& mismatch) {
        check.error("joint", mismatch.what());
    }
    return std::exchange(changes_, {});
}

void TimelineSetter::setJoints(Path path) {
    const std::vector<Index> joints = path.size() > 1 ? jointsAt(path[1]) : std::vector<Index>{};
    const std::string_view key = changeableKey(
        jointType(), path, 2,
        {"enabled", "stiffness", "damping", "restLength", "limits", "limitsDegrees", "swingLimit",
         "swingLimitDegrees", "axes", "motorMode", "targetVelocity", "targetPosition", "targetForce",
         "restPosition", "friction", "maxForce", "breakForce", "breakTorque"});
    for (const Index index : joints) {
        JointSpec& joint = present_.joints[index];
        changedJoints_.push_back(index);
        changeUnitFor(key, joint);
        path[1] = {PathStep::Kind::Number, std::to_string(index), index};
        assign(path);
        if (range_)
            orderLimits(joint);
        checkJoint(index);
        addJointKey(path, key, index);
    }
}

void TimelineSetter::addJointKey(const Path& path, std::string_view key, Index index) {
    const JointSpec& joint = present_.joints[index];
    if (key == "axes") {
        const std::array<Limits, 6> axes = joint.axes.valueOr({}).all();
        for (int axis = 0; axis < 6; ++axis)
            if (path.size() == 3 || equalIgnoringCase(path[3].text, jointAxisWords[axis]))
                add(jointLimits(static_cast<Key>(static_cast<int>(Key::TravelX) + axis), axes[axis], path, 4),
                    index);
    } else if (key.starts_with("limits")) {
        const bool inDegrees = key == "limitsDegrees";
        SetKey action = jointLimits(
            Key::Limits, (inDegrees ? joint.limitsDegrees : joint.limits).value_or(freeAxis), path, 3);
        action.unit = inDegrees ? SetKey::Unit::Degrees : SetKey::Unit::None;
        add(action, index);
    } else {
        add(jointNumber(key, joint), index);
    }
}

void TimelineSetter::checkJoint(Index joint) {
    JointSpec& present = present_.joints[joint];
    const std::vector<JointFault> faults = faultsOf(present);
    // Faults that the level gave the joint have been reported, and each of the timeline's is reported once.
    if (!faults.empty() && faultsOf(level_.joints[joint]).empty()) {
        present = level_.joints[joint];
        throw PathMismatch("on " + inQuotes(present.name) + ", " + faults.front().message);
    }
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
