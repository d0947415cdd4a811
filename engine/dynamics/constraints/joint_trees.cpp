#include "dynamics/constraints/joint_trees.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// kg; see Articulations::faintestMass. Zero for a body that can be in no tree. A rotor on the one axis that
/// the body has of its own keeps that pivot from vanishing, however light the body is.
double faintMassOf(const Body& body, const Vec3& offset, double rotor) {
    if (body.soft != noIndex || smallest(body.response.inverseMass) == 0 ||
        smallest(body.response.freeRotation) == 0)
        return 0;
    return max(smallest(body.inertia), rotor) / (lengthSquared(offset) + largest(body.inertia) / body.mass);
}

/// The lesser of those of `leaf`, which would hang by `link`, and of its tree's `root`.
double faintMassOnJoining(const Island& island, const NodeSet& nodes, const JointLink& link, Index leaf,
                          Index root) {
    const auto faintMassAt = [&](Index node, double rotor) {
        return faintMassOf(island.model->bodies[island.bodies[node]],
                           nodes[node].pose.position - nodes[root].pose.position, rotor);
    };
    const double rotor = link.locks.count == 5 ? link.setup.armature : 0;
    return min(faintMassAt(leaf, rotor), faintMassAt(root, root == leaf ? rotor : 0));
}

} // namespace

void JointTrees::find(const Island& island, std::span<JointLink> links, NodeSet& nodes,
                      Articulations& trees) {
    const Index ground = nodes.dynamicCount();
    edges_.clear();
    edgeLinks_.clear();
    for (Index index = 0; index < countOf(links); ++index) {
        if (const JointLink& link = links[index]; link.locks.count > 0) {
            edges_.push_back({std::min(link.nodeA, ground), std::min(link.nodeB, ground)});
            edgeLinks_.push_back(index);
        }
    }
    const std::span<const Peeling::Peeled> peeled = peeling_.peel(ground, edges_);
    const double leastMass = massOf(island) * solverSettings.newton.faintestShare;
    roots_.assign(ground + 1, noIndex);
    hooks_.clear();
    for (std::size_t left = peeled.size(); left-- > 0;) {
        const auto [edge, leaf, stem] = peeled[left];
        const JointLink& link = links[edgeLinks_[edge]];
        const Index root = stem == ground ? leaf : roots_[stem] == noIndex ? stem : roots_[stem];
        const double faintest = faintMassOnJoining(island, nodes, link, leaf, root);
        if (faintest < leastMass || link.mayBreak() || 6 - link.locks.count > TreeJoint::mostAxes)
            continue;
        roots_[leaf] = root;
        nodes[leaf].inTree = nodes[root].inTree = true;
        trees.faintestMass = min(trees.faintestMass, faintest);
        Hook& hook = hooks_.emplace_back();
        hook.link = edgeLinks_[edge];
        hook.root = root;
        hook.sign = leaf == link.nodeA ? 1 : -1;
        for (int coordinate = 0; coordinate < 6; ++coordinate)
            if (link.locks.mask[coordinate] == 0)
                hook.coordinates[hook.axisCount++] = coordinate;
        trees.joints.push_back(
            {.node = leaf, .parent = stem == ground ? noIndex : stem, .axisCount = hook.axisCount});
    }
    std::ranges::reverse(hooks_);
    std::ranges::reverse(trees.joints);
    for (Index index = 0; index < countOf(hooks_); ++index)
        links[hooks_[index].link].treeJoint = index;
}

// Turning at ω about a point p moves the origin at p×ω.
void JointTrees::place(std::span<const JointLink> links, NodeSet& nodes, Articulations& trees) {
    for (Index index = 0; index < countOf(trees.joints); ++index) {
        Hook& hook = hooks_[index];
        TreeJoint& joint = trees.joints[index];
        const JointLink& link = links[hook.link];
        Node& node = nodes[joint.node];
        node.offset = node.pose.position - nodes[hook.root].pose.position;
        hook.anchor = node.offset + (hook.sign > 0 ? link.arms.a : link.arms.b);
        for (int i = 0; i < hook.axisCount; ++i) {
            const Vec3 axis = link.axes[hook.coordinates[i] % 3] * hook.sign;
            joint.axes[i] =
                hook.coordinates[i] < 3 ? Spatial::of(axis, {}) : Spatial::of(cross(hook.anchor, axis), axis);
        }
    }
}

Spatial JointTrees::jacobianOf(const JointLink& link, const JointFreedom& freedom) const {
    const Hook& hook = hooks_[link.treeJoint];
    const auto along = [&](int i) {
        const int axis = hook.coordinates[i] - (freedom.row.kind.isAngular() ? 3 : 0);
        return i < hook.axisCount && axis >= 0 && axis < 3 ? dot(freedom.direction, link.axes[axis]) : 0;
    };
    return Spatial::of({along(0), along(1), along(2)}, {});
}

void JointTrees::giveErrors(std::span<const JointLink> links, Articulations& trees) const {
    trees.widestError = 0;
    for (Index index = 0; index < countOf(trees.joints); ++index) {
        const Hook& hook = hooks_[index];
        const JointLink& link = links[hook.link];
        const Twist<double> error = link.inWorld(link.locks.error * hook.sign);
        trees.joints[index].error =
            Spatial::of(error.linear + cross(hook.anchor, error.angular), error.angular);
        trees.widestError = max(trees.widestError, largestMagnitude(link.locks.error));
    }
}

// The solver leaves errors that are negligible.
void JointTrees::takeImpulses(std::span<JointLink> links, Articulations& trees) const {
    for (Index index = 0; index < countOf(trees.joints); ++index) {
        const Hook& hook = hooks_[index];
        JointLink& link = links[hook.link];
        const Spatial added = std::exchange(trees.joints[index].impulse, Spatial{}) * hook.sign;
        link.locks.impulse +=
            link.alongLocks({added.linear(), added.angular() - cross(hook.anchor, added.linear())});
        if (trees.widestError == 0)
            link.locks.error = Spatial{};
    }
}

} // namespace ferretsim
