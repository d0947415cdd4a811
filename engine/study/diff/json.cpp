// The findings of a comparison, for scripts.
#include "files/json_list.hpp"
#include "study/diff/findings.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace ferretsim {
namespace {

constexpr std::size_t subjectsInJson = 1000;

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

} // namespace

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

} // namespace ferretsim
