#pragma once

#include "dynamics/nodes/node.hpp"

namespace ferretsim {

/// An island's nodes: its own bodies, then one at rest that stands for all that is static, and then the
/// kinematic bodies that it touches or is joined to.
class NodeSet {
public:
    void load(const Island& island);
    /// Writes the island's own bodies to the state.
    void store() const;

    /// The node at rest for a static body, or for noIndex, which is the world.
    [[nodiscard]] Index nodeOf(Index body) const;
    [[nodiscard]] Index dynamicCount() const { return dynamicCount_; }
    [[nodiscard]] bool isDynamic(Index node) const { return node < dynamicCount(); }
    [[nodiscard]] bool isAtRest(Index node) const { return node == dynamicCount(); }
    /// m; the least inner radius of any of the island's shapes.
    [[nodiscard]] double leastSize() const { return leastSize_; }
    /// The largest angular speed of a body in the last drift, and of that times its size: rad/s and m/s.
    [[nodiscard]] double fastestSpin() const { return fastestSpin_; }
    [[nodiscard]] double fastestTurning() const { return fastestTurning_; }

    Node& operator[](Index node) { return nodes_[node]; }
    const Node& operator[](Index node) const { return nodes_[node]; }
    [[nodiscard]] std::span<Node> dynamic() { return std::span(nodes_).first(dynamicCount()); }
    [[nodiscard]] std::span<const Node> dynamic() const { return std::span(nodes_).first(dynamicCount()); }

    /// A node's mean acceleration from its loads, damping, wind and fluids over the coming `seconds`. A flow
    /// follows the motion that its reaction leaves it.
    [[nodiscard]] Twist<double> loadAcceleration(Index index, double seconds) const {
        const Node& node = nodes_[index];
        if (node.mass.wet != nullptr)
            return wetAcceleration(node, seconds);
        const Twist<double> steady{node.load.acceleration, node.load.torque == Vec3{}
                                                               ? Vec3{}
                                                               : node.mass.angular * node.load.torque};
        return node.inWind || node.isDamped ? draggedAcceleration(index, steady, seconds) : steady;
    }

    /// kg; with about as much fluid as it carries along.
    [[nodiscard]] double massOf(Index index) const;

    /// s; the longest part that follows the swings and splashes that fluids cause.
    [[nodiscard]] double longestInFluids(double substep) const;

    /// J; of a node if it had that velocity.
    [[nodiscard]] double kineticEnergy(Index index, const Twist<double>& velocity) const;
    [[nodiscard]] double kineticEnergy() const;

    void findWobbles();

    /// Gives each body its coordinates in the problem, and those that are in a tree their inertias.
    void describeTo(Problem& problem);
    /// Takes the problem's changes and imbalances out of it, and into the velocities.
    void takeChanges(Problem& problem);

    /// Applies the loads and the reactions for that long.
    void kick(double seconds);
    /// Works out where each would be after a drift of that long.
    void lookAhead(double seconds);
    /// Goes there.
    void drift(double seconds);
    /// Takes each one's velocity for a displacement, moves it by that, and goes back to the saved velocity.
    void displace(double share);

    void saveVelocities();
    void stop();
    void restoreVelocities();

    [[nodiscard]] bool hasBaths() const { return hasBaths_; }

private:
    void add(Index index);
    [[nodiscard]] Twist<double> draggedAcceleration(Index index, const Twist<double>& steady,
                                                    double seconds) const;
    [[nodiscard]] Twist<double> wetAcceleration(const Node& node, double seconds) const;
    /// Places the rigid bodies in the fluids anew. After a drift they give up momentum to what they have met.
    void bathe(bool afterDrift);
    void noteTurning(const Node& node, double spin);
    template <class Visit>
    void forMoving(const Visit& visit);

    const Island* island_ = nullptr;
    std::vector<Node> nodes_;
    std::vector<WetMass> baths_; ///< for each dynamic node, if the level has fluids
    bool hasBaths_ = false;
    std::vector<Index> kinematicBodies_;
    Index dynamicCount_ = 0;
    double leastSize_ = 0;
    double fastestSpin_ = 0;
    double fastestTurning_ = 0;
};

} // namespace ferretsim
