#include "dynamics/constraints/gimbals.hpp"

namespace ferretsim {
namespace {

/// How many times less inertia than the heaviest a body must have, for looking past it to be worth the time.
constexpr double gimbalRatio = 1e4;
constexpr int mostGimbals = 5; ///< in a row: six joints give all the freedom there is

Index otherEnd(const JointLink& link, Index node) {
    return link.nodeA == node ? link.nodeB : link.nodeA;
}

} // namespace

void Gimbals::find(std::span<const JointLink> links, const NodeSet& nodes) {
    held_.clear();
    heldSeconds_ = 0;
    joints_.assign(nodes.dynamicCount(), {});
    for (Index index = 0; index < countOf(links); ++index)
        for (const Index node : {links[index].nodeA, links[index].nodeB})
            if (nodes.isDynamic(node))
                joints_[node].links.at(joints_[node].count++ % 2) = index;
    const auto lightness = [&](Index node) { return largest(nodes[node].response->inverseInertia); };
    heaviest_ = 0;
    for (Index node = 1; node < nodes.dynamicCount(); ++node)
        heaviest_ = lightness(node) < lightness(heaviest_) ? node : heaviest_;
    for (Index node = 0; node < nodes.dynamicCount(); ++node)
        joints_[node].isGimbal =
            joints_[node].count == 2 && lightness(node) > lightness(heaviest_) * gimbalRatio;

    for (Index node = 0; node < nodes.dynamicCount(); ++node) {
        if (!isGimbal(node) || !nodes[node].inTree)
            continue;
        const JointLink* link = &links[joints_[node].links[0]];
        Index carrier = otherEnd(*link, node);
        for (int hops = 1; hops < mostGimbals && isGimbal(carrier); ++hops) {
            link = &beyond(links, *link, carrier);
            carrier = otherEnd(*link, carrier);
        }
        if (!isGimbal(carrier))
            held_.push_back({node, carrier});
    }
}

const JointLink& Gimbals::beyond(std::span<const JointLink> links, const JointLink& link, Index node) const {
    const auto [first, second] = joints_[node].links;
    return links[&links[first] == &link ? second : first];
}

// About the axes that its other joint locks, a gimbal turns only with what lies beyond.
double Gimbals::turningMobility(std::span<const JointLink> links, const JointLink& from, Index node,
                                const Vec3& direction, const NodeSet& nodes) const {
    double least = dot(direction, nodes[node].mass.angular * direction);
    double slack = 0;
    const JointLink* link = &from;
    for (int hops = 0; hops < mostGimbals && isGimbal(node); ++hops) {
        link = &beyond(links, *link, node);
        for (int axis = 0; axis < 3; ++axis)
            if (const Vec3& free = link->axes[axis]; link->locks.mask[3 + axis] == 0)
                slack += square(dot(direction, free)) *
                         withRotor(dot(free, nodes[node].mass.angular * free), *link);
        node = otherEnd(*link, node);
        least = min(least, slack + dot(direction, nodes[node].mass.angular * direction));
    }
    return least;
}

void Gimbals::holdBack(NodeSet& nodes) {
    for (Held& held : held_) {
        Node& node = nodes[held.node];
        const Twist<double> carried = nodes.isDynamic(held.carrier)
                                          ? nodes[held.carrier].reaction
                                          : Twist<double>{-node.load.acceleration, {}};
        held.acceleration = std::exchange(node.reaction, carried) - carried;
    }
}

double Gimbals::release(Problem& problem, const NodeSet& nodes) {
    const double seconds = std::exchange(heldSeconds_, 0);
    double fastest = 0;
    for (const Held& held : std::span(held_).first(seconds > 0 ? held_.size() : 0)) {
        const Vec3& offset = nodes[held.node].offset;
        const auto [linear, angular] = held.acceleration * seconds;
        const Spatial impulse =
            Spatial::of(linear - cross(angular, offset), angular) * problem.trees.nodes[held.node].inertia;
        problem.imbalances[held.node] += impulse;
        const Twist<double> change =
            nodes[nodes.isDynamic(held.carrier) ? held.carrier : heaviest_].mass *
            Wrench<double>{impulse.linear(), impulse.angular() - cross(offset, impulse.linear())};
        fastest = max(fastest, largestMagnitude(Spatial::of(change.linear, change.angular)));
    }
    return fastest;
}

} // namespace ferretsim
