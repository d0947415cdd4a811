#include "study/sweep/tally.hpp"

#include "support/digest.hpp"

#include <fmt/format.h>

#include <bit>

namespace ferretsim {

std::string Failures::text() const {
    return count == 1
               ? fmt::format("case {} failed: {}", firstCase, firstError)
               : fmt::format("{} cases failed, the first being case {}: {}", count, firstCase, firstError);
}

void Shortfalls::note(std::int64_t index, const std::string& description) {
    constexpr std::size_t mostListed = 20;
    if (count++ == 0)
        first = description;
    if (firstCases.size() < mostListed)
        firstCases.push_back(index);
}

std::string Shortfalls::text() const {
    if (count == 1)
        return fmt::format("case {}: {}", firstCases.front(), first);
    const std::int64_t more = count - std::ssize(firstCases);
    return fmt::format("cases {}{} are in doubt; in the first, {}", fmt::join(firstCases, ", "),
                       more > 0 ? fmt::format(" and {} more", more) : "", first);
}

// Each case adds a hash of its measures and its own number, and takes away a hash of its measures and the
// number of the next case along the axis, going round at the end. If all cases on each line along the axis
// have the same measures, the terms cancel. Otherwise the chance that they do is 2⁻⁶⁴.
void Tally::add(std::span<const CaseRow> rows) {
    seen_ += std::ssize(rows);
    for (const CaseRow& row : rows) {
        failures_.note(row.index, row.error);
        Digest measures;
        for (const double number : std::span(row.numbers).subspan(plan_.paths.size()))
            measures.add(std::isnan(number) ? 1 : std::bit_cast<std::uint64_t>(number));
        const auto hashAt = [&](std::int64_t index) {
            return Digest(measures).add(static_cast<std::uint64_t>(index)).value();
        };
        for (std::size_t i = 0; i < sums_.size(); ++i) {
            const SweepAxis& axis = plan_.axes[i];
            const std::int64_t steps = axis.positionOf(row.index) + 1 == axis.count ? 1 - axis.count : 1;
            sums_[i] += hashAt(row.index) - hashAt(row.index + steps * axis.stride);
        }
    }
}

std::vector<std::string> Tally::idlePaths() const {
    std::vector<std::string> paths;
    if (seen_ != plan_.layout.cases || failures_.count == seen_ || plan_.layout.measures.empty())
        return paths;
    for (std::size_t i = plan_.layout.labels; i < plan_.paths.size(); ++i)
        if (const std::size_t axis = plan_.paths[i].axis; plan_.axes[axis].count > 1 && sums_[axis] == 0)
            paths.push_back(plan_.layout.paths[i].name);
    return paths;
}

} // namespace ferretsim
