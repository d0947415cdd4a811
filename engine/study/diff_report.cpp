// The findings of a comparison, as text and as JSON.
#include "files/json_list.hpp"
#include "study/diff.hpp"
#include "study/diff_findings.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace ferretsim {
namespace {

constexpr std::size_t subjectsInText = 10;
constexpr std::size_t subjectsInJson = 1000;

using RankedSubject = const std::pair<const std::string, SubjectErrors>*;

/// By missing rows, and then by the error of each quantity in turn, so bodies go by position.
std::vector<RankedSubject> worstSubjects(const TableFindings& table, std::size_t most) {
    std::vector<RankedSubject> ranked;
    ranked.reserve(table.subjects.size());
    for (const auto& subject : table.subjects)
        ranked.push_back(&subject);
    std::ranges::stable_sort(ranked, [](RankedSubject a, RankedSubject b) {
        if (a->second.unmatched != b->second.unmatched)
            return a->second.unmatched > b->second.unmatched;
        return std::ranges::lexicographical_compare(b->second.worst, a->second.worst, {}, &WorstError::error,
                                                    &WorstError::error);
    });
    ranked.resize(std::min(ranked.size(), most));
    return ranked;
}

/// Null if none parts. Of several at once, the first table.
const TableFindings* firstToPart(const DiffFindings& findings) {
    const TableFindings* first = nullptr;
    double time = 0;
    for (const TableFindings& table : findings.tables)
        if (table.first && (first == nullptr || table.first->time < time)) {
            first = &table;
            time = table.first->time;
        }
    return first;
}

bool allAgree(const DiffFindings& findings) {
    return findings.faults.empty() && std::ranges::all_of(findings.tables, &TableFindings::agree);
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

class DiffText {
public:
    explicit DiffText(const DiffFindings& findings)
        : labels_(findings.labels), ofSweep_(findings.tables.front().ofSweep) {
        addVerdict(findings);
        for (const std::string& fault : findings.faults)
            addLine(fault);
        for (const TableFindings& table : findings.tables)
            if (!table.agree())
                addTable(table);
        if (findings.level && !findings.level->listed.empty())
            addLevel(*findings.level);
        else if (findings.level && !allAgree(findings))
            addLine("\nThe levels are the same.");
        for (const std::string& remark : findings.remarks)
            addLine(remark);
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    void addLine(std::string_view line) { text_.append(line).append("\n"); }

    [[nodiscard]] std::string at(double time) const {
        return ofSweep_ ? fmt::format("case {:.0f}", time) : fmt::format("{:.9g} s", time);
    }

    void addVerdict(const DiffFindings& findings) {
        const std::string files = labels_[0] + " and " + labels_[1];
        const TableFindings* first = firstToPart(findings);
        if (allAgree(findings)) {
            std::vector<std::string> sizes;
            sizes.reserve(findings.tables.size());
            for (const TableFindings& table : findings.tables)
                sizes.push_back(fmt::format("{} ({})", table.layout->name, counted(table.rows, "row")));
            addLine(fmt::format("{} agree in {}.", files, fmt::join(sizes, ", ")));
        } else if (first != nullptr && first->first) {
            addLine(fmt::format("{} differ, first at {} in {}.", files, at(first->first->time),
                                first->layout->name));
        } else {
            addLine(files + " do not agree.");
        }
    }

    void addTable(const TableFindings& table) {
        addLine(fmt::format("\n{}: {} in both files, {} different", table.layout->name,
                            counted(table.rows, "row"), table.differingRows));
        if (table.first)
            addLine(fmt::format("  first {}at {}: {}", table.layout->rowSet == RowSet::Timed ? "event " : "",
                                at(table.first->time), partingText(*table.first)));
        for (const std::size_t side : {0, 1}) {
            if (!table.unmatchedColumns[side].empty())
                addLine(fmt::format("  columns only in {}: {}", labels_[side],
                                    fmt::join(table.unmatchedColumns[side], ", ")));
            if (const UnmatchedTimes& times = table.unmatchedTimes[side]; times.count > 0)
                addLine(fmt::format("  {} only in {}, from {} to {}",
                                    counted(times.count, ofSweep_ ? "case" : "sample"), labels_[side],
                                    at(times.first), at(times.last)));
        }
        if (table.subjects.empty())
            return;
        if (table.subjects.size() > 1 || table.layout->keys.empty())
            addLine("  worst: " + errorsText(table, table.overall));
        if (table.layout->keys.empty())
            return;
        for (const RankedSubject subject : worstSubjects(table, subjectsInText))
            addLine(fmt::format("  worst for {}: {}", subject->first, errorsText(table, subject->second)));
        if (table.subjects.size() > subjectsInText)
            addLine(fmt::format("  and {}{} more",
                                table.subjects.size() == TableFindings::mostSubjects ? "at least " : "",
                                table.subjects.size() - subjectsInText));
    }

    [[nodiscard]] std::string partingText(const Parting& parting) const {
        if (parting.column.empty())
            return fmt::format("{} is only in {}", parting.subject.empty() ? "it" : parting.subject,
                               labels_[parting.onlyIn]);
        return fmt::format("{}{}{} is {}", parting.column, parting.subject.empty() ? "" : " of ",
                           parting.subject, valuesText(parting.values[0], parting.values[1]));
    }

    [[nodiscard]] std::string valuesText(const std::string& a, const std::string& b) const {
        return fmt::format("{} in {} and {} in {}", a, labels_[0], b, labels_[1]);
    }

    [[nodiscard]] std::string errorsText(const TableFindings& table, const SubjectErrors& errors) const {
        std::vector<std::string> parts;
        for (const std::size_t side : {0, 1})
            if (errors.unmatched[side] > 0)
                parts.push_back(counted(errors.unmatched[side], "row") + " only in " + labels_[side]);
        for (std::size_t i = 0; i < errors.worst.size(); ++i) {
            const WorstError& worst = errors.worst[i];
            if (worst.error > 0)
                parts.push_back(fmt::format(
                    "{} {} at {}", table.quantities[i],
                    std::isinf(worst.error) ? "unlike" : fmt::format("{:.3g}", worst.error), at(worst.time)));
        }
        return fmt::format("{}", fmt::join(parts, ", "));
    }

    void addLevel(const LevelChanges& changes) {
        addLine("\nThe levels differ:");
        for (const LevelChange& change : changes.listed)
            addLine(fmt::format(
                "  {} is {}", change.path,
                valuesText(change.values[0].value_or("absent"), change.values[1].value_or("absent"))));
        if (changes.more)
            addLine("  and more");
    }

    Both<std::string> labels_;
    bool ofSweep_;
    std::string text_;
};

/// With the members "a" and "b".
template <class T, class ToJson>
std::string jsonOfBoth(const Both<T>& both, ToJson toJson) {
    JsonText object('{');
    object.add("a", toJson(both[0]));
    object.add("b", toJson(both[1]));
    return object.finish();
}

std::string jsonOfParting(const TableFindings* table) {
    if (table == nullptr || !table->first)
        return "null";
    const Parting& parting = *table->first;
    JsonText object('{');
    object.add("table", jsonQuoted(table->layout->name));
    object.add("time", numberText(parting.time));
    object.add("name", jsonQuoted(parting.subject));
    if (parting.column.empty()) {
        object.add("onlyIn", parting.onlyIn == 0 ? "\"a\"" : "\"b\"");
    } else {
        object.add("column", jsonQuoted(parting.column));
        object.add("values", jsonOfBoth(parting.values, [](const std::string& value) {
                       return value.starts_with('"') || parseNumber(value) ? value : jsonQuoted(value);
                   }));
    }
    return object.finish();
}

void addErrorsToJson(JsonText& object, const TableFindings& table, const SubjectErrors& errors) {
    JsonText worst('{');
    for (std::size_t i = 0; i < errors.worst.size(); ++i) {
        const auto [error, time] = errors.worst[i];
        if (error > 0)
            worst.add(table.quantities[i], fmt::format(R"({{"error": {}, "time": {}}})",
                                                       std::isinf(error) ? "null" : numberText(error), time));
    }
    object.add("worst", worst.finish());
    object.add("rowsOnlyIn",
               jsonOfBoth(errors.unmatched, [](std::size_t rows) { return std::to_string(rows); }));
}

std::string jsonOfTable(const TableFindings& table) {
    JsonText object('{');
    object.add("agree", fmt::to_string(table.agree()));
    object.add("rows", std::to_string(table.rows));
    object.add("differingRows", std::to_string(table.differingRows));
    object.add("first", jsonOfParting(&table));
    addErrorsToJson(object, table, table.overall);
    object.add("timesOnlyIn", jsonOfBoth(table.unmatchedTimes, [](const UnmatchedTimes& times) {
                   return std::to_string(times.count);
               }));
    object.add("columnsOnlyIn", jsonOfBoth(table.unmatchedColumns, [](const auto& columns) {
                   return jsonListOf(columns, jsonQuoted);
               }));
    JsonText byName('{');
    for (const RankedSubject subject :
         worstSubjects(table, table.layout->keys.empty() ? 0 : subjectsInJson)) {
        JsonText errors('{');
        addErrorsToJson(errors, table, subject->second);
        byName.add(subject->first, errors.finish());
    }
    object.add("byName", byName.finish());
    return object.finish();
}

std::string jsonOfLevel(const LevelChanges& changes) {
    JsonText object('{');
    for (const LevelChange& change : changes.listed)
        object.add(change.path, jsonOfBoth(change.values, [](const std::optional<std::string>& value) {
                       return value ? jsonQuoted(*value) : "null";
                   }));
    return object.finish();
}

std::string jsonOfFindings(const DiffFindings& findings) {
    JsonText object('{');
    object.add("agree", fmt::to_string(allAgree(findings)));
    object.add("files", jsonOfBoth(findings.labels, jsonQuoted));
    object.add("faults", jsonListOf(findings.faults, jsonQuoted));
    object.add("first", jsonOfParting(firstToPart(findings)));
    JsonText tables('{');
    for (const TableFindings& table : findings.tables)
        tables.add(table.layout->name, jsonOfTable(table));
    object.add("tables", tables.finish());
    object.add("level", findings.level ? jsonOfLevel(*findings.level) : "null");
    object.add("remarks", jsonListOf(findings.remarks, jsonQuoted));
    return object.finish() + "\n";
}

} // namespace

DiffResult reportOf(const DiffFindings& findings) {
    return {allAgree(findings), DiffText(findings).text(), jsonOfFindings(findings)};
}

} // namespace ferretsim
