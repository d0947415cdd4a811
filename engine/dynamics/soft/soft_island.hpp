#pragma once

#include "dynamics/exact/island_nodes.hpp"
#include "dynamics/soft/soft_node.hpp"

namespace ferretsim {

class SoftMotion;

/// The soft bodies of one island, as the exact driver advances them. In each part of a substep it calls
/// kick, solves its own joints and contacts, calls settle and drift, and does the first three again.
class SoftIsland {
public:
    SoftIsland();
    SoftIsland(const SoftIsland&) = delete;
    SoftIsland& operator=(const SoftIsland&) = delete;
    ~SoftIsland();

    /// Makes room for the island's nodes.
    void layOut(const Island& island);

    /// Takes up its soft bodies for one step.
    void load(const Island& island);

    /// The driver writes these before each other call and reads them after it.
    [[nodiscard]] std::span<SoftNode> nodes();

    /// An even share of `remaining` seconds, short enough to be stable.
    [[nodiscard]] double longestPart(double remaining) const;

    /// Applies half of a part's forces and contacts, and tells the nodes that stand for particles.
    void kick(HalfKick half, double tau);

    /// Passes what the solve did to those nodes on to their particles.
    void settle(HalfKick half, double tau);

    /// The nodes have drifted already.
    void drift(double tau);

    void store();

private:
    IslandNodes layout_;
    std::vector<SoftNode> nodes_;
    std::vector<SoftMotion> bodies_;
};

} // namespace ferretsim
