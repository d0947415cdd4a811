#include "gauges/body_selection.hpp"

#include "gauges/table.hpp"
#include "level/spec/level.hpp"
#include "model/model.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <unordered_map>

namespace ferretsim {
namespace {

/// Finds which of many steps name a body, without trying each plain name in turn.
class NameMatcher {
public:
    explicit NameMatcher(std::span<const PathStep> steps) : steps_(steps), used_(steps.size()) {
        for (std::size_t i = 0; i < steps.size(); ++i)
            if (steps[i].isPattern())
                patterns_.push_back(i);
            else if (steps[i].kind == PathStep::Kind::Number)
                entries_.emplace(steps[i].number, i);
            else
                literals_.emplace(steps[i].text, i);
    }

    bool matchesName(std::string_view name) {
        bool found = use(literals_.equal_range(name));
        for (const std::size_t i : patterns_)
            if (steps_[i].matches(name))
                found = used_[i] = true;
        return found;
    }

    bool matchesEntry(std::size_t entry) { return use(entries_.equal_range(entry)); }

    /// Null if each step has matched something.
    [[nodiscard]] const PathStep* unused() const {
        const auto index = static_cast<std::size_t>(std::ranges::find(used_, false) - used_.begin());
        return index < steps_.size() ? &steps_[index] : nullptr;
    }

private:
    template <class Iterator>
    bool use(std::pair<Iterator, Iterator> found) {
        std::for_each(found.first, found.second, [&](const auto& entry) { used_[entry.second] = true; });
        return found.first != found.second;
    }

    std::span<const PathStep> steps_;
    std::vector<bool> used_;
    std::vector<std::size_t> patterns_;
    std::unordered_multimap<std::string_view, std::size_t> literals_;
    std::unordered_multimap<std::size_t, std::size_t> entries_;
};

std::vector<Index> ranksMatching(const Level& level, NameMatcher& matcher) {
    std::vector<Index> ranks;
    Index rank = 0;
    for (std::size_t entry = 0; entry < level.bodies.size(); ++entry) {
        const BodySpec& body = level.bodies[entry];
        // No test is skipped: each marks the steps that it finds as used.
        bool whole = matcher.matchesEntry(entry);
        whole = matcher.matchesName(body.name) || whole;
        whole = (body.copyOf && matcher.matchesName(*body.copyOf)) || whole;
        for (Index copy = 0; copy < copyCount(body); ++copy, ++rank)
            if ((body.repeat && matcher.matchesName(copyName(body, copy))) || whole)
                ranks.push_back(rank);
    }
    for (Index soft = 0; soft < countOf(level.softBodies); ++soft)
        if (matcher.matchesName(level.softBodies[soft].name))
            ranks.push_back(rank + soft);
    return ranks;
}

std::vector<Index> markersMatching(const Level& level, NameMatcher& matcher) {
    std::vector<Index> markers;
    for (Index marker = 0; marker < countOf(level.markers); ++marker)
        if (matcher.matchesName(level.markers[marker].name))
            markers.push_back(marker);
    return markers;
}

/// Empty for the table's own rows, which is what min(bodies.*.y) is about, and not the ground.
std::span<const PathStep> namesIn(const Selection& selection) {
    const bool all =
        !selection.keys.empty() && selection.keys[0].isPattern() && selection.keys[0].text == "*";
    return selection.keys.empty() || all ? selection.bodies : selection.keys;
}

std::string noSuchBody(const Level& level, const PathStep& step) {
    if (step.kind == PathStep::Kind::Number)
        return "there is no bodies[" + std::to_string(step.number) + "]; the level lists " +
               std::to_string(level.bodies.size());
    if (step.isPattern())
        return "no body matches " + inQuotes(step.text);
    NearMiss nearMiss(step.text);
    forEachBodyEntry(level, [&](const auto& body) { nearMiss.offer(body.name); });
    for (const auto& marker : level.markers)
        nearMiss.offer(marker.name);
    return "no body is named " + inQuotes(step.text) + nearMiss.hint();
}

} // namespace

std::vector<Index> bodiesNamed(const Level& level, std::span<const PathStep> names) {
    NameMatcher matcher(names);
    std::vector<Index> ranks = ranksMatching(level, matcher);
    markersMatching(level, matcher);
    if (const PathStep* step = matcher.unused())
        throw InputError(noSuchBody(level, *step));
    return ranks;
}

std::vector<Index> bodiesNamed(const Level& level, const PathStep& name) {
    std::vector<Index> ranks = bodiesNamed(level, std::span(&name, 1));
    if (ranks.empty())
        throw InputError(inQuotes(name.text) + " names a marker, which has no shape; name its body");
    return ranks;
}

std::vector<Index> bodiesMatching(const Level& level, const PathStep& name) {
    NameMatcher matcher({&name, 1});
    return ranksMatching(level, matcher);
}

std::vector<Index> ranksOfBodies(const Model& model) {
    std::vector<Index> ranks(model.bodies.size());
    for (Index rank = 0; rank < countOf(model.listedBodies); ++rank)
        ranks[model.listedBodies[rank]] = rank;
    for (const SoftBody& soft : model.softBodies)
        for (const SoftRegion& region : soft.regions)
            ranks[region.proxy] = ranks[soft.body];
    return ranks;
}

std::vector<Index> movingBodies(const Level& level) {
    std::vector<Index> ranks;
    Index rank = 0;
    for (const BodySpec& body : level.bodies)
        for (Index copy = 0; copy < copyCount(body); ++copy, ++rank)
            if (typeOf(body) != BodyType::Static)
                ranks.push_back(rank);
    for (Index soft = 0; soft < countOf(level.softBodies); ++soft)
        ranks.push_back(rank + soft);
    return ranks;
}

std::vector<Index> selectedBodies(const Level& level, const Selection& selection) {
    const std::span<const PathStep> names = namesIn(selection);
    return names.empty() ? movingBodies(level) : bodiesNamed(level, names);
}

std::vector<Index> selectedMarkers(const Level& level, const Selection& selection) {
    NameMatcher matcher(namesIn(selection));
    return markersMatching(level, matcher);
}

std::vector<PathStep> parseBodyList(const Level& level, std::string_view text) {
    std::vector<PathStep> whole{{PathStep::Kind::Quoted, std::string(text), 0}};
    if (NameMatcher matcher(whole);
        !ranksMatching(level, matcher).empty() || !markersMatching(level, matcher).empty())
        return whole;

    std::vector<PathStep> names;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        names.push_back({PathStep::Kind::Word, std::string(trimmed(text.substr(start, end - start))), 0});
        start = end + 1;
    }
    return names;
}

std::vector<Index> selectedSolids(const Level& level, const Selection& selection) {
    const bool named = !selection.keys.empty() && !selectedMarkers(level, selection).empty();
    return named ? bodiesNamed(level, selection.keys[0]) : selectedBodies(level, selection);
}

} // namespace ferretsim
