#include "level/text/curve_file.hpp"

#include "support/text.hpp"
#include "tables/csv/reader.hpp"

#include <cmath>

namespace ferretsim {
namespace {

std::size_t curveColumnNamed(const CsvReader& reader, const std::string& name) {
    if (const std::optional<std::size_t> column = reader.findColumn(name))
        return *column;
    NearMiss nearMiss(name);
    for (const std::string& known : reader.header())
        nearMiss.offer(known);
    throw reader.formError("there is no column " + inQuotes(name) + nearMiss.hint());
}

/// Of x and y. An index column that pandas added has no name, and does not count.
std::pair<std::size_t, std::size_t> curveColumns(const CsvReader& reader, const std::string& xName,
                                                 const std::string& yName) {
    std::vector<std::size_t> named;
    for (std::size_t column = 0; column < reader.header().size(); ++column)
        if (!reader.header()[column].empty())
            named.push_back(column);
    if (named.size() < 2)
        throw reader.formError("expected two columns, for x and y");
    const std::size_t x = xName.empty() ? named.front() : curveColumnNamed(reader, xName);
    if (yName.empty() && named.size() > 2)
        throw reader.error("there are " + std::to_string(named.size()) +
                           R"( columns; say which are the curve's with "x" and "y")");
    const std::size_t y = !yName.empty() ? curveColumnNamed(reader, yName) : named[x == named[0] ? 1 : 0];
    if (x == y)
        throw reader.error("the column " + inQuotes(reader.header()[x]) +
                           R"( cannot be both x and y; say which are the curve's with "x" and "y")");
    return {x, y};
}

double finiteCell(const CsvReader& reader, std::size_t column) {
    const double value = reader.number(column);
    if (!std::isfinite(value))
        throw reader.error("expected a number in the column " + inQuotes(reader.header()[column]) + ", not " +
                           (reader.text(column).empty() ? "an empty cell" : inQuotes(reader.text(column))));
    return value;
}

} // namespace

CurvePoints parseCurveFile(std::string text, const std::string& file, const std::string& xName,
                           const std::string& yName) {
    CsvReader reader(file, std::move(text), [&](std::string_view cell) {
        return equalIgnoringCase(cell, xName) || equalIgnoringCase(cell, yName);
    });
    const auto [xColumn, yColumn] = curveColumns(reader, xName, yName);
    const bool hasNoHeader =
        xName.empty() && yName.empty() && reader.tryNumber(xColumn) && reader.tryNumber(yColumn);
    CurvePoints points;
    for (bool hasRow = hasNoHeader || reader.next(); hasRow; hasRow = reader.next()) {
        const double x = finiteCell(reader, xColumn);
        if (const std::string cause = points.x.empty() ? "" : explainNotRising(points.x.back(), x);
            !cause.empty())
            throw reader.error(cause);
        points.x.push_back(x);
        points.y.push_back(finiteCell(reader, yColumn));
    }
    if (points.x.empty())
        throw reader.error("there are no rows under the header");
    return points;
}

std::string explainNotRising(double previous, double x) {
    if (x > previous)
        return "";
    return "x must rise from point to point, but " + numberText(x) + " follows " + numberText(previous) +
           (x == previous ? R"(; for a jump, use "interpolate": "step")" : "");
}

} // namespace ferretsim
