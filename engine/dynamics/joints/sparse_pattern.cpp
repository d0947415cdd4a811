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

Index SparsePattern::entryAt(Index row, Index column) const {
    const auto found =
        std::lower_bound(rows.begin() + columnStarts[column], rows.begin() + columnStarts[column + 1], row);
    return static_cast<Index>(found - rows.begin());
}

void SparsePattern::listUpdates() {
    for (Index column = 0; column + 1 < countOf(columnStarts); ++column) {
        const Index end = columnStarts[column + 1];
        for (Index first = columnStarts[column] + 1; first < end; ++first) {
            Index target = columnStarts[rows[first]];
            for (Index second = first; second < end; ++second) {
                while (rows[target] != rows[second])
                    ++target;
                updates.push_back(target);
            }
        }
    }
}

} // namespace ferretsim
