#include "model/layers.hpp"

#include "level/spec/level.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace ferretsim {

void LayerTable::assign(const Level& level) {
    filters_.assign(1, Filter{});
    ignored_.clear();
    entryFilters_.clear();

    std::unordered_map<std::string_view, Index> numbers;
    forEachBodyEntry(level, [&](const auto& entry) {
        for (const std::string& layer : entry.ignoreLayers)
            numbers.try_emplace(layer, countOf(numbers));
    });
    if (numbers.empty())
        return;
    forEachBodyEntry(level, [&](const auto& entry) {
        const auto own = numbers.find(entry.layer);
        const Filter filter{own != numbers.end() ? own->second : noIndex, countOf(ignored_),
                            countOf(entry.ignoreLayers)};
        if (filter.layer == noIndex && filter.ignoredCount == 0) {
            entryFilters_.push_back(open);
            return;
        }
        for (const std::string& layer : entry.ignoreLayers)
            ignored_.push_back(numbers.at(layer));
        std::sort(ignored_.begin() + filter.firstIgnored, ignored_.end());
        entryFilters_.push_back(countOf(filters_));
        filters_.push_back(filter);
    });
    markThoseThatIgnoreAll();
}

void LayerTable::markThoseThatIgnoreAll() {
    std::vector<Index> distinct = entryFilters_;
    const auto layerOf = [&](Index filter) { return filters_[filter].layer; };
    std::ranges::sort(distinct, {}, [&](Index filter) { return std::pair(layerOf(filter), filter); });
    distinct.erase(std::unique(distinct.begin(), distinct.end(),
                               [&](Index a, Index b) { return layerOf(a) == layerOf(b); }),
                   distinct.end());
    for (Index filter = open + 1; filter < countOf(filters_); ++filter) {
        filters_[filter].ignoresAll =
            std::ranges::all_of(distinct, [&](Index other) { return ignores(filter, other); });
    }
}

bool LayerTable::ignores(Index filter, Index other) const {
    const auto first = ignored_.begin() + filters_[filter].firstIgnored;
    return std::binary_search(first, first + filters_[filter].ignoredCount, filters_[other].layer);
}

} // namespace ferretsim
