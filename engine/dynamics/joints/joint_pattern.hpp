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
        std::uint8_t usualLocks = 0; ///< 3 if its rows begin as a ball's do, 5 if as a hinge's
    };

    /// A row's hold on a dynamic node.
    struct Hold {
        Index row = 0;
        Index entry = 0; ///< its joint's
        bool isA = false;
    };

    /// The rows that hold one node: those up to `endHold`, with the linear ones first.
    struct Meeting {
        Index node = 0;
        Index endLinear = 0;
        Index endHold = 0;
    };

    /// Nodes from `dynamicNodes` on do not give way, and `restNode` stands for the world. Empty if the
    /// joints are too entangled to factor with `budget` operations on pairs of them.
    static std::optional<JointPattern> of(std::span<const JointShape> shapes, Index dynamicNodes,
                                          Index restNode, std::size_t budget);

    std::vector<Entry> joints; ///< in the order of elimination, as are the rows
    std::vector<RowKind> rows;
    bool hasMotor = false;

    std::vector<Hold> holds;
    std::vector<Meeting> meetings;
    std::vector<Index> products; ///< for each meeting, the entry that each pair of its holds adds to
    Index mostHolds = 0;         ///< in one meeting
    SparsePattern matrix;

    /// Calls visit(row, kind) for each of a joint's rows. The usual locks are spelled out, so that a caller
    /// that is flattened has code for each of them with no branch on its kind.
    template <class Visit>
    void forRows(const Entry& joint, const Visit& visit) const {
        const Index first = joint.firstRow;
        const Index end = joint.endRow;
        const Index usual = joint.usualLocks;
        if (usual >= 3) {
            visit(first, RowKind{Coordinate::X});
            visit(first + 1, RowKind{Coordinate::Y});
            visit(first + 2, RowKind{Coordinate::Z});
        }
        if (usual == 5) {
            visit(first + 3, RowKind{Coordinate::SwingY});
            visit(first + 4, RowKind{Coordinate::SwingZ});
        }
        for (Index row = first + usual; row < end; ++row)
            visit(row, rows[row]);
    }

private:
    void addColumns(const Elimination& elimination);
    void addMeetings(Index dynamicNodes);
};

} // namespace ferretsim
