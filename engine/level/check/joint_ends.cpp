#include "level/check/joint_ends.hpp"

#include "support/text.hpp"

namespace ferretsim {
namespace {

/// A rotation that takes x to this unit vector.
Quat turnFromX(const Vec3& axis) {
    // The shortest turn is ill-conditioned near −x, so that half of the sphere starts with half a turn.
    if (axis.x < 0)
        return normalized(Quat{0, axis.z, -axis.y, 1 - axis.x}) * Quat{0, 1, 0, 0};
    return normalized(Quat{0, -axis.z, axis.y, 1 + axis.x});
}

JointFrames framesOf(const JointSpec& joint, const JointEnd& self, const JointEnd& other) {
    const Quat axes = joint.kind == JointKind::Generic ? Quat{} : turnFromX(unitVector(joint.axis));
    const bool anchorFollows = !joint.anchorOther && !other.isMarker && joint.kind != JointKind::Spring;
    const bool axesFollow = !self.isMarker || !other.isMarker;
    return {.a = self.entity * Pose{joint.anchorSelf, axes},
            .b = other.entity * Pose{joint.anchorOther.value_or(Vec3{}), axes},
            .anchorFollows = anchorFollows,
            .axesFollow = axesFollow,
            .startTravel = joint.kind == JointKind::Prismatic && anchorFollows ? joint.startPosition : 0,
            .startTwist = joint.kind == JointKind::Hinge && axesFollow ? joint.startPosition : 0};
}

ResolvedJoint unbuildable(const char* key, std::string problem) {
    return {.frames = {}, .problem = std::move(problem), .problemKey = key};
}

} // namespace

JointEnds::JointEnds(const Level& level, const BodyNames& bodies, const std::vector<MarkerMount>& mounts)
    : level_(level), bodies_(bodies), mounts_(mounts) {
    for (Index marker = 0; marker < countOf(level.markers); ++marker)
        markers_.emplace(level.markers[marker].name, marker);
}

JointEnd JointEnds::find(const std::string& name) const {
    JointEnd end;
    if (name.empty())
        return end;
    if (const auto marker = markers_.find(name); marker != markers_.end()) {
        end.body = mounts_[marker->second].body;
        end.entity = mounts_[marker->second].pose;
        end.isMarker = true;
        if (end.body == noIndex)
            end.problem = "the marker " + inQuotes(name) + " has no body above it";
    } else if (const Index soft = bodies_.findSoft(name); soft != noIndex) {
        end.body = soft;
    } else {
        const std::vector<BodyRange> found = bodies_.find(name);
        end.problem = explainNotOneBody(level_, name, found);
        if (end.problem.empty())
            end.body = found.front().first;
    }
    return end;
}

bool JointEnds::narrow(JointEnd& end, const Boxed<RegionSpec>& region) const {
    if (const SoftBodySpec* soft = bodies_.softOf(end.body); soft != nullptr && region)
        end.held = particlesIn(*region, *soft);
    // A marker is a place that was chosen, so it stays there.
    if (end.held && !end.isMarker)
        end.entity.position = end.held->centre;
    return !end.held || !end.held->numbers.empty();
}

ResolvedJoint JointEnds::resolve(const JointSpec& joint) const {
    JointEnd self = find(joint.entityId);
    JointEnd other = find(joint.connectedEntityId);
    if (!self.problem.empty())
        return unbuildable("entityId", self.problem);
    if (!other.problem.empty())
        return unbuildable("connectedEntityId", other.problem);
    if (self.body == other.body)
        return unbuildable("connectedEntityId", "both ends, " + inQuotes(joint.entityId) + " and " +
                                                    inQuotes(joint.connectedEntityId) + ", are on the body " +
                                                    inQuotes(bodies_.nameOf(self.body)));
    const auto empty = [&](const JointEnd& end) {
        return "the region holds no particle of " + inQuotes(bodies_.nameOf(end.body));
    };
    if (!narrow(self, joint.regionSelf))
        return unbuildable("regionSelf", empty(self));
    if (!narrow(other, joint.regionOther))
        return unbuildable("regionOther", empty(other));
    return {self.body, other.body,           framesOf(joint, self, other), "",
            "",        std::move(self.held), std::move(other.held)};
}

std::string JointEnds::hintFor(const std::string& name) const {
    if (markers_.contains(name) || !bodies_.find(name).empty() || bodies_.findSoft(name) != noIndex)
        return "";
    if (equalIgnoringCase(name, "world"))
        return R"(; for the world, leave "connectedEntityId" out)";
    return entityHint(level_, name);
}

} // namespace ferretsim
