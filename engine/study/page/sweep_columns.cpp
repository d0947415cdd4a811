#include "study/page/sweep_columns.hpp"

#include "expression/parser.hpp"
#include "gauges/table.hpp"
#include "study/sweep/case_file.hpp"
#include "support/text.hpp"
#include "tables/path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace ferretsim::page {
namespace {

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

bool canBePath(const std::string& column) {
    return startsWithLevelKey(column) && !isComputed(column) && !namesMeasure(column);
}

/// A measure may also be named like one of a level's keys.
bool canBeMeasure(std::string_view column) {
    return namesComponent(column) || column.find_first_of(".[") == std::string_view::npos;
}

std::string cellOf(const StoredRow& row, std::size_t column) {
    return std::isnan(row.numbers[column]) ? row.notes[column] : numberText(row.numbers[column]);
}

/// Whether two cases that are alike in the columns before this one differ afterwards. Some path must follow,
/// then.
bool tellsCasesApart(std::span<const StoredRow> rows, std::size_t column, std::size_t columns) {
    std::map<std::vector<std::string>, std::vector<std::string>> outcomes;
    return std::ranges::any_of(rows, [&](const StoredRow& row) {
        std::array<std::vector<std::string>, 2> cells;
        for (std::size_t i = 0; i < columns; ++i)
            cells.at(i < column ? 0 : 1).push_back(cellOf(row, i));
        return outcomes.emplace(cells[0], cells[1]).first->second != cells[1];
    });
}

/// The place of each case in the order of the column's numbers. Empty if any repeats or is missing.
std::vector<double> ranksIn(std::span<const StoredRow> rows, std::size_t column) {
    std::map<double, std::size_t> cases;
    for (const StoredRow& row : rows)
        if (std::isnan(row.numbers[column]) || !cases.emplace(row.numbers[column], cases.size()).second)
            return {};
    std::vector<double> ranks(rows.size());
    for (double rank = 0; const auto& entry : cases)
        ranks[entry.second] = rank++;
    return ranks;
}

/// By Spearman's coefficient: they are in one order, or nearer to it than three standard deviations of
/// chance.
bool goTogether(std::span<const double> a, std::span<const double> b) {
    const auto count = static_cast<double>(a.size());
    const double squares = std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                                              [](double x, double y) { return square(x - y); });
    const double coefficient = abs(1 - 6 * squares / (count * (square(count) - 1)));
    return (coefficient == 1 && count > 4) || coefficient * sqrt(count - 1) > 3;
}

/// After a column that is shuffled, as random values are, it is another such if it follows none of those
/// before it.
bool looksDrawn(std::span<const StoredRow> rows, std::size_t column) {
    const std::vector<double> own = ranksIn(rows, column);
    bool followsShuffled = false;
    for (std::size_t earlier = 0; earlier < column && !own.empty(); ++earlier) {
        const std::vector<double> other = ranksIn(rows, earlier);
        if (!other.empty() && goTogether(own, other))
            return false;
        followsShuffled = followsShuffled ||
                          !(std::ranges::is_sorted(other) || std::ranges::is_sorted(other, std::greater()));
    }
    return followsShuffled;
}

} // namespace

std::size_t countPaths(std::span<const std::string> columns, std::span<const StoredRow> rows, Notes& notes) {
    const auto firstPath = std::ranges::find_if(columns, startsWithLevelKey);
    const auto labels =
        static_cast<std::size_t>(firstPath != columns.end() ? firstPath - columns.begin() : 0);
    for (std::size_t i = labels == 0 ? 1 : labels; i < columns.size(); ++i) {
        if (!canBePath(columns[i]))
            return i;
        const auto hasText = [&](const StoredRow& row) {
            return std::isnan(row.numbers[i]) && !row.notes[i].empty();
        };
        if (!canBeMeasure(columns[i]) || std::ranges::any_of(rows, hasText))
            continue;
        if (i + 1 == columns.size() ||
            std::ranges::any_of(rows, [&](const StoredRow& row) { return cellOf(row, i).empty(); }))
            return i;
        if (tellsCasesApart(rows, i, columns.size()))
            continue;
        const bool isPath = labels > 0 || looksDrawn(rows, i);
        notes.push_back(fmt::format("{} could be a path or a measure, and its values look like those of a "
                                    "{}; an HDF5 file says which it is",
                                    inQuotes(columns[i]), isPath ? "path" : "measure"));
        if (!isPath)
            return i;
    }
    return columns.size();
}

} // namespace ferretsim::page
