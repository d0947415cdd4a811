#pragma once

#include "dynamics/constraints/joint_link.hpp"

namespace ferretsim {

/// The bodies that lie between two joints and are far lighter than others of their island. Their own inertia
/// says nothing of how they move, so wherever the solver guesses, it looks past them.
class Gimbals {
public:
    /// The trees have been found.
    void find(std::span<const JointLink> links, const NodeSet& nodes);

    /// 1/(kg·m²); at most how readily that end of a joint turns that way.
    [[nodiscard]] double turningMobility(std::span<const JointLink> links, const JointLink& from, Index node,
                                         const Vec3& direction, const NodeSet& nodes) const;

    /// Stored forces that are slightly out of balance would set a gimbal spinning. This gives each one in a
    /// tree the reaction of the body that carries it, and holds back the rest.
    void holdBack(NodeSet& nodes);

    /// The coming solve starts from the stored forces over that long.
    void startFrom(double seconds) { heldSeconds_ = seconds; }

    /// Hands what was held back to the problem, as an imbalance. Returns the speed that it stands for.
    double release(Problem& problem, const NodeSet& nodes);

private:
    struct Joints {
        std::array<Index, 2> links{};
        Index count = 0;
        bool isGimbal = false;
    };

    struct Held {
        Index node = 0;
        Index carrier = 0; ///< the nearest node that is no gimbal
        Twist<double> acceleration{};
    };

    [[nodiscard]] bool isGimbal(Index node) const { return node < joints_.size() && joints_[node].isGimbal; }
    /// The gimbal's joint that is not `link`.
    [[nodiscard]] const JointLink& beyond(std::span<const JointLink> links, const JointLink& link,
                                          Index node) const;

    std::vector<Joints> joints_; ///< for each dynamic node
    std::vector<Held> held_;
    Index heaviest_ = 0;
    double heldSeconds_ = 0;
};

/// A rotor may be thousands of times as hard to turn as the link that it drives.
FERRETSIM_INLINE double withRotor(double mobility, const JointLink& link) {
    return mobility / (1 + mobility * link.setup.armature);
}

} // namespace ferretsim
