#include "model/compile_joints.hpp"

#include <algorithm>
#include <tuple>

namespace ferretsim {
namespace {

struct CompiledJoint {
    Joint joint;
    JointDesign design;
};

CompiledJoint compileJoint(const JointSpec& spec, Index rank, ResolvedJoint resolved, const Model& model) {
    const auto place = [&](Index listed, Pose& frame) {
        if (listed == noIndex)
            return noIndex;
        const Index body = model.listedBodies[listed];
        frame = model.bodies[body].frame * frame;
        return body;
    };
    const Joint joint{.kind = spec.kind,
                      .bodyA = place(resolved.bodyA, resolved.frames.a),
                      .bodyB = place(resolved.bodyB, resolved.frames.b),
                      .motorAxis = motorAxisOf(spec),
                      .collide = spec.collide.value_or(spec.kind == JointKind::Spring)};
    return {joint, {spec.name, std::move(resolved.problem), rank, resolved.frames}};
}

} // namespace

void compileJoints(const Level& level, const JointEnds& ends, Model& model) {
    std::vector<CompiledJoint> compiled;
    compiled.reserve(level.joints.size());
    for (const JointSpec& spec : level.joints)
        compiled.push_back(compileJoint(spec, countOf(compiled), ends.resolve(spec), model));
    std::ranges::sort(compiled, {}, [](const CompiledJoint& one) {
        return std::tuple(firstBodyOf(one.joint), lastBodyOf(one.joint), std::string_view(one.design.name));
    });

    model.listedJoints.resize(compiled.size());
    for (auto& [joint, design] : compiled) {
        model.listedJoints[design.rank] = countOf(model.joints);
        model.initialSettings.joints.push_back(settingsOf(level.joints[design.rank]));
        model.joints.push_back(joint);
        model.jointDesigns.push_back(std::move(design));
    }
}

} // namespace ferretsim
