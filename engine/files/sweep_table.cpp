#include "files/sweep_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace ferretsim {
namespace {

/// Takes `before` and then a number off the front of the text.
template <class Whole>
bool takeWhole(std::string_view& text, std::string_view before, Whole& number, int base = 10) {
    if (!text.starts_with(before))
        return false;
    const auto [end, error] =
        std::from_chars(text.data() + before.size(), text.data() + text.size(), number, base);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return error == std::errc{};
}

bool takeShard(std::string_view& text, std::string_view before, Shard& shard) {
    return takeWhole(text, before, shard.index) && takeWhole(text, "/", shard.count) && shard.index >= 0 &&
           shard.index < shard.count && shard.count <= mostShards;
}

} // namespace

std::optional<Shard> Shard::parse(std::string_view text) {
    Shard shard;
    return takeShard(text, "", shard) && text.empty() ? std::optional(shard) : std::nullopt;
}

std::string Shard::text() const {
    return fmt::format("{}/{}", index, count);
}

std::optional<ShardMark> ShardMark::parse(std::string_view text) {
    ShardMark mark;
    const bool read = takeShard(text, "shard ", mark.shard) && takeWhole(text, " of ", mark.cases) &&
                      takeWhole(text, " cases in sweep ", mark.fingerprint, 16) &&
                      (text.empty() || (takeWhole(text, " with measures ", mark.measures) &&
                                        takeWhole(text, " and labels ", mark.labels) && text.empty()));
    return read && mark.cases > 0 && mark.cases <= mostCases ? std::optional(mark) : std::nullopt;
}

std::string ShardMark::text() const {
    return fmt::format("shard {} of {} cases in sweep {:016x} with measures {} and labels {}", shard.text(),
                       cases, fingerprint, measures, labels);
}

std::vector<std::string> SweepLayout::columnNames() const {
    std::vector<std::string> names(paths.size());
    std::ranges::transform(paths, names.begin(), &PathColumn::name);
    names.insert(names.end(), measures.begin(), measures.end());
    return names;
}

std::size_t SweepLayout::numbersInRow() const {
    return paths.size() + measures.size() + (trajectories ? trajectories->numbersInCase() : 0);
}

std::optional<ShardMark> SweepPart::mark(const SweepLayout& layout) const {
    if (!shard || completeness != Completeness::Whole)
        return std::nullopt;
    return layout.markOf(*shard);
}

void CaseRow::fit(const SweepLayout& layout) {
    numbers.resize(layout.paths.size() + layout.measures.size());
    if (std::ranges::any_of(layout.paths, &PathColumn::isText))
        texts.resize(layout.paths.size());
}

} // namespace ferretsim
