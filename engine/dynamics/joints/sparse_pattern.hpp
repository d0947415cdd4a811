// The shape of a sparse L·D·Lᵀ factorisation, worked out once so that the numbers can go through it in lanes.
#pragma once

#include "support/index.hpp"

#include <optional>
#include <span>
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

/// The lower triangle, in panels: a few columns side by side that have entries in the same rows. A panel's
/// entries go row by row, first its own triangle and then the rows below that.
struct SparsePattern {
    static constexpr Index widestPanel = 6;

    struct Panel {
        Index firstColumn = 0;
        Index width = 0;
        Index firstEntry = 0;
        Index firstBelow = 0; ///< in `below`
        Index endBelow = 0;
    };

    std::vector<Panel> panels;
    std::vector<Index> below;     ///< the rows under each panel's triangle, ascending
    std::vector<Index> updates;   ///< for each panel, the entry that each pair of those rows changes
    std::vector<Index> diagonals; ///< each column's entry
    Index entryCount = 0;

    /// Adds the next `count` columns. They have entries in these rows, which ascend from their own.
    void addColumns(Index count, std::span<const Index> rows);

    /// To be called once all the columns are there.
    void listUpdates();

    [[nodiscard]] Index entryAt(Index row, Index column) const;

private:
    std::vector<Index> panelOf_; ///< for each column
};

/// The number of entries in the first rows of a lower triangle.
constexpr Index triangular(Index rows) {
    return rows * (rows + 1) / 2;
}

} // namespace ferretsim
