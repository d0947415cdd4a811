#include "level/check/check.hpp"
#include "level/check/joint_ends.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ferretsim {
namespace {

/// m; what positions typed to a few digits can cause.
constexpr double harmlessGap = 5e-4;

void checkJointKeys(const JointSpec& joint, const ObjectCheck& check) {
    if (joint.axis == Vec3{})
        check.error("axis", "expected a direction, found [0, 0, 0]");
    // A kind that was refused has become Fixed, and would make every other key look wrong.
    if (joint.kind == JointKind::Fixed && check.mayHaveFailed("jointType"))
        return;
    for (JointFault& fault : faultsOf(joint))
        check.error(fault.key, std::move(fault.message));
    if (joint.kind == JointKind::Spring && joint.connectedEntityId.empty() && !joint.anchorOther &&
        !check.mayHaveFailed("anchorOther") && !check.mayHaveFailed("connectedEntityId"))
        check.error(
            "", R"(a Spring that is tied to the world needs "anchorOther", the point that it hangs from)");
    if (joint.kind == JointKind::Generic && joint.axis != JointSpec{}.axis)
        check.warning("axis",
                      R"(this has no effect on a Generic joint, whose "axes" are those of "entityId")");
    if (joint.kind == JointKind::Fixed && max(joint.stiffness, joint.damping) > 0)
        check.warning(joint.stiffness > 0 ? "stiffness" : "damping",
                      "this has no effect on a Fixed joint, which has no free axis");
}

void checkRegionKeys(const RegionSpec& region, const ObjectCheck& check) {
    if (!region.kind && check.mayHaveFailed("kind"))
        return;
    // An editor saves the keys of every kind, mostly as zeros. Without a kind they are surely a mistake.
    const auto onlyFor = [&](RegionKind kind, const std::string& word, const char* key,
                             const std::optional<Vec3>& value) {
        const std::string needs = inQuotes(key) + R"( needs "kind": )" + inQuotes(word);
        if (region.kind == kind && !value && !check.mayHaveFailed(key))
            check.error("", "a " + word + " region needs " + inQuotes(key));
        else if (!region.kind && value)
            check.error(key, needs);
        else if (region.kind != kind && value && *value != Vec3{})
            check.warning(key, "this has no effect; " + needs);
    };
    onlyFor(RegionKind::Box, "Box", "min", region.min);
    onlyFor(RegionKind::Box, "Box", "max", region.max);
    onlyFor(RegionKind::Nearest, "Nearest", "point", region.point);
    if (region.kind == RegionKind::Box && region.min && region.max && largest(*region.min - *region.max) > 0)
        check.error("min", R"(expected it to be no higher than "max" along each axis)");
}

void checkRegion(const char* key, const Boxed<RegionSpec>& region, const JointEnd& end,
                 const BodyNames& bodies, const ObjectCheck& check) {
    if (!region)
        return;
    const std::string path = check.path();
    checkRegionKeys(*region, check.inner(region->source, path, key));
    if (region->kind.value_or(RegionKind::Whole) != RegionKind::Whole && end.problem.empty() &&
        bodies.softOf(end.body) == nullptr)
        check.error(key, "only a soft body has regions, and this end is " +
                             (end.body == noIndex ? "the world"
                                                  : "the rigid body " + inQuotes(bodies.nameOf(end.body))));
}

/// How far the anchors start from where the joint allows them to be, in metres.
double startingGap(const JointSpec& joint, const ResolvedJoint& resolved, const BodyNames& bodies) {
    const Pose bodyA = bodies.poseOf(resolved.bodyA);
    const Pose bodyB = resolved.bodyB == noIndex ? Pose{} : bodies.poseOf(resolved.bodyB);
    const Pose frameB = bodyB * resolved.frames.builtB(bodyA, bodyB);
    Vec3 offset = inverse(frameB) * (bodyA * resolved.frames.a.position);
    const JointSettings settings = settingsOf(joint);
    const auto excess = [](double value, const Travel& travel) {
        return max(max(travel.low - value, value - travel.high), 0.0);
    };
    if (joint.kind == JointKind::Spring)
        return excess(length(offset), settings.limits);
    if (joint.kind == JointKind::Prismatic)
        offset.x = excess(offset.x, settings.limits);
    for (int axis = 0; joint.kind == JointKind::Generic && axis < 3; ++axis)
        offset[axis] = excess(offset[axis], settings.axes[axis]);
    return length(offset);
}

void warnOfGap(const JointSpec& joint, const ResolvedJoint& resolved, const BodyNames& bodies,
               const ObjectCheck& check) {
    const auto isEnabled = [&](Index body) { return body == noIndex || bodies.startsEnabled(body); };
    if (!joint.enabled || !isEnabled(resolved.bodyA) || !isEnabled(resolved.bodyB))
        return;
    const double gap = startingGap(joint, resolved, bodies);
    if (gap <= harmlessGap)
        return;
    if (joint.limits && (joint.kind == JointKind::Spring || joint.kind == JointKind::Prismatic))
        check.warning(
            "limits",
            fmt::format("the anchors start {:.3g} m from where the joint allows, and will be drawn there",
                        gap));
    else
        check.warning("anchorOther",
                      fmt::format("the anchors start {:.3g} m apart, and will be drawn together", gap));
}

void warnOfIdleStart(const JointSpec& joint, const JointFrames& frames, const ObjectCheck& check) {
    if (joint.startPosition == 0)
        return;
    if (joint.kind == JointKind::Hinge && !frames.axesFollow)
        check.warning("startPosition", "this has no effect between two markers, whose axes give the angle");
    if (joint.kind == JointKind::Prismatic && !frames.anchorFollows)
        check.warning(
            "startPosition",
            R"(this has no effect with "anchorOther" or a marker, since the anchors give the position)");
}

using NamedJoints = std::unordered_map<std::string_view, const JointSpec*>;
using JointVisitors = std::unordered_map<const JointSpec*, const JointSpec*>;

/// Each joint is passed once, by the first follower that leads to it.
void checkTrainEnds(const JointSpec& joint, const NamedJoints& named, JointVisitors& firstVisitor,
                    const ObjectCheck& check) {
    if (firstVisitor.contains(&joint))
        return;
    const JointSpec* at = &joint;
    while (at != nullptr && firstVisitor.emplace(at, &joint).second)
        at = at->follows && named.contains(at->follows->joint) ? named.at(at->follows->joint) : nullptr;
    if (at != nullptr && firstVisitor.at(at) == &joint)
        check.error("follows.joint",
                    inQuotes(at->name) + " ends up following itself; one joint of a train must follow none");
}

void checkGears(const Level& level, const JointEnds& ends, const BodyNames& bodies,
                Diagnostics& diagnostics) {
    NamedJoints named;
    for (const JointSpec& joint : level.joints)
        named.emplace(joint.name, &joint);
    const auto canMove = [&](const JointSpec& joint) {
        return std::ranges::any_of(
            std::array{&joint.entityId, &joint.connectedEntityId}, [&](const std::string* name) {
                const JointEnd end = ends.find(*name);
                return !end.problem.empty() || (end.body != noIndex && bodies.isDynamic(end.body));
            });
    };
    JointVisitors firstVisitor;
    for (const JointSpec& joint : level.joints) {
        if (!joint.follows || joint.follows->joint.empty())
            continue;
        const ObjectCheck check(level, diagnostics, joint.source, "joints", joint.name);
        const auto leader = named.find(joint.follows->joint);
        if (leader == named.end()) {
            NearMiss nearMiss(joint.follows->joint);
            for (const JointSpec& other :
                 std::span(level.joints).first(check.showsErrors() ? level.joints.size() : 0))
                nearMiss.offer(other.name);
            check.error("follows.joint",
                        "no joint is named " + inQuotes(joint.follows->joint) + nearMiss.hint());
            continue;
        }
        if (leader->second->kind == JointKind::Fixed)
            check.error("follows.joint",
                        inQuotes(leader->first) + " is a Fixed joint, which has no position to follow");
        else if (!canMove(joint) || !canMove(*leader->second))
            check.error("follows.joint",
                        "a gear passes forces both ways, so each of its joints needs a dynamic body");
        checkTrainEnds(joint, named, firstVisitor, check);
    }
}

} // namespace

void checkJoints(const Level& level, const BodyNames& bodies, const std::vector<MarkerMount>& mounts,
                 Diagnostics& diagnostics) {
    const JointEnds ends(level, bodies, mounts);
    NameClashes names("joint");
    for (const JointSpec& joint : level.joints) {
        const ObjectCheck check(level, diagnostics, joint.source, "joints", joint.name);
        names.note(joint.name, joint.source, check);
        checkJointKeys(joint, check);
        if (joint.entityId.empty() || joint.axis == Vec3{})
            continue;
        checkRegion("regionSelf", joint.regionSelf, ends.find(joint.entityId), bodies, check);
        checkRegion("regionOther", joint.regionOther, ends.find(joint.connectedEntityId), bodies, check);
        const ResolvedJoint resolved = ends.resolve(joint);
        if (resolved.problem.empty()) {
            if (diagnostics.errorCount() == 0) // or else the poses may be unusable
                warnOfGap(joint, resolved, bodies, check);
            warnOfIdleStart(joint, resolved.frames, check);
            continue;
        }
        const std::string_view key = resolved.problemKey;
        std::string message = "cannot be built: " + resolved.problem;
        const std::size_t reported = level.keepGoing ? diagnostics.warningCount() : diagnostics.errorCount();
        if (!key.starts_with("region") && reported < Diagnostics::mostKept)
            message += ends.hintFor(key == "entityId" ? joint.entityId : joint.connectedEntityId);
        if (level.keepGoing)
            check.warning(key, std::move(message));
        else
            check.error(key, std::move(message));
    }
    if (std::ranges::any_of(level.joints,
                            [](const JointSpec& joint) { return static_cast<bool>(joint.follows); }))
        checkGears(level, ends, bodies, diagnostics);
}

} // namespace ferretsim
