#include "state/joint_building.hpp"

namespace ferretsim {
namespace {

bool shouldHold(const Model& model, const State& state, Index joint) {
    const auto isEnabled = [&](Index body) { return body == noIndex || state.settings.bodies[body].enabled; };
    return state.settings.joints[joint].enabled && !state.joints[joint].broken &&
           model.jointDesigns[joint].problem.empty() && isEnabled(model.joints[joint].bodyA) &&
           isEnabled(model.joints[joint].bodyB);
}

JointState builtNow(const Model& model, const State& state, Index joint) {
    const auto poseAt = [&](Index body) { return body == noIndex ? Pose{} : poseOf(state.bodies[body]); };
    const Pose bodyA = poseAt(model.joints[joint].bodyA);
    const Pose bodyB = poseAt(model.joints[joint].bodyB);
    const JointFrames& frames = model.jointDesigns[joint].frames;
    JointState built;
    built.built = true;
    built.builds = state.joints[joint].builds + 1;
    built.frameA = frames.a;
    built.frameB = frames.builtB(bodyA, bodyB);
    built.twist = frames.startTwist;
    built.restLength = length(bodyA * built.frameA.position - bodyB * built.frameB.position);
    return built;
}

} // namespace

void updateJoint(const Model& model, State& state, Index joint) {
    JointState& present = state.joints[joint];
    if (!shouldHold(model, state, joint)) {
        if (present.built)
            present.load = {};
        present.built = false;
        return;
    }
    if (!present.built)
        present = builtNow(model, state, joint);
    present.rowCodes = {};
    present.restLength = state.settings.joints[joint].restLength.value_or(present.restLength);
}

} // namespace ferretsim
