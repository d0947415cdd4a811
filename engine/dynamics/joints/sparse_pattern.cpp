#include "dynamics/joints/sparse_pattern.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace ferretsim {

std::optional<Elimination> eliminate(std::vector<std::vector<Index>> neighbours, std::size_t budget) {
    std::set<std::pair<std::size_t, Index>> byDegree;
    for (Index vertex = 0; vertex < countOf(neighbours); ++vertex)
        byDegree.emplace(neighbours[vertex].size(), vertex);

    Elimination result;
    std::vector<Index> merged;
    while (!byDegree.empty()) {
        const auto [degree, vertex] = byDegree.extract(byDegree.begin()).value();
        if (degree * degree > budget)
            return std::nullopt;
        budget -= degree * degree;
        for (const Index other : neighbours[vertex]) {
            byDegree.erase({neighbours[other].size(), other});
            merged.clear();
            std::ranges::set_union(neighbours[other], neighbours[vertex], std::back_inserter(merged));
            std::erase(merged, vertex);
            std::erase(merged, other);
            neighbours[other] = merged;
            byDegree.emplace(merged.size(), other);
        }
        result.order.push_back(vertex);
        result.neighbours.push_back(std::move(neighbours[vertex]));
    }
    return result;
}

void SparsePattern::addColumns(Index count, std::span<const Index> rows) {
    while (count > 0) {
        const Index width = std::min(count, widestPanel);
        count -= width;
        rows = rows.subspan(width);
        const Panel panel{countOf(diagonals), width, entryCount, countOf(below),
                          countOf(below) + countOf(rows)};
        for (Index i = 1; i <= width; ++i) {
            diagonals.push_back(entryCount + triangular(i) - 1);
            panelOf_.push_back(countOf(panels));
        }
        below.insert(below.end(), rows.begin(), rows.end());
        entryCount += triangular(width) + width * countOf(rows);
        panels.push_back(panel);
    }
}

Index SparsePattern::entryAt(Index row, Index column) const {
    const Panel& panel = panels[panelOf_[column]];
    const Index start = panel.firstEntry + (column - panel.firstColumn);
    if (row < panel.firstColumn + panel.width)
        return start + triangular(row - panel.firstColumn);
    const auto first = below.begin() + panel.firstBelow;
    const auto found = std::lower_bound(first, below.begin() + panel.endBelow, row);
    return start + triangular(panel.width) + panel.width * static_cast<Index>(found - first);
}

void SparsePattern::listUpdates() {
    for (const Panel& panel : panels)
        for (Index first = panel.firstBelow; first < panel.endBelow; ++first)
            for (Index second = first; second < panel.endBelow; ++second)
                updates.push_back(entryAt(below[second], below[first]));
}

} // namespace ferretsim
