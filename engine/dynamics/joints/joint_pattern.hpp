#pragma once

#include "dynamics/joints/joint_rows.hpp"
#include "dynamics/joints/sparse_pattern.hpp"

#include <optional>

namespace ferretsim {

/// All that the solver's loops depend on in one joint.
struct JointShape {
    Index nodeA = noIndex; ///< noIndex for the world or a static body
    Index nodeB = noIndex;
    std::uint8_t rowCount = 0;
    std::array<RowKind, JointRows::capacity> rows{};
    std::uint8_t unused = 0; ///< so that no byte is padding, and shapes can be compared as bytes
};

/// The layout of J·M⁻¹·Jᵀ for the joints of an island. Islands with one pattern share lanes.
struct JointPattern {
    struct Entry {
        Index joint = 0; ///< its place among the island's joints
        Index nodeA = 0;
        Index nodeB = 0;
        Index firstRow = 0;
        Index endRow = 0;
        bool closesLoop = false;
    };

    /// A row's hold on a dynamic node.
    struct Hold {
        Index row = 0;
        bool isA = false;
    };

    /// The rows that hold one node: those up to `endHold`.
    struct Meeting {
        Index node = 0;
        Index endHold = 0;
    };

    /// Nodes from `dynamicNodes` on do not give way, and `restNode` stands for the world. Empty if the
    /// joints are too entangled to factor.
    static std::optional<JointPattern> of(std::span<const JointShape> shapes, Index dynamicNodes,
                                          Index restNode);

    std::vector<Entry> joints; ///< in the order of elimination, as are the rows
    std::vector<RowKind> rows;

    std::vector<Hold> holds;
    std::vector<Meeting> meetings;
    std::vector<Index> products; ///< for each meeting, the entry that each pair of its holds adds to
    SparsePattern matrix;

private:
    void addColumns(const Elimination& elimination);
    void addMeetings(Index dynamicNodes);
};

} // namespace ferretsim
