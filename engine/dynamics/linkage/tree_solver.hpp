// Finds the changes of velocity that take given errors out of a tree's locks, in time that is linear in its
// size.
//
// It is Featherstone's articulated-body algorithm. Each node is seen from the anchor by which it hangs. From
// the leaves to the root, its inertia I loses I·s·sᵀ·I / (sᵀ·I·s) for each axis s along which its joint is
// free, and what is left is added to its parent's. The velocities then follow from the root outwards.
#pragma once

#include "dynamics/linkage/linkage.hpp"
#include "dynamics/nodes/spatial_inertia.hpp"

#include <vector>

namespace ferretsim {

template <class L>
class TreeSolver {
public:
    /// The caller sets the first two before `factor`, and the error before `solve`.
    struct Joint {
        JointArms<L> arms;
        Matrix3<L> axes;
        Twist<L> error;    ///< of a against b, in world axes
        Wrench<L> impulse; ///< on a, about the anchor
    };

    std::vector<Joint> joints; ///< one for each branch

    void arrange(std::span<const Branch> branches, Index nodes) {
        branches_ = branches;
        world_ = nodes;
        root_ = branches.back().stem();
        joints.resize(branches.size());
        links_.resize(nodes + 1);
        links_[root_].arm = links_[world_].arm = {};
        links_[world_].change = {};
    }

    /// inertiaOf(node, arm) is that of its body about the point that is so far from its centre of mass.
    template <class InertiaOf>
    void factor(const InertiaOf& inertiaOf) {
        for (std::size_t i = 0; i < branches_.size(); ++i)
            links_[branches_[i].leaf()].arm = branches_[i].leafIsA ? joints[i].arms.a : joints[i].arms.b;
        for (Index node = 0; node < world_; ++node)
            links_[node].inertia = inertiaOf(node, links_[node].arm);
        for (std::size_t i = 0; i < branches_.size(); ++i) {
            const Branch& branch = branches_[i];
            Link& link = links_[branch.leaf()];
            Link& stem = links_[branch.stem()];
            release(link, branch.free, joints[i].axes);
            link.reach = (branch.leafIsA ? joints[i].arms.b : joints[i].arms.a) - stem.arm;
            if (branch.stem() != world_)
                stem.inertia += link.inertia.seenFrom(link.reach);
        }
        if (root_ != world_)
            release(links_[root_], {true, true, true, true, true, true},
                    {{1.0, 0.0, 0.0}, {0.0, 1.0, 0.0}, {0.0, 0.0, 1.0}});
    }

    void solve() {
        for (Link& link : links_)
            link.bias = {};
        for (std::size_t i = 0; i < branches_.size(); ++i) {
            Link& link = links_[branches_[i].leaf()];
            passAxes(link);
            link.change = joints[i].error * (branches_[i].leafIsA ? -1.0 : 1.0);
            link.bias += link.inertia * link.change;
            links_[branches_[i].stem()].bias +=
                {link.bias.linear, link.bias.angular + cross(link.reach, link.bias.linear)};
        }
        if (root_ != world_) {
            passAxes(links_[root_]);
            links_[root_].change = {};
            followAxes(links_[root_]);
        }
        for (std::size_t i = branches_.size(); i-- > 0;) {
            Link& link = links_[branches_[i].leaf()];
            const Twist<L>& stem = links_[branches_[i].stem()].change;
            const Twist<L> carried{stem.linear + cross(stem.angular, link.reach), stem.angular};
            joints[i].impulse = (link.inertia * carried + link.bias) * (branches_[i].leafIsA ? 1.0 : -1.0);
            link.change += carried;
            followAxes(link);
        }
    }

    /// Of a node's velocity, about its centre of mass.
    [[nodiscard]] FERRETSIM_INLINE Twist<L> changeOf(Index node) const {
        const Link& link = links_[node];
        return {link.change.linear + cross(link.arm, link.change.angular), link.change.angular};
    }

private:
    /// One along which a node is free.
    struct Axis {
        Vector3<L> direction;
        Wrench<L> answer; ///< I·s / (sᵀ·I·s)
        L mobility;       ///< 1 / (sᵀ·I·s)
        L push;           ///< the bias along it
        bool turns = false;
    };

    /// A node with all that hangs from it. A change of its velocity takes the impulse inertia·change + bias.
    struct Link {
        SpatialInertia<L> inertia;
        Wrench<L> bias;
        Twist<L> change;
        Vector3<L> arm;   ///< from its centre of mass to its anchor
        Vector3<L> reach; ///< from its parent's anchor to its own
        int axisCount = 0;
        std::array<Axis, 6> axes;
    };

    FERRETSIM_INLINE static L along(const Axis& axis, const Wrench<L>& wrench) {
        return dot(axis.direction, axis.turns ? wrench.angular : wrench.linear);
    }

    FERRETSIM_INLINE static void release(Link& link, const std::array<bool, 6>& free,
                                         const Matrix3<L>& axes) {
        link.axisCount = 0;
        for (int coordinate = 0; coordinate < 6; ++coordinate) {
            if (!free[coordinate])
                continue;
            Axis& axis = link.axes[link.axisCount++];
            axis.turns = coordinate >= 3;
            axis.direction = axes[coordinate % 3];
            const Wrench<L> needed =
                axis.turns ? link.inertia.forTurn(axis.direction) : link.inertia.forSlide(axis.direction);
            axis.mobility = 1.0 / along(axis, needed);
            axis.answer = needed * axis.mobility;
            link.inertia.subtractOuter(needed, axis.answer);
        }
    }

    FERRETSIM_INLINE static void passAxes(Link& link) {
        for (int i = 0; i < link.axisCount; ++i) {
            Axis& axis = link.axes[i];
            axis.push = along(axis, link.bias);
            link.bias = link.bias - axis.answer * axis.push;
        }
    }

    FERRETSIM_INLINE static void followAxes(Link& link) {
        for (int i = link.axisCount; i-- > 0;) {
            const Axis& axis = link.axes[i];
            const L rate = axis.push * axis.mobility + dot(axis.answer, link.change);
            (axis.turns ? link.change.angular : link.change.linear) -= axis.direction * rate;
        }
    }

    std::span<const Branch> branches_;
    Index world_ = 0;
    Index root_ = 0;
    std::vector<Link> links_;
};

} // namespace ferretsim
