#include "study/page/sweep_data.hpp"

#include "study/page/sweep_columns.hpp"
#include "support/diagnostics.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace ferretsim::page {
namespace {

constexpr std::size_t mostSweepCells = 1'000'000;
constexpr std::size_t mostCauses = 2000;

/// So many are enough to tell a path from a measure.
constexpr std::size_t firstCases = 2000;

/// Keeps the cases in which each path has one of every n-th of its values. So a grid stays a grid, only
/// coarser.
class ThinnedCases {
public:
    ThinnedCases(std::size_t paths, std::size_t most) : axes_(paths), most_(most) {}

    void add(std::span<const std::string> values, std::string json) {
        Case added{{}, std::move(json)};
        for (std::size_t i = 0; i < axes_.size(); ++i)
            added.ranks.push_back(rankOn(axes_[i], values[i]));
        ++count_;
        if (isKept(added))
            kept_.push_back(std::move(added));
        while (kept_.size() > most_)
            coarsen();
    }

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] std::size_t keptCount() const { return kept_.size(); }
    [[nodiscard]] std::string text() const {
        return jsonListOf(kept_, [](const Case& each) { return each.json; });
    }

private:
    struct Axis {
        std::unordered_map<std::string, std::size_t> ranks; ///< in the order in which they first appear
        std::size_t valueCount = 0;
        std::size_t stride = 1;
    };

    struct Case {
        std::vector<std::size_t> ranks;
        std::string json;
    };

    /// Random values never come again, so there is an end to remembering them.
    std::size_t rankOn(Axis& axis, const std::string& value) const {
        if (const auto known = axis.ranks.find(value); known != axis.ranks.end())
            return known->second;
        if (axis.ranks.size() < most_)
            axis.ranks.emplace(value, axis.valueCount);
        return axis.valueCount++;
    }

    [[nodiscard]] bool isKept(const Case& each) const {
        for (std::size_t i = 0; i < axes_.size(); ++i)
            if (each.ranks[i] % axes_[i].stride != 0)
                return false;
        return true;
    }

    void coarsen() {
        Axis& finest = *std::ranges::max_element(
            axes_, {}, [](const Axis& axis) { return (axis.valueCount - 1) / axis.stride; });
        if (finest.valueCount <= finest.stride) // all that is left repeats one case
            return kept_.pop_back();
        finest.stride *= 2;
        std::erase_if(kept_, [&](const Case& each) { return !isKept(each); });
    }

    std::vector<Axis> axes_;
    std::size_t most_;
    std::size_t count_ = 0;
    std::vector<Case> kept_;
};

/// Of one measure, over all the cases.
struct Extremes {
    std::size_t count = 0; ///< of the cases in which it has a value
    double low = infinity;
    double high = -infinity;
    std::string lowest = "null";
    std::string highest = "null";

    void add(double value, const std::string& json) {
        if (!std::isfinite(value))
            return;
        ++count;
        if (std::exchange(low, min(low, value)) > value)
            lowest = json;
        if (std::exchange(high, max(high, value)) < value)
            highest = json;
    }

    [[nodiscard]] std::string text() const {
        JsonText object('{');
        object.add("count", std::to_string(count));
        object.add("lowest", lowest);
        object.add("highest", highest);
        return object.finish();
    }
};

/// Why cases failed, with how many did so and the first of them.
class Causes {
public:
    /// Returns its place. The last stands for all that there was no room for.
    std::size_t placeOf(const std::string& cause) {
        const bool fits = causes_.size() < mostCauses || places_.contains(cause);
        const auto [entry, isNew] = places_.try_emplace(fits ? cause : "other causes", causes_.size());
        if (isNew)
            causes_.push_back({entry->first, 0, {}});
        return entry->second;
    }

    void add(std::size_t place, const std::string& json) {
        if (causes_[place].count++ == 0)
            causes_[place].first = json;
        ++failures_;
    }

    [[nodiscard]] std::size_t failures() const { return failures_; }

    [[nodiscard]] std::string text() const {
        return jsonListOf(causes_, [](const Cause& cause) {
            JsonText object('{');
            object.add("text", jsonQuoted(cause.text));
            object.add("count", std::to_string(cause.count));
            object.add("first", cause.first);
            return object.finish();
        });
    }

private:
    struct Cause {
        std::string text;
        std::size_t count = 0;
        std::string first;
    };

    std::vector<Cause> causes_;
    std::unordered_map<std::string, std::size_t> places_;
    std::size_t failures_ = 0;
};

class Cases {
public:
    Cases(std::size_t paths, std::size_t measures)
        : paths_(paths), thinned_(paths, mostSweepCells / (paths + measures + 2)), extremes_(measures) {}

    void add(const StoredRow& row) {
        const std::size_t columns = paths_ + extremes_.size();
        std::vector<std::string> cells;
        cells.reserve(columns + 2);
        for (std::size_t i = 0; i < columns; ++i)
            cells.push_back(i < paths_ && std::isnan(row.numbers[i]) ? jsonQuoted(row.notes[i])
                                                                     : number(row.numbers[i]));
        cells.push_back(number(row.time));
        const bool failed = row.notes.size() > columns && !row.notes[columns].empty();
        const std::size_t cause = failed ? causes_.placeOf(row.notes[columns]) : 0;
        if (failed)
            cells.push_back(std::to_string(cause));
        std::string json = jsonListOf(cells, std::identity());
        if (failed)
            causes_.add(cause, json);
        for (std::size_t i = 0; i < extremes_.size(); ++i)
            extremes_[i].add(row.numbers[paths_ + i], json);
        thinned_.add(cells, std::move(json));
    }

    void finish(JsonText& page, Notes& notes) const {
        if (causes_.failures() > 0)
            notes.push_back(fmt::format("cases that failed: {}", causes_.failures()));
        if (thinned_.keptCount() < thinned_.count())
            notes.push_back(
                fmt::format("{} of {} cases are plotted, and the lowest and highest of each measure",
                            thinned_.keptCount(), thinned_.count()));
        page.add("caseCount", std::to_string(thinned_.count()));
        page.add("rows", thinned_.text());
        page.add("extremes", jsonListOf(extremes_, [](const Extremes& each) { return each.text(); }));
        page.add("causes", causes_.text());
    }

private:
    std::size_t paths_;
    ThinnedCases thinned_;
    std::vector<Extremes> extremes_;
    Causes causes_;
};

} // namespace

void addSweep(JsonText& page, OutputReader& file, Notes& notes) {
    const std::vector<std::string> columns = file.sweepColumns();
    const std::span shown(columns.begin(), std::ranges::find(columns, "error"));
    const TableLayout layout = casesLayout(columns);
    const std::unique_ptr<TableReader> rows = file.read(layout);
    std::vector<StoredRow> first;
    for (StoredRow row; first.size() < firstCases && rows->next(row);)
        first.push_back(row);
    const std::optional<std::size_t> stated = file.sweepPathCount();
    const std::size_t paths = stated ? *stated : countPaths(shown, first, notes);
    if (paths >= shown.size())
        throw InputError("this sweep has no --measure, so there is nothing to plot");
    if (paths == 0)
        throw InputError("this sweep varies nothing, so there is nothing to plot");

    Cases cases(paths, shown.size() - paths);
    for (const StoredRow& row : first)
        cases.add(row);
    for (StoredRow row; first.size() == firstCases && rows->next(row);)
        cases.add(row);
    page.add("paths", jsonListOf(shown.first(paths), jsonQuoted));
    page.add("measures", jsonListOf(shown.subspan(paths), jsonQuoted));
    cases.finish(page, notes);
}

} // namespace ferretsim::page
