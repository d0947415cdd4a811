#pragma once

#include "dynamics/constraints/joint_geometry.hpp"
#include "dynamics/nodes/node.hpp"
#include "dynamics/solve/block_matrix.hpp"
#include "support/disjoint_sets.hpp"

namespace ferretsim {

/// The locks of one joint, as its pack last described them.
struct JointLocks {
    static constexpr int capacity = 6;
    using PerLock = std::array<double, capacity>;

    int count = 0; ///< none once it has broken
    std::array<RowJacobian<double>, capacity> jacobians;
    PerLock gaps{};
    PerLock rates{};
    PerLock impulses{}; ///< a solve replaces these by their changes
};

/// Solves the locks of all of a pile's joints at once, between two sweeps of its contacts. Sweeps would carry
/// a force only one joint farther each, and a loaded chain would stretch.
class LockFactor {
public:
    LockFactor();
    LockFactor(const LockFactor&) = delete;
    LockFactor& operator=(const LockFactor&) = delete;
    ~LockFactor();

    /// Returns false, and is then of no use, if the island has no joints or they are too entangled to factor.
    bool arrange(const Island& island);

    /// One for each of the island's joints, in their order.
    [[nodiscard]] JointLocks* joints();

    /// For their Jacobians and gaps.
    void factor();

    /// For their rates and impulses. The gaps are to close at that share in each second.
    void solve(double closingRate);

    /// The jointed nodes, as places in the island. Each must be given its mass before the first factor.
    [[nodiscard]] Index nodeCount() const;
    [[nodiscard]] Index placeOf(Index node) const;
    void setMass(Index node, const InverseMass<double>& mass);

private:
    struct Link {
        std::array<Index, 2> nodes{}; ///< those of its ends that give way
        std::array<bool, 2> isEndA{};
        int nodeCount = 0;
        bool closesLoop = false;
        /// By node, and for each node by lock. Those of a second node that it does not have stay zero.
        std::array<Spatial, 2 * JointLocks::capacity> jacobians{};
        JointLocks::PerLock gains{};
    };

    void weigh(Link& link, const JointLocks& locks) const;

    std::vector<JointLocks> joints_;
    std::vector<Link> links_;
    std::vector<Index> places_;
    std::vector<Index> nodeAtPlace_;
    std::vector<InverseMass<double>> masses_;
    std::vector<MassRoot> roots_;
    std::vector<Coupling> couplings_;
    std::vector<Spatial> changes_;
    DisjointSets sets_;
    Articulations trees_;
    BlockMatrix matrix_;
};

} // namespace ferretsim
