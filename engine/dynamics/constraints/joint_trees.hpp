#pragma once

#include "dynamics/constraints/joint_link.hpp"
#include "support/peeling.hpp"

namespace ferretsim {

/// Finds which of an island's joints make trees (see rows/articulation.hpp), and translates between their
/// locks and the trees' coordinates. A joint is left out if it is part of a loop, since those share their
/// load by giving a little; if it may break; or if a body of it has a locked axis, is soft, or is too faint.
class JointTrees {
public:
    void find(const Island& island, std::span<JointLink> links, NodeSet& nodes, Articulations& trees);

    /// Brings the nodes' offsets and the joints' axes up to the poses.
    void place(std::span<const JointLink> links, NodeSet& nodes, Articulations& trees);

    /// Of a row of the joint, on the joint's own node.
    [[nodiscard]] Spatial jacobianOf(const JointLink& link, const JointFreedom& freedom) const;

    /// Before a solve, hands over the locks' errors. After it, takes their impulses.
    void giveErrors(std::span<const JointLink> links, Articulations& trees) const;
    void takeImpulses(std::span<JointLink> links, Articulations& trees) const;

private:
    /// For each of the trees' joints.
    struct Hook {
        Index link = 0;
        Index root = 0;                                     ///< the node whose centre of mass is the origin
        double sign = 0;                                    ///< 1 if the end that hangs is a, and −1 if b
        std::array<int, TreeJoint::mostAxes> coordinates{}; ///< those that are free
        int axisCount = 0;
        Vec3 anchor; ///< from the origin
    };

    Peeling peeling_;
    std::vector<Peeling::Edge> edges_;
    std::vector<Index> edgeLinks_;
    std::vector<Index> roots_;
    std::vector<Hook> hooks_;
};

} // namespace ferretsim
