#include "study/diff/diff.hpp"

#include "study/diff/levels.hpp"
#include "study/diff/table.hpp"
#include "study/stored_tables.hpp"
#include "support/diagnostics.hpp"
#include "support/error_in.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace ferretsim {
namespace {

using OutputPair = Both<std::unique_ptr<OutputReader>>;

bool namesSweepColumn(std::string_view name) {
    return name.find_first_of(".[") != std::string_view::npos;
}

double usableTolerance(double tolerance) {
    if (std::isnan(tolerance) || tolerance < 0)
        throw InputError("expected a tolerance of 0 or more, not " + numberText(tolerance));
    return tolerance;
}

/// As the tables spell it.
std::string_view toleranceName(std::string_view typed) {
    if (namesSweepColumn(typed))
        return typed;
    std::vector<std::string_view> names{"time"};
    for (const TableLayout* layout : allLayouts()) {
        names.push_back(layout->name);
        for (const Quantity& column : layout->further)
            names.push_back(column.name);
        for (const Quantity& quantity : layout->quantities) {
            names.push_back(quantity.name);
            names.insert(names.end(), quantity.components.begin(), quantity.components.end());
        }
    }
    NearMiss nearMiss(typed);
    for (const std::string_view name : names) {
        if (equalIgnoringCase(name, typed))
            return name;
        nearMiss.offer(name);
    }
    throw InputError("expected a quantity, column or table, such as position, vx or energy, not " +
                     inQuotes(typed) + nearMiss.hint());
}

/// A sweep's column may have any name, so only the files can tell whether one is mistyped.
DiffTolerances withNamesChecked(const DiffTolerances& typed, std::span<const std::string> columns) {
    DiffTolerances checked{typed.absolute, typed.relative, {}};
    for (const auto& named : typed.named) {
        if (std::ranges::find(columns, named.first) != columns.end())
            checked.named.insert(named);
        else if (namesSweepColumn(named.first))
            throw InputError("there is a tolerance for " + inQuotes(named.first) +
                             ", but neither file has that column");
        else
            blaming("--tol", [&] { checked.set(named.first, named.second); });
    }
    return checked;
}

std::string contentsOf(const OutputReader& file) {
    std::vector<std::string_view> names;
    for (const TableLayout* layout : file.tables())
        names.push_back(layout->name);
    return fmt::format("{}", fmt::join(names, ", "));
}

void addTable(const OutputPair& files, const TableLayout& layout, const DiffTolerances& tolerances,
              DiffFindings& findings) {
    const DiffManner manner{files[0]->isText() || files[1]->isText(), !files[0]->sweepColumns().empty()};
    const Both<std::unique_ptr<TableReader>> tables{files[0]->read(layout), files[1]->read(layout)};
    findings.tables.push_back(compareTables(layout, {tables[0].get(), tables[1].get()}, tolerances, manner));
}

/// Those of either file, or none if both are runs.
std::vector<std::string> sweepColumnsOf(const OutputPair& files, const Both<std::string>& labels) {
    std::vector<std::string> columns = files[0]->sweepColumns();
    const std::vector<std::string> others = files[1]->sweepColumns();
    if (columns.empty() != others.empty())
        throw InputError(fmt::format("{} is a run and {} is a sweep, so they cannot be compared",
                                     labels[columns.empty() ? 0 : 1], labels[columns.empty() ? 1 : 0]));
    for (const std::string& column : others)
        if (std::ranges::count(columns, column) == 0)
            columns.push_back(column);
    return columns;
}

/// A further column is compared if both files have it.
TableLayout withCommonColumns(const OutputPair& files, const TableLayout& layout) {
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < layout.further.size(); ++place)
        if (const std::string_view name = layout.further[place].name;
            files[0]->hasFurther(layout, name) && files[1]->hasFurther(layout, name))
            places.push_back(place);
    return layout.with(places);
}

void addCommonTables(const OutputPair& files, const DiffTolerances& tolerances, DiffFindings& findings) {
    const bool anyText = files[0]->isText() || files[1]->isText();
    for (const TableLayout* layout : allLayouts()) {
        const Both<bool> has{std::ranges::count(files[0]->tables(), layout) > 0,
                             std::ranges::count(files[1]->tables(), layout) > 0};
        if (has[0] && has[1]) {
            addTable(files, findings.layouts.emplace_back(withCommonColumns(files, *layout)), tolerances,
                     findings);
        } else if (has[0] != has[1] && !anyText) {
            findings.remarks.push_back(fmt::format("Only {} has the table {}, which was not compared.",
                                                   findings.labels[has[0] ? 0 : 1], layout->name));
        }
    }
    if (findings.tables.empty())
        throw InputError(fmt::format("there is no table to compare: {} holds {}, and {} holds {}",
                                     findings.labels[0], contentsOf(*files[0]), findings.labels[1],
                                     contentsOf(*files[1])));
}

void findCuts(const OutputPair& files, Both<const DiffInput*> inputs, DiffFindings& findings) {
    for (const std::size_t side : {0, 1}) {
        std::string sign = files[side]->signOfCut();
        if (sign.empty() && hasPartialName(inputs[side]->file))
            sign = "its name is that of a run that stopped short";
        if (sign.empty() && findings.tables.front().lostDigits[side])
            sign = "it has no last line end, and its last number lacks digits that the other file has";
        if (!sign.empty())
            findings.faults.push_back(fmt::format("{} is incomplete: {}.", findings.labels[side], sign));
    }
    if (files[0]->endsInMidLine() && files[1]->endsInMidLine())
        findings.faults.emplace_back(
            "Both files end without a line end, so they may be cut short. If one is whole, add it there.");
}

void compareProvenance(const OutputPair& files, DiffFindings& findings) {
    if (files[0]->isText() || files[1]->isText())
        return;
    const Both<Provenance> made{files[0]->provenance().value_or(Provenance{}),
                                files[1]->provenance().value_or(Provenance{})};
    findings.level = compareLevels(made, findings.labels);
    if (made[0].programVersion != made[1].programVersion)
        findings.remarks.push_back(fmt::format("{} is from ferretsim {}, and {} from {}.", findings.labels[0],
                                               made[0].programVersion, findings.labels[1],
                                               made[1].programVersion));
}

void remarkOnRounding(const OutputPair& files, DiffFindings& findings) {
    const TableFindings& table = findings.tables.front();
    if ((files[0]->isText() || files[1]->isText()) && table.first && !table.beyondRounding)
        findings.remarks.emplace_back(
            "Only the last digits differ, as when pandas or a spreadsheet has saved a file. Allow for that "
            "with\n"
            "--rtol 1e-12 --atol 1e-15, or give read_csv float_precision=\"round_trip\".");
}

} // namespace

void DiffTolerances::set(std::string_view name, double tolerance) {
    named[std::string(toleranceName(name))] = usableTolerance(tolerance);
}

void DiffTolerances::parse(std::string_view assignment) {
    const std::size_t equals = assignment.rfind('='); // a measure may hold one too
    const std::optional<double> tolerance =
        equals == std::string_view::npos ? std::nullopt : parseNumber(trimmed(assignment.substr(equals + 1)));
    if (!tolerance)
        throw InputError("expected NAME=NUMBER, as in position=1e-3, not " + inQuotes(assignment));
    named[std::string(trimmed(assignment.substr(0, equals)))] = usableTolerance(*tolerance);
}

std::optional<double> DiffTolerances::find(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names)
        if (const auto found = named.find(name); found != named.end())
            return found->second;
    return std::nullopt;
}

DiffResult diffFiles(const DiffInput& a, const DiffInput& b, const DiffTolerances& tolerances) {
    const OutputPair files{openOutput(a.file), openOutput(b.file)};
    DiffFindings findings;
    findings.labels = {a.label.empty() ? a.file.string() : a.label,
                       b.label.empty() ? b.file.string() : b.label};
    const std::vector<std::string> columns = sweepColumnsOf(files, findings.labels);
    const DiffTolerances checked = withNamesChecked(tolerances, columns);
    const TableLayout cases = casesLayout(columns);
    if (!columns.empty())
        addTable(files, cases, checked, findings);
    addCommonTables(files, checked, findings);
    findCuts(files, {&a, &b}, findings);
    compareProvenance(files, findings);
    remarkOnRounding(files, findings);
    return {allAgree(findings), textOfFindings(findings), gistOfFindings(findings), jsonOfFindings(findings)};
}

} // namespace ferretsim
