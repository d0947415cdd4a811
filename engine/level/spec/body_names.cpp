#include "level/spec/body_names.hpp"

#include "support/text.hpp"

#include <algorithm>
#include <charconv>

namespace ferretsim {

BodyNames::BodyNames(const Level& level) : level_(level), firsts_{0}, entries_(level.bodies.size()) {
    for (Index entry = 0; entry < countOf(level.bodies); ++entry) {
        const BodySpec& body = level.bodies[entry];
        // Past the limit, which the checks report, an entry counts once, so that the work stays bounded.
        const Index first = firsts_.back();
        firsts_.push_back(first + (first + copyCount(body) <= mostBodies ? copyCount(body) : 1));
        entries_.emplace(body.name, entry);
        if (!body.copyOf || !splitRepeats_.contains(*body.copyOf))
            positions_.push_back(entry);
        if (body.copyOf)
            splitRepeats_[*body.copyOf].push_back(whole(entry));
    }
    for (Index entry = 0; entry < countOf(level.softBodies); ++entry)
        softEntries_.emplace(level.softBodies[entry].name, entry);
}

std::vector<BodyRange> BodyNames::find(std::string_view name) const {
    if (const auto found = entries_.find(name); found != entries_.end())
        return {whole(found->second)};
    if (const auto found = splitRepeats_.find(name); found != splitRepeats_.end())
        return found->second;
    const BodyRange copy = copyNamed(name);
    return copy.count > 0 ? std::vector{copy} : std::vector<BodyRange>{};
}

std::vector<BodyRange> BodyNames::find(const PathStep& step) const {
    if (step.kind == PathStep::Kind::Number) {
        if (step.number >= positions_.size())
            return {};
        const BodySpec& body = level_.bodies[positions_[step.number]];
        return find(body.copyOf ? *body.copyOf : body.name);
    }
    if (!step.isPattern())
        return find(step.text);
    std::vector<BodyRange> ranges;
    for (Index entry = 0; entry < countOf(level_.bodies); ++entry) {
        const BodySpec& body = level_.bodies[entry];
        const BodyRange all = whole(entry);
        if (step.matches(body.name) || (body.copyOf && step.matches(*body.copyOf))) {
            ranges.push_back(all);
            continue;
        }
        for (Index copy = 0; body.repeat && copy < all.count; ++copy)
            if (step.matches(copyName(body, copy)))
                ranges.push_back({all.first + copy, 1, entry});
    }
    return ranges;
}

Index BodyNames::findSoft(std::string_view name) const {
    const auto found = softEntries_.find(name);
    return found != softEntries_.end() ? rankOfSoft(found->second) : noIndex;
}

std::string BodyNames::explainMissing(std::string_view name) const {
    if (std::ranges::find(level_.markers, name, &MarkerSpec::name) != level_.markers.end())
        return inQuotes(name) + " is a marker; expected a body";
    if (softEntries_.contains(name))
        return inQuotes(name) + " is a soft body; expected a rigid one";
    NearMiss nearMiss(name);
    forEachBodyEntry(level_, [&](const auto& body) { nearMiss.offer(body.name); });
    return "no body is named " + inQuotes(name) + nearMiss.hint();
}

const BodySpec* BodyNames::entryNamed(std::string_view name) const {
    const auto found = entries_.find(name);
    return found != entries_.end() ? &level_.bodies[found->second] : nullptr;
}

const BodySpec* BodyNames::repeatMaking(std::string_view name) const {
    const BodyRange copy = copyNamed(name);
    return copy.count > 0 ? &level_.bodies[copy.entry] : nullptr;
}

const BodySpec& BodyNames::entryOf(Index body) const {
    return level_.bodies[entryIndexOf(body)];
}

const SoftBodySpec* BodyNames::softOf(Index body) const {
    return body != noIndex && body >= firsts_.back() ? &level_.softBodies[body - firsts_.back()] : nullptr;
}

bool BodyNames::isDynamic(Index body) const {
    return softOf(body) != nullptr || typeOf(entryOf(body)) == BodyType::Dynamic;
}

bool BodyNames::startsEnabled(Index body) const {
    return softOf(body) != nullptr || entryOf(body).enabled;
}

std::string BodyNames::nameOf(Index body) const {
    if (const SoftBodySpec* soft = softOf(body))
        return soft->name;
    return copyName(entryOf(body), body - firsts_[entryIndexOf(body)]);
}

Pose BodyNames::poseOf(Index body) const {
    if (const SoftBodySpec* soft = softOf(body))
        return {soft->position, rotationOf(soft->rotation)};
    const BodySpec& entry = entryOf(body);
    return {copyPosition(entry, body - firsts_[entryIndexOf(body)]), rotationOf(entry.rotation)};
}

Index BodyNames::entryIndexOf(Index body) const {
    return static_cast<Index>(std::ranges::upper_bound(firsts_, body) - firsts_.begin()) - 1;
}

BodyRange BodyNames::whole(Index entry) const {
    return {firsts_[entry], firsts_[entry + 1] - firsts_[entry], entry};
}

BodyRange BodyNames::copyNamed(std::string_view name) const {
    const std::size_t split = name.rfind('_');
    const auto found =
        split == std::string_view::npos ? entries_.end() : entries_.find(name.substr(0, split));
    if (found == entries_.end())
        return {};
    const BodySpec& body = level_.bodies[found->second];
    Index copy = noIndex;
    std::from_chars(name.data() + split + 1, name.data() + name.size(), copy);
    if (copy >= copyCount(body) || copyName(body, copy) != name)
        return {};
    return {firsts_[found->second] + copy, 1, found->second};
}

} // namespace ferretsim
