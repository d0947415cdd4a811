// Warnings for the keys of joints and bodies that cannot change the run.
#include "level/check/check.hpp"
#include "level/spec/set_key.hpp"

namespace ferretsim {
namespace {

/// What a joint has at any time of the run.
struct JointLifetime {
    bool velocityMode = false;
    bool positionMode = false;
    bool forceMode = false;
    bool targetVelocity = false;
    bool targetPosition = false;
    bool targetForce = false;
    bool maxForce = false;
    bool restPosition = false;
    bool stiffness = false;
    bool isControlled = false;

    void include(const JointSettings& settings) {
        velocityMode = velocityMode || settings.motorMode == MotorMode::Velocity;
        positionMode = positionMode || settings.motorMode == MotorMode::Position;
        forceMode = forceMode || settings.motorMode == MotorMode::Force;
        targetVelocity = targetVelocity || settings.targetVelocity != 0;
        targetPosition = targetPosition || settings.targetPosition != 0;
        targetForce = targetForce || settings.targetForce != 0;
        maxForce = maxForce || settings.maxForce < infinity;
        restPosition = restPosition || settings.restPosition != 0;
        stiffness = stiffness || settings.stiffness > 0;
    }
};

void warnOfIdleJointKeys(const JointSpec& joint, const JointLifetime& ever, const ObjectCheck& check) {
    const auto warn = [&](const char* key, const std::string& cause) {
        check.warning(key, (joint.source.find(key) != nullptr ? "this has no effect"
                            : ever.isControlled ? "a control or the timeline sets this to no effect"
                                                : "the timeline sets this to no effect") +
                               cause);
    };
    const auto needsMode = [&](const char* key, bool isIdle, const std::string& mode) {
        if (isIdle)
            warn(key, R"( without a motor that follows it; give the joint "motorMode": ")" + mode + '"');
        return isIdle;
    };
    bool warned = needsMode("targetVelocity", ever.targetVelocity && !ever.velocityMode && !ever.positionMode,
                            "Velocity");
    warned = needsMode("targetPosition", ever.targetPosition && !ever.positionMode, "Position") || warned;
    warned = needsMode("targetForce", ever.targetForce && !ever.forceMode, "Force") || warned;
    // An editor saves a limit with every joint, beside a mode that says that it has no motor.
    const bool wasSaved = joint.source.find("motorMode") != nullptr && joint.source.of("maxForce").line > 0;
    if (!warned && !wasSaved && ever.maxForce && !ever.velocityMode && !ever.positionMode && !ever.forceMode)
        warn("maxForce",
             R"( without a motor; give the joint a "motorMode", or "breakForce" to make it break)");
    if (ever.restPosition && !ever.stiffness)
        warn("restPosition", R"( without a spring; give the joint a "stiffness")");
}

constexpr const char* idleDragCoefficient =
    R"(this has no effect without a fluid, and "wind" does not use it; give the level "fluids": "air")";

void warnOfIdleBodyKeys(const Level& level, const BodySpec& body, const ObjectCheck& check) {
    if (typeOf(body) == BodyType::Dynamic) {
        if (body.dragCoefficient && level.fluids.empty())
            check.warning("dragCoefficient", idleDragCoefficient);
        return;
    }
    for (const auto& [key, given] : {std::pair{"dragCoefficient", body.dragCoefficient.has_value()},
                                     {"linearDamping", body.linearDamping > 0},
                                     {"angularDamping", body.angularDamping > 0}})
        if (given)
            check.warning(key, noEffectOn(body) + R"(; leave it out, or give the body "type": "dynamic")");
}

} // namespace

void warnOfIdleKeys(const Level& level, const Script& script, Diagnostics& diagnostics) {
    std::vector<JointLifetime> lifetimes(level.joints.size());
    forEachChange(script, [&](const Change& change) {
        const auto* action = std::get_if<SetKey>(&change.action);
        if (action == nullptr || action->owner != SetKey::Owner::Joint)
            return;
        for (const Index joint : change.targets) {
            JointSettings settings = settingsOf(level.joints[joint]);
            setKey(*action, level.joints[joint].kind, settings);
            lifetimes[joint].include(settings);
        }
    });
    for (const Setter& control : script.controls)
        for (const Change& change : control.changes)
            if (std::get<SetKey>(change.action).owner == SetKey::Owner::Joint)
                for (const Index joint : change.targets)
                    lifetimes[joint].isControlled = true;
    for (std::size_t i = 0; i < lifetimes.size(); ++i) {
        const JointSpec& joint = level.joints[i];
        lifetimes[i].include(settingsOf(joint));
        warnOfIdleJointKeys(joint, lifetimes[i],
                            ObjectCheck(level, diagnostics, joint.source, "joints", joint.name));
    }
    for (const BodySpec& body : level.bodies)
        warnOfIdleBodyKeys(level, body, ObjectCheck(level, diagnostics, body.source, "bodies", body.name));
    for (const SoftBodySpec& body : level.softBodies)
        if (body.dragCoefficient && level.fluids.empty())
            ObjectCheck(level, diagnostics, body.source, "softBodies", body.name)
                .warning("dragCoefficient", idleDragCoefficient);
}

} // namespace ferretsim
