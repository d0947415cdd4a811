#include "level/spec/joint_spec.hpp"

#include "support/text.hpp"

#include <algorithm>
#include <numbers>

namespace ferretsim {
namespace {

constexpr double springStiffness = 100; ///< N/m
constexpr double springDamping = 10;    ///< N·s/m

double unlessNegative(double value, double otherwise) {
    return value < 0 ? otherwise : value;
}

std::string kindWord(JointKind kind) {
    return std::string(jointKindWords[static_cast<std::size_t>(kind)]);
}

void findMisplacedKeys(const JointSpec& joint, std::vector<JointFault>& faults) {
    using enum JointKind;
    const auto onlyOn = [&](const char* key, bool given, std::initializer_list<JointKind> kinds) {
        if (!given || std::ranges::find(kinds, joint.kind) != kinds.end())
            return;
        std::vector<std::string_view> words;
        for (const JointKind kind : kinds)
            words.push_back(jointKindWords[static_cast<std::size_t>(kind)]);
        faults.push_back({key, inQuotes(key) + " does not apply to a " + kindWord(joint.kind) +
                                   " joint; it needs a jointType of " + alternatives(words)});
    };
    const auto movable = {Hinge, Ball, Prismatic, Spring, Generic};
    onlyOn("startPosition", joint.startPosition != 0, {Hinge, Prismatic});
    onlyOn("limits", joint.limits.has_value(), {Hinge, Ball, Prismatic, Spring});
    onlyOn("limitsDegrees", joint.limitsDegrees.has_value(), {Hinge, Ball});
    onlyOn("swingLimit", joint.swingLimit.has_value(), {Ball});
    onlyOn("swingLimitDegrees", joint.swingLimitDegrees.has_value(), {Ball});
    onlyOn("restLength", joint.restLength >= 0, {Spring});
    onlyOn("axes", static_cast<bool>(joint.axes), {Generic});
    onlyOn("motorAxis", joint.motorAxis.has_value(), {Generic});
    onlyOn("motorMode", joint.motorMode != MotorMode::None, movable);
    onlyOn("targetVelocity", joint.targetVelocity != 0, movable);
    onlyOn("targetPosition", joint.targetPosition != 0, movable);
    onlyOn("targetForce", joint.targetForce != 0, movable);
    onlyOn("maxForce", joint.maxForce.has_value(), movable);
    onlyOn("restPosition", joint.restPosition != 0, {Hinge, Ball, Prismatic, Generic});
    onlyOn("friction", joint.friction != 0, movable);
    onlyOn("armature", joint.armature != 0, movable);
    onlyOn("follows", static_cast<bool>(joint.follows), movable);
}

void findBadLimits(const JointSpec& joint, std::vector<JointFault>& faults) {
    const auto ordered = [&](std::string key, const Limits& limits) {
        if (limits[0] > limits[1])
            faults.push_back({std::move(key), "expected [low, high], but " + numberText(limits[0]) +
                                                  " is above " + numberText(limits[1])});
    };
    ordered("limits", joint.limits.value_or(freeAxis));
    ordered("limitsDegrees", joint.limitsDegrees.value_or(freeAxis));
    for (std::size_t axis = 0; joint.axes && axis < jointAxisWords.size(); ++axis)
        ordered("axes." + std::string(jointAxisWords[axis]), joint.axes->all()[axis]);
    if (joint.limits && joint.limitsDegrees)
        faults.push_back({"limitsDegrees", R"(expected one of "limits" and "limitsDegrees", found both)"});
    if (joint.swingLimit && joint.swingLimitDegrees)
        faults.push_back(
            {"swingLimitDegrees", R"(expected one of "swingLimit" and "swingLimitDegrees", found both)"});
    if (joint.kind == JointKind::Spring && joint.limits && (*joint.limits)[1] < 0)
        faults.push_back({"limits", "these limit a Spring's length, which cannot be negative"});
}

void findBadMotor(const JointSpec& joint, std::vector<JointFault>& faults) {
    if (joint.kind != JointKind::Generic || joint.motorMode == MotorMode::None || joint.motorAxis)
        return;
    if (std::ranges::count(joint.axes.valueOr({}).all(), lockedAxis) != 5)
        faults.push_back(
            {"motorMode", R"(a motor on this Generic joint needs "motorAxis": x, y, z, rx, ry or rz)"});
}

} // namespace

double radiansOf(double degrees) {
    return degrees / 180 * std::numbers::pi;
}

// A Position motor takes over a Spring's length, and is itself a spring only if the level says so.
void useDefaultSpring(JointKind kind, JointSettings& settings) {
    const bool isSpring = kind == JointKind::Spring &&
                          (settings.motorMode != MotorMode::Position || !settings.stiffnessIsDefault);
    if (settings.stiffnessIsDefault)
        settings.stiffness = isSpring ? springStiffness : 0;
    if (settings.dampingIsDefault)
        settings.damping = isSpring ? springDamping : 0;
}

JointSettings settingsOf(const JointSpec& joint) {
    JointSettings settings;
    settings.enabled = joint.enabled;
    settings.stiffnessIsDefault = joint.stiffness < 0;
    settings.dampingIsDefault = joint.damping < 0;
    settings.stiffness = joint.stiffness;
    settings.damping = joint.damping;
    if (joint.restLength >= 0)
        settings.restLength = joint.restLength;
    if (joint.limits)
        settings.limits = {(*joint.limits)[0], (*joint.limits)[1]};
    if (joint.limitsDegrees)
        settings.limits = {radiansOf((*joint.limitsDegrees)[0]), radiansOf((*joint.limitsDegrees)[1])};
    settings.swingLimit = joint.swingLimit.value_or(radiansOf(joint.swingLimitDegrees.value_or(infinity)));
    std::ranges::transform(joint.axes.valueOr({}).all(), settings.axes.begin(), [](const Limits& limits) {
        return Travel{limits[0], limits[1]};
    });
    settings.motorMode = joint.motorMode;
    settings.targetVelocity = joint.targetVelocity;
    settings.targetPosition = joint.targetPosition;
    settings.targetForce = joint.targetForce;
    settings.restPosition = joint.restPosition;
    settings.friction = joint.friction;
    settings.armature = joint.armature;
    settings.maxForce = joint.maxForce.value_or(infinity);
    settings.breakForce = unlessNegative(joint.breakForce, infinity);
    settings.breakTorque = unlessNegative(joint.breakTorque, infinity);
    useDefaultSpring(joint.kind, settings);
    return settings;
}

int motorAxisOf(const JointSpec& joint) {
    if (joint.motorAxis)
        return static_cast<int>(*joint.motorAxis);
    const std::array<Limits, 6> axes = joint.axes.valueOr({}).all();
    for (int axis = 0; axis < 6; ++axis)
        if (axes[axis] != lockedAxis)
            return axis;
    return 0;
}

std::vector<JointFault> faultsOf(const JointSpec& joint) {
    std::vector<JointFault> faults;
    findMisplacedKeys(joint, faults);
    findBadLimits(joint, faults);
    findBadMotor(joint, faults);
    return faults;
}

} // namespace ferretsim
