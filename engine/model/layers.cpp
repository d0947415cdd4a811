#include "model/layers.hpp"

#include "level/spec/body_names.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace ferretsim {

namespace {

/// For each entry of bodies and then of soft bodies, rising. Empty if the level has no groups.
std::vector<std::vector<Index>> groupsOfEntries(const Level& level) {
    if (level.passThrough.empty())
        return {};
    std::vector<std::vector<Index>> groups(level.bodies.size() + level.softBodies.size());
    const BodyNames names(level);
    for (Index group = 0; group < countOf(level.passThrough); ++group) {
        for (const std::string& name : level.passThrough[group].bodies) {
            for (const BodyRange& range : names.find(name))
                groups[range.entry].push_back(group);
            if (const Index soft = names.findSoft(name); soft != noIndex)
                groups[level.bodies.size() + soft - names.rankOfSoft(0)].push_back(group);
        }
    }
    return groups;
}

bool touchesNothing(const auto& entry) {
    if constexpr (requires { entry.collide; })
        return !entry.collide;
    return false;
}

} // namespace

void LayerTable::assign(const Level& level) {
    filters_.assign(1, Filter{});
    ignored_.clear();
    groups_.clear();
    entryFilters_.clear();

    std::unordered_map<std::string_view, Index> numbers;
    forEachBodyEntry(level, [&](const auto& entry) {
        for (const std::string& layer : entry.ignoreLayers)
            numbers.try_emplace(layer, countOf(numbers));
    });
    const std::vector<std::vector<Index>> groups = groupsOfEntries(level);
    if (numbers.empty() && groups.empty() && std::ranges::all_of(level.bodies, &BodySpec::collide))
        return;
    forEachBodyEntry(level, [&](const auto& entry) {
        const auto own = numbers.find(entry.layer);
        const std::span<const Index> ownGroups =
            groups.empty() ? std::span<const Index>() : groups[entryFilters_.size()];
        const Filter filter{own != numbers.end() ? own->second : noIndex,
                            countOf(ignored_),
                            countOf(entry.ignoreLayers),
                            countOf(groups_),
                            countOf(ownGroups),
                            touchesNothing(entry)};
        if (filter.layer == noIndex && filter.ignoredCount == 0 && ownGroups.empty() && !filter.ignoresAll) {
            entryFilters_.push_back(open);
            return;
        }
        for (const std::string& layer : entry.ignoreLayers)
            ignored_.push_back(numbers.at(layer));
        std::sort(ignored_.begin() + filter.firstIgnored, ignored_.end());
        groups_.insert(groups_.end(), ownGroups.begin(), ownGroups.end());
        entryFilters_.push_back(countOf(filters_));
        filters_.push_back(filter);
    });
    markThoseThatIgnoreAll();
}

bool LayerTable::keepsApart(Index filterA, Index filterB) const {
    const Filter& a = filters_[filterA];
    const Filter& b = filters_[filterB];
    const auto groupsOfB = std::span(groups_).subspan(b.firstGroup, b.groupCount);
    return a.ignoresAll || b.ignoresAll || ignores(filterA, filterB) || ignores(filterB, filterA) ||
           std::ranges::any_of(std::span(groups_).subspan(a.firstGroup, a.groupCount),
                               [&](Index group) { return std::ranges::binary_search(groupsOfB, group); });
}

void LayerTable::markThoseThatIgnoreAll() {
    std::vector<Index> distinct = entryFilters_;
    const auto layerOf = [&](Index filter) { return filters_[filter].layer; };
    std::ranges::sort(distinct, {}, [&](Index filter) { return std::pair(layerOf(filter), filter); });
    distinct.erase(std::unique(distinct.begin(), distinct.end(),
                               [&](Index a, Index b) { return layerOf(a) == layerOf(b); }),
                   distinct.end());
    for (Index filter = open + 1; filter < countOf(filters_); ++filter) {
        filters_[filter].ignoresAll |=
            std::ranges::all_of(distinct, [&](Index other) { return ignores(filter, other); });
    }
}

bool LayerTable::ignores(Index filter, Index other) const {
    const auto first = ignored_.begin() + filters_[filter].firstIgnored;
    return std::binary_search(first, first + filters_[filter].ignoredCount, filters_[other].layer);
}

} // namespace ferretsim
