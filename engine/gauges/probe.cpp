#include "gauges/probe.hpp"

#include "support/diagnostics.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <optional>

namespace ferretsim {
namespace {

/// As paths into a level do, velocity.x and velocity[0] both name a component.
std::optional<std::size_t> componentOf(const Quantity& quantity, const PathStep& step) {
    for (std::size_t i = 0; i < quantity.components.size(); ++i)
        if (step.kind == PathStep::Kind::Number
                ? step.number == i
                : equalIgnoringCase(step.text, std::string_view("xyzw").substr(i, 1)))
            return i;
    return std::nullopt;
}

std::optional<Probe::Slot> slotIn(const Quantity& quantity, std::span<const PathStep> steps) {
    const std::string& word = steps.front().text;
    if (steps.size() == 2 && equalIgnoringCase(word, quantity.name))
        if (const auto component = componentOf(quantity, steps.back()))
            return Probe::Slot{*component};
    if (steps.size() != 1 || word.empty())
        return std::nullopt;
    for (std::size_t i = 0; i < quantity.columns().size(); ++i)
        if (equalIgnoringCase(word, quantity.columns()[i]))
            return Probe::Slot{i};
    return std::nullopt;
}

std::vector<std::string_view> everyColumn(const TableLayout& layout) {
    std::vector<std::string_view> words = layout.numberColumns();
    for (const Quantity& column : layout.further)
        words.push_back(column.name);
    return words;
}

std::size_t keyCountIn(const Table& table, const Path& path) {
    return table.keyCount != nullptr && path.size() > 1 ? table.keyCount(path[1]) : table.layout.keys.size();
}

Probe::Slot findSlot(const Table& table, const Path& path) {
    const TableLayout& layout = table.layout;
    const std::size_t leading = 1 + keyCountIn(table, path);
    if (layout.rowSet == RowSet::Timed && path.size() > 1 && path.size() <= leading)
        return {.time = true};
    if (path.size() <= leading)
        throw InputError(expectedPathInto(layout));
    std::size_t firstColumn = 0;
    for (const Quantity& quantity : layout.quantities) {
        if (const auto slot = slotIn(quantity, std::span(path).subspan(leading)))
            return {firstColumn + slot->column, &quantity};
        firstColumn += quantity.columns().size();
    }
    for (std::size_t place = 0; place < layout.further.size(); ++place)
        if (slotIn(layout.further[place], std::span(path).subspan(leading)))
            return {.column = firstColumn, .quantity = &layout.further[place], .further = place};
    NearMiss nearMiss(path[leading].text);
    for (const std::string_view column : everyColumn(layout))
        nearMiss.offer(column);
    throw InputError(expectedPathInto(layout) + nearMiss.hint());
}

Selection selectionOf(const Table& table, const Path& path, const Probe::Slot& slot, Figure figure) {
    const auto keys = std::span(path).subspan(1, std::min(keyCountIn(table, path), path.size() - 1));
    Selection selection{.keys = {keys.begin(), keys.end()}};
    if (slot.quantity != nullptr) {
        selection.quantity = slot.quantity->name;
        selection.figure = slot.quantity->overStep ? figure : Figure::Mean;
    }
    if (slot.further)
        selection.columns.emplace_back(selection.quantity);
    return selection;
}

} // namespace

std::string expectedPathInto(const TableLayout& layout) {
    std::string form(layout.name);
    if (layout.rowSet == RowSet::Timed)
        return "expected " + form + ".EVENT.NAME, " + form + ".EVENT.NAME.NAME or " + form +
               ".EVENT.NAME.NAME.value";
    for (std::size_t i = 0; i < layout.keys.size(); ++i)
        form += ".NAME";
    return "expected " + form + ".COLUMN, where COLUMN is " + alternatives(everyColumn(layout));
}

Probe::Probe(const Level& level, const Path& path, Figure figure)
    : Probe(level, path, figure, tableNamed(path.front().text)) {}

Probe::Probe(const Level& level, const Path& path, Figure figure, const Table& table)
    : slot_(findSlot(table, path)), selection_(selectionOf(table, path, slot_, figure)),
      reader_(table.select(level, selection_)),
      layout_(
          std::make_shared<const TableLayout>(table.layout.with(furtherColumns(table.layout, selection_)))),
      rows_(*layout_) {
    if (table.cells != nullptr)
        cells_ = table.cells(level, selection_, slot_.column + slot_.further.value_or(0));
}

void Probe::read(const Snapshot& now, std::vector<double>& values) {
    values.clear();
    for (const Cell& cell : cells_)
        values.push_back(cell.read(now));
    if (!cells_.empty())
        return;
    rows_.clear();
    reader_.addRows(now, rows_);
    for (std::size_t row = 0; row < rows_.size(); ++row)
        values.push_back(slot_.time ? rows_.time(row) : rows_.numbers(row)[slot_.column]);
}

} // namespace ferretsim
