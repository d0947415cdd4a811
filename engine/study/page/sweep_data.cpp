#include "expression/parser.hpp"
#include "gauges/table.hpp"
#include "study/page/page_parts.hpp"
#include "study/sweep/case_file.hpp"
#include "support/text.hpp"
#include "tables/path.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ferretsim::page {
namespace {

constexpr std::size_t mostSweepCells = 500'000;

/// Whether it names a column of a table, as a measure does.
bool namesMeasure(std::string_view column) {
    const Path path = takePath(column);
    if (!column.empty()) // a time, or the bracket of a function
        return true;
    return std::ranges::any_of(allTables(), [&](const Table* table) {
        const TableLayout& layout = table->layout;
        const auto isLast = [&](std::string_view name) { return equalIgnoringCase(name, path.back().text); };
        return equalIgnoringCase(path.front().text, layout.name) &&
               (layout.rowSet == RowSet::Timed ||
                (path.size() == layout.keys.size() + 2 &&
                 (std::ranges::any_of(layout.numberColumns(), isLast) ||
                  std::ranges::any_of(layout.further, isLast, &Quantity::name))));
    });
}

/// As bodies.puck.velocity.x does, which can be a path or a measure.
bool namesComponent(std::string_view column) {
    const Path path = takePath(column);
    return std::ranges::any_of(allTables(), [&](const Table* table) {
        const TableLayout& layout = table->layout;
        const std::size_t place = 1 + layout.keys.size();
        const auto isNamed = [&](std::string_view name) { return equalIgnoringCase(name, path[place].text); };
        return equalIgnoringCase(path.front().text, layout.name) && path.size() == place + 2 &&
               std::ranges::any_of(layout.quantities, isNamed, &Quantity::name);
    });
}

bool isComputed(std::string_view column) {
    try {
        return !parseExpression(column).operands.empty();
    } catch (const ExpressionError&) {
        return false;
    }
}

/// For a CSV file, with its labels. Those come first, and then there is a path unless all are labels.
std::size_t guessedPathCount(std::span<const std::string> columns) {
    const auto firstPath = std::ranges::find_if(columns, startsWithLevelKey);
    const auto labels =
        static_cast<std::size_t>(firstPath != columns.end() ? firstPath - columns.begin() : 0);
    if (labels > 0 && (isComputed(columns[labels]) || namesMeasure(columns[labels])) &&
        labels + 1 == columns.size())
        return labels;
    for (std::size_t i = labels + 1; i < columns.size(); ++i)
        if (!startsWithLevelKey(columns[i]) || isComputed(columns[i]) || namesMeasure(columns[i]) ||
            (i + 1 == columns.size() && namesComponent(columns[i])))
            return i;
    return columns.size();
}

} // namespace

void addSweep(JsonText& page, OutputReader& file, Notes& notes) {
    const std::vector<std::string> columns = file.sweepColumns();
    const std::span shown(columns.begin(), std::ranges::find(columns, "error"));
    const std::optional<std::size_t> stated = file.sweepPathCount();
    const std::size_t paths = stated ? *stated : guessedPathCount(shown);
    if (paths >= shown.size())
        throw InputError("this sweep has no --measure, so there is nothing to plot");

    const TableLayout layout = casesLayout(columns);
    const std::unique_ptr<TableReader> cases = file.read(layout);
    Thinned<std::string> rows(mostSweepCells / shown.size());
    std::size_t failures = 0;
    for (StoredRow row; cases->next(row);) {
        JsonText cells('[');
        for (std::size_t i = 0; i < shown.size(); ++i)
            cells.add(i < paths && std::isnan(row.numbers[i]) ? jsonQuoted(row.notes[i])
                                                              : number(row.numbers[i]));
        rows.add(cells.finish());
        failures += shown.size() < columns.size() && !row.notes[shown.size()].empty() ? 1 : 0;
    }
    if (failures > 0)
        notes.push_back(fmt::format("cases that failed: {}", failures));
    if (rows.stride() > 1)
        notes.push_back(fmt::format("one case in {} is shown", rows.stride()));
    page.add("paths", jsonListOf(shown.first(paths), jsonQuoted));
    page.add("measures", jsonListOf(shown.subspan(paths), jsonQuoted));
    page.add("rows", jsonListOf(rows.finish(), std::identity()));
}

} // namespace ferretsim::page
