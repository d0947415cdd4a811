#include "study/fit/measured.hpp"

#include "files/output_reader.hpp"
#include "gauges/table.hpp"
#include "support/error_in.hpp"
#include "support/text.hpp"
#include "tables/csv/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <numbers>

namespace ferretsim {
namespace {

constexpr double unmeasured = std::numeric_limits<double>::quiet_NaN();

/// Where each quantity starts among the numbers of a row of the bodies table.
constexpr std::size_t positionCell = 0;
constexpr std::size_t rotationCell = 3;
constexpr std::size_t velocityCell = 7;
constexpr std::size_t spinCell = 10;

/// Checks rows and gathers them. Rows of different bodies may come in any order.
class SightingList {
public:
    explicit SightingList(const std::string& file) { measured_.file = file; }

    void add(std::uint32_t line, double time, std::string_view name, std::span<const double> cells) {
        line_ = line;
        if (std::ranges::all_of(cells, [](double cell) { return std::isnan(cell); }))
            return;
        if (!std::isfinite(time))
            refuse("this row has no time");
        if (std::ranges::any_of(cells, [](double cell) { return std::isinf(cell); }))
            refuse("this row has an infinite number; leave the cell empty if it was not measured");
        const auto [known, isNew] = tracks_.try_emplace(std::string(name), Track{tracks_.size(), -infinity});
        if (isNew)
            measured_.bodies.push_back({known->first, {line, 0}});
        Track& track = known->second;
        if (time <= track.latest)
            refuse(
                fmt::format("time {} follows time {}; each body's times must rise, with one trial in a file",
                            time, track.latest));
        track.latest = time;
        const auto vectorAt = [&](std::size_t i) { return Vec3{cells[i], cells[i + 1], cells[i + 2]}; };
        measured_.sightings.push_back({time, track.body, vectorAt(positionCell),
                                       rotationIn(cells.subspan(rotationCell)), vectorAt(velocityCell),
                                       vectorAt(spinCell)});
    }

    Measured finish() {
        line_ = 0;
        std::vector<Sighting>& sightings = measured_.sightings;
        std::ranges::sort(sightings, {}, [](const Sighting& one) { return std::pair(one.time, one.body); });
        if (sightings.empty() || sightings.front().time == sightings.back().time)
            refuse("a fit needs measurements at two times or more, since the first only starts the run");
        const double start = sightings.front().time;
        for (Sighting& sighting : sightings)
            sighting.time -= start;
        return std::move(measured_);
    }

private:
    struct Track {
        std::size_t body;
        double latest;
    };

    [[nodiscard]] std::optional<Quat> rotationIn(std::span<const double> cells) const {
        const Quat q{cells[0], cells[1], cells[2], cells[3]};
        const double size = sqrt(lengthSquared(q.vector()) + square(q.w));
        if (std::isnan(size))
            return std::nullopt;
        if (abs(size - 1) > 0.05)
            refuse(fmt::format("qx, qy, qz and qw have length {:.3g}; expected a unit quaternion", size));
        return normalized(q);
    }

    [[noreturn]] void refuse(const std::string& message) const {
        throw errorIn(measured_.file, message, {line_, 0});
    }

    Measured measured_;
    std::map<std::string, Track> tracks_;
    std::uint32_t line_ = 0;
};

/// Such as "x", "Time (s)" or "vx [mm/s]".
struct Heading {
    std::string name;
    std::string unit;
};

Heading headingOf(std::string_view cell) {
    Heading heading;
    const std::size_t bracket = cell.find_first_of("([");
    if (bracket != std::string_view::npos && (cell.ends_with(')') || cell.ends_with(']'))) {
        heading.unit = trimmed(cell.substr(bracket + 1, cell.size() - bracket - 2));
        cell = cell.substr(0, bracket);
    }
    heading.name = lowercase(trimmed(cell));
    if (heading.name == "t")
        heading.name = "time";
    return heading;
}

struct Unit {
    std::string_view base;
    std::string_view name;
    double perBase;
};

constexpr std::array measuredUnits{Unit{"s", "s", 1},
                                   Unit{"s", "ms", 1000},
                                   Unit{"m", "m", 1},
                                   Unit{"m", "cm", 100},
                                   Unit{"m", "mm", 1000},
                                   Unit{"m/s", "m/s", 1},
                                   Unit{"m/s", "cm/s", 100},
                                   Unit{"m/s", "mm/s", 1000},
                                   Unit{"1", "1", 1},
                                   Unit{"rad/s", "rad/s", 1},
                                   Unit{"rad/s", "deg/s", 180 / std::numbers::pi}};

bool isMeasuredColumn(std::string_view cell) {
    const std::string name = headingOf(cell).name;
    return name == "time" || name == "body" ||
           std::ranges::count(bodiesTable().layout.numberColumns(), name) > 0;
}

class MeasuredCsv {
public:
    explicit MeasuredCsv(const std::string& file)
        : file_(file), csv_(file, isMeasuredColumn), time_(find("time", "s")), body_(find("body", "1")) {
        if (!time_.index)
            throw csv_.formError("no column is headed time; expected a header such as time,x,y");
        for (const Quantity& quantity : bodiesTable().layout.quantities)
            for (const std::string_view name : quantity.columns())
                numbers_.push_back(find(name, quantity.units));
        if (std::ranges::none_of(numbers_, isThere))
            throw csv_.formError("no column holds a measurement; expected any of " +
                                 alternatives(bodiesTable().layout.numberColumns()));
        const auto rotation = std::span(numbers_).subspan(rotationCell, 4);
        if (std::ranges::any_of(rotation.first(3), isThere) != isThere(rotation.back()))
            throw csv_.error("a rotation needs the column qw, and one or more of qx, qy and qz");
        for (Column& column : rotation.first(3))
            column.ifAbsent = isThere(rotation.back()) ? 0 : unmeasured; // a turn in a plane
    }

    Measured read() {
        SightingList list(file_);
        std::vector<double> cells(numbers_.size());
        while (csv_.next()) {
            std::ranges::transform(numbers_, cells.begin(), [&](const Column& one) { return number(one); });
            const std::string_view name = body_.index ? csv_.name(*body_.index) : "";
            if (body_.index && name.empty())
                throw csv_.error("this row names no body");
            list.add(csv_.line(), number(time_), name, cells);
        }
        Measured measured = list.finish();
        for (const std::string& cell : csv_.header())
            if (!cell.empty() && !isMeasuredColumn(cell))
                measured.unusedColumns.push_back(cell);
        return measured;
    }

private:
    struct Column {
        std::optional<std::size_t> index;
        double perBase = 1;
        double ifAbsent = unmeasured;
    };

    static bool isThere(const Column& column) { return column.index.has_value(); }

    [[nodiscard]] Column find(std::string_view name, std::string_view baseUnit) const {
        Column column;
        for (std::size_t i = 0; i < csv_.header().size(); ++i) {
            const Heading heading = headingOf(csv_.header()[i]);
            if (heading.name != name)
                continue;
            if (column.index)
                throw csv_.error("two columns hold " + heading.name);
            column = {i, heading.unit.empty() ? 1 : unitsPerBase(heading, baseUnit)};
        }
        return column;
    }

    [[nodiscard]] double unitsPerBase(const Heading& heading, std::string_view base) const {
        std::vector<std::string_view> known;
        for (const Unit& unit : measuredUnits) {
            if (unit.base != base)
                continue;
            if (equalIgnoringCase(unit.name, heading.unit))
                return unit.perBase;
            known.push_back(unit.name);
        }
        throw csv_.formError(fmt::format("{} is in {}; expected {}", heading.name, inQuotes(heading.unit),
                                         alternatives(known)));
    }

    [[nodiscard]] double number(const Column& column) const {
        if (!column.index)
            return column.ifAbsent;
        for (const char* gap : {"NA", "N/A", "#N/A", "NaN"})
            if (equalIgnoringCase(csv_.text(*column.index), gap))
                return unmeasured;
        return csv_.number(*column.index) / column.perBase;
    }

    std::string file_;
    CsvReader csv_;
    Column time_;
    Column body_;
    std::vector<Column> numbers_;
};

Measured readMeasuredHdf5(const std::string& file) {
    const std::array known{&bodiesTable().layout};
    const std::unique_ptr<OutputReader> output = openHdf5Output(file, known);
    if (output->tables().empty() || !output->sweepColumns().empty())
        throw errorIn(file, "expected the bodies table of one run");
    SightingList list(file);
    const std::unique_ptr<TableReader> table = output->read(*known.front());
    for (StoredRow row; table->next(row);)
        list.add(0, row.time, row.keys.front(), row.numbers);
    return list.finish();
}

} // namespace

Measured readMeasured(const std::string& file) {
    return isHdf5File(file) ? readMeasuredHdf5(file) : MeasuredCsv(file).read();
}

} // namespace ferretsim
