#include "model/compile_joints.hpp"

#include "model/compile_regions.hpp"

#include <algorithm>
#include <tuple>

namespace ferretsim {
namespace {

struct CompiledJoint {
    Joint joint;
    JointDesign design;
    std::array<SoftRegion*, 2> clamped{}; ///< the regions that it makes rigid, or null
};

CompiledJoint compileJoint(const JointSpec& spec, Index rank, ResolvedJoint resolved, Model& model) {
    const auto regionOf = [&](Index listed, const std::optional<HeldParticles>& held) -> SoftRegion* {
        return held ? &regionHolding(held->numbers,
                                     model.softBodies[model.bodies[model.listedBodies[listed]].soft])
                    : nullptr;
    };
    const auto place = [&](Index listed, const std::optional<HeldParticles>& held, Pose& frame) {
        if (listed == noIndex)
            return noIndex;
        if (held) {
            frame.position = frame.position - held->centre;
            return regionOf(listed, held)->proxy;
        }
        const Index body = model.listedBodies[listed];
        frame = model.bodies[body].frame * frame;
        return body;
    };
    const Joint joint{.kind = spec.kind,
                      .bodyA = place(resolved.bodyA, resolved.heldA, resolved.frames.a),
                      .bodyB = place(resolved.bodyB, resolved.heldB, resolved.frames.b),
                      .motorAxis = motorAxisOf(spec),
                      .collide = spec.collide.value_or(spec.kind == JointKind::Spring)};
    const auto clamps = [&](const Boxed<RegionSpec>& region) {
        return spec.kind == JointKind::Fixed && region && region->kind == RegionKind::Box;
    };
    return {joint,
            {spec.name, std::move(resolved.problem), rank, resolved.frames},
            {clamps(spec.regionSelf) ? regionOf(resolved.bodyA, resolved.heldA) : nullptr,
             clamps(spec.regionOther) ? regionOf(resolved.bodyB, resolved.heldB) : nullptr}};
}

void compileGears(const Level& level, Model& model) {
    if (std::ranges::none_of(level.joints,
                             [](const JointSpec& joint) { return static_cast<bool>(joint.follows); }))
        return;
    std::unordered_map<std::string_view, Index> named;
    for (Index joint = 0; joint < countOf(model.joints); ++joint)
        named.emplace(model.jointDesigns[joint].name, joint);
    for (Index joint = 0; joint < countOf(model.joints); ++joint) {
        if (const Boxed<FollowsSpec>& follows = level.joints[model.jointDesigns[joint].rank].follows) {
            const Index leader = named.at(follows->joint);
            model.gears.push_back({joint, leader, follows->ratio, follows->offset});
            model.joints[joint].isGeared = model.joints[leader].isGeared = true;
        }
    }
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
    for (auto& [joint, design, clamped] : compiled) {
        for (SoftRegion* region : clamped)
            if (region != nullptr)
                region->clamps.push_back(countOf(model.joints));
        model.listedJoints[design.rank] = countOf(model.joints);
        model.initialSettings.joints.push_back(settingsOf(level.joints[design.rank]));
        model.joints.push_back(joint);
        model.jointDesigns.push_back(std::move(design));
    }
    compileGears(level, model);
    model.firstJoints.clear();
    for (Index body = 0, joint = 0; !model.joints.empty() && body <= countOf(model.bodies); ++body) {
        while (joint < countOf(model.joints) && firstBodyOf(model.joints[joint]) < body)
            ++joint;
        model.firstJoints.push_back(joint);
    }
}

} // namespace ferretsim
