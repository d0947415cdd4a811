// Trees of joints, whose locks are met exactly and need no rows.
//
// All the nodes of a tree have the same coordinates: the velocity of the body's point that is at the tree's
// origin, and the angular velocity, both in world axes. So a node's velocity is its parent's plus some amount
// along each of its joint's axes, and inertias add up with no transformation. Those amounts are the
// coordinates of a node of the joint's own, on which its limits and motors are rows.
#pragma once

#include "dynamics/rows/spatial.hpp"
#include "support/index.hpp"

#include <vector>

namespace ferretsim {

struct TreeJoint {
    static constexpr int mostAxes = 3;

    Index node = 0;
    Index parent = noIndex; ///< none if it does not give way
    int axisCount = 0;
    std::array<Spatial, mostAxes> axes{};
    /// The inertia of the joint's own node. It is a rotor's, and what springs and dampers amount to in a
    /// kick.
    std::array<Spatial, mostAxes> inertia{};
    Spatial error{};   ///< the node's velocity against its parent, that the locks are to take away
    Spatial impulse{}; ///< on the node: what solves have added
};

struct TreeNode {
    Block inertia{};
    double leastInertia =
        0; ///< kg or kg·m²: the least of its mass and its moments. Zero if it is in no tree.
};

struct Articulations {
    std::vector<TreeJoint> joints; ///< from the leaves to the roots
    std::vector<TreeNode> nodes;   ///< one for each body, unless there are no joints
    double widestError = 0;        ///< m/s or rad/s, of any lock, or that any imbalance stands for

    /// kg. A body far from the origin has its own moments as small differences of large numbers. This is the
    /// least moment over the squared distance, which rounding must not swamp.
    double faintestMass = infinity;

    [[nodiscard]] bool empty() const { return joints.empty(); }
    [[nodiscard]] bool has(Index node) const { return !empty() && nodes[node].leastInertia > 0; }
};

} // namespace ferretsim
