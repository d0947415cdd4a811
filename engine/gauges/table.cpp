#include "gauges/table.hpp"

#include "support/diagnostics.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace ferretsim {

std::vector<std::size_t> furtherColumns(const TableLayout& layout, const Selection& selection) {
    std::vector<std::size_t> places;
    for (const std::string& column : selection.columns)
        for (std::size_t place = 0; place < layout.further.size(); ++place)
            if (equalIgnoringCase(column, layout.further[place].name) &&
                std::ranges::count(places, place) == 0)
                places.push_back(place);
    return places;
}

std::vector<const Table*> allTables() {
    return {&bodiesTable(), &jointsTable(), &energyTable(),    &eventsTable(), &contactsTable(),
            &windTable(),   &fluidTable(),  &particlesTable(), &soundTable()};
}

std::vector<const Table*> standardTables() {
    return {&bodiesTable(), &jointsTable(), &energyTable(), &eventsTable()};
}

std::string namesOf(std::span<const Table* const> tables) {
    std::vector<std::string_view> names;
    for (const Table* table : tables)
        names.push_back(table->layout.name);
    return alternatives(names);
}

const Table& tableNamed(std::string_view name) {
    for (const Table* table : allTables())
        if (equalIgnoringCase(table->layout.name, name))
            return *table;
    throw InputError("this version has no table " + inQuotes(name) + "; expected " + namesOf(allTables()));
}

} // namespace ferretsim
