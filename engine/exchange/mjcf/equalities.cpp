#include "exchange/mjcf/equalities.hpp"

#include "exchange/mjcf/tidy.hpp"
#include "support/disjoint_sets.hpp"

#include <algorithm>

namespace ferretsim::mjcf {
namespace {

bool startsActive(const Source& source, const Element& element) {
    bool isActive = source.classes.of(element).equalityIsActive;
    element.read("active", isActive);
    return isActive;
}

/// Makes a joint the one of its train that follows none, by turning round the gears that lead from it.
void makeLeader(Index joint, std::vector<JointPlan>& plans, const Element& element) {
    Index leader = noIndex;
    double ratio = 1;
    double offset = 0;
    while (joint != noIndex) {
        element.spend(1);
        JointPlan& plan = plans[joint];
        const double nextRatio = 1 / plan.ratio;
        offset = -std::exchange(plan.offset, offset) * nextRatio;
        plan.ratio = std::exchange(ratio, nextRatio);
        const Index next = std::exchange(plan.leader, leader);
        leader = std::exchange(joint, next);
    }
}

// MJCF's polynomial is in how far each joint is from its ref.
void planGear(const Tree& tree, const Element& element, const Referrer& copy, std::vector<JointPlan>& plans,
              DisjointSets& trains) {
    for (const Index joint : copy.targets)
        if (joint != noIndex && tree.joints[joint].attributes.type < JointType::Slide)
            element.refuse("only a hinge or a slide can be in an equality");
    const auto [follower, leader] = copy.targets;
    std::array<double, 5> terms{0, 1};
    element.read("polycoef", terms, 1);
    const double start = tree.joints[follower].attributes.reference + terms[0];
    if (leader != noIndex && (terms[2] != 0 || terms[3] != 0 || terms[4] != 0))
        element.warn("only the constant and the linear term of polycoef are carried over");
    if (leader == noIndex || terms[1] == 0) {
        plans[follower].range = {start, start};
    } else if (trains.join(follower, leader)) {
        makeLeader(follower, plans, element);
        plans[follower].leader = leader;
        plans[follower].ratio = terms[1];
        plans[follower].offset = start - terms[1] * tree.joints[leader].attributes.reference;
    } else {
        element.warn("other equalities tie these joints to each other already, so this one is left out");
    }
}

struct LoopEnd {
    Index link = 0;
    Pose pose; ///< in the source's world
};

/// The two frames that are to be held together.
std::array<LoopEnd, 2> endsOfLoop(const Tree& tree, const Links& links, const Element& element,
                                  const Referrer& copy) {
    if (element.has("site1")) {
        const auto end = [&](Index index) {
            const TreeSite& site = tree.sites[index];
            return LoopEnd{links.ofBody[site.body], tree.bodies[site.body].pose * site.pose};
        };
        return {end(copy.targets[0]), end(copy.targets[1])};
    }
    const Index first = copy.targets[0];
    const Index second = copy.targets[1] == noIndex ? 0 : copy.targets[1];
    Pose anchor;
    element.read("anchor", anchor.position);
    const Pose met = tree.bodies[element.tag() == "connect" ? first : second].pose * anchor;
    std::array<LoopEnd, 2> ends{{{links.ofBody[first], met}, {links.ofBody[second], met}}};
    std::array<double, 7> given{};
    element.read("relpose", given, 7);
    const std::span<const double, 4> turn = std::span(given).last<4>();
    if (std::ranges::any_of(turn, [](double value) { return value != 0; }))
        ends[0].pose =
            tree.bodies[first].pose * Pose{{given[0], given[1], given[2]}, quaternionOf(turn, element)};
    return ends;
}

Written loopJoint(const Tree& tree, const Links& links, Bodies& bodies, const Element& element,
                  const std::string& name, std::array<LoopEnd, 2> ends) {
    if (!links.all[ends[0].link].isDynamic())
        std::swap(ends[0], ends[1]);
    const auto& [self, other] = ends;
    double torqueScale = 1;
    element.read("torquescale", torqueScale);
    const bool isWeld = element.tag() == "weld" && torqueScale != 0;
    const Pose gap = tidy(inverse(self.pose) * other.pose);
    const Place place = element.place();
    if (isWeld && gap.rotation.vector() != Vec3{}) {
        // Only between markers does a joint turn its bodies from how they start.
        const std::string first = bodies.addMarker(name + "_self", self.link, self.pose, place);
        const std::string second = bodies.addMarker(name + "_other", other.link, other.pose, place);
        // About this axis the gap is a pure twist, which a joint can close from any angle.
        return jointBetween(name, "Fixed", first, second, place)
            .set("axis", tidy(normalized(gap.rotation.vector())));
    }
    const auto anchorOf = [&](const LoopEnd& end) {
        const Link& link = links.all[end.link];
        return tidy(link.mobility == Mobility::Static
                        ? yUpFromZUp(end.pose.position)
                        : inverse(tree.bodies[link.body].pose) * end.pose.position);
    };
    Written joint = jointBetween(name, isWeld ? "Fixed" : "Ball", bodies.nameOfLink(self.link),
                                 bodies.nameOfLink(other.link), place);
    if (anchorOf(self) != Vec3{})
        joint.set("anchorSelf", anchorOf(self));
    if (gap.position != Vec3{})
        joint.set("anchorOther", anchorOf(other));
    return joint;
}

std::vector<Referrer> copiesOfLoop(const Tree& tree, const Source& source, const Element& element) {
    if (!element.has("site1"))
        return tree.referrers(source, element, tree.bodyNames, "body1", "body2");
    static_cast<void>(element.required("site2"));
    return tree.referrers(source, element, tree.siteNames, "site1", "site2");
}

} // namespace

void planGears(const Tree& tree, JointPlans& plans) {
    DisjointSets trains;
    trains.reset(countOf(tree.joints));
    for (const Source* source : tree.source.family()) {
        for (const Element& element : source->entries("equality")) {
            if (element.tag() == "connect" || element.tag() == "weld" || !startsActive(*source, element))
                continue;
            if (element.tag() != "joint") {
                element.warn("this kind of equality is not carried over");
                continue;
            }
            for (const Referrer& copy : tree.referrers(*source, element, tree.jointNames, "joint1", "joint2"))
                planGear(tree, element, copy, plans.all, trains);
        }
    }
}

void addLoopJoints(const Tree& tree, const Links& links, JointPlans& plans, Bodies& bodies, Written& joints) {
    for (const Source* source : tree.source.family()) {
        for (const Element& element : source->entries("equality")) {
            if (element.tag() != "connect" && element.tag() != "weld")
                continue;
            for (const Referrer& copy : copiesOfLoop(tree, *source, element)) {
                const std::array<LoopEnd, 2> ends = endsOfLoop(tree, links, element, copy);
                if (ends[0].link == ends[1].link ||
                    (!links.all[ends[0].link].isDynamic() && !links.all[ends[1].link].isDynamic()))
                    continue;
                const std::string name = plans.names.claim(nameInLevel(
                    copy.affixes->around(element.has("name") ? element.text("name") : element.tag())));
                Written joint = loopJoint(tree, links, bodies, element, name, ends);
                joint.set("collide", true);
                if (!startsActive(*source, element))
                    joint.set("enabled", false);
                joints.add(std::move(joint));
            }
        }
    }
}

} // namespace ferretsim::mjcf
