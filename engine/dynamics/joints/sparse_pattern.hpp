// The shape of a sparse L·D·Lᵀ factorisation, worked out once so that the numbers can go through it in lanes.
#pragma once

#include "support/index.hpp"

#include <optional>
#include <vector>

namespace ferretsim {

/// An order in which to eliminate the vertices of a graph, and for each vertex in that order, the later
/// ones that it is then joined to.
struct Elimination {
    std::vector<Index> order;
    std::vector<std::vector<Index>> neighbours;
};

/// By least degree, with ties to the lowest vertex. Each list of neighbours is ascending. Gives up once
/// the squares of the degrees add up to more than the budget.
std::optional<Elimination> eliminate(std::vector<std::vector<Index>> neighbours, std::size_t budget);

/// The lower triangle, by columns. Each column begins with its diagonal entry.
struct SparsePattern {
    std::vector<Index> columnStarts{0};
    std::vector<Index> rows;    ///< of each entry, ascending within a column
    std::vector<Index> updates; ///< for each column, the entry that each pair of its other entries changes

    [[nodiscard]] Index entryAt(Index row, Index column) const;

    /// To be called once all the columns are there.
    void listUpdates();
};

} // namespace ferretsim
