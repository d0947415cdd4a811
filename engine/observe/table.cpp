#include "observe/table.hpp"

#include "support/diagnostics.hpp"
#include "support/text.hpp"

namespace ferretsim {

std::vector<const Table*> allTables() {
    return {&bodiesTable(),   &jointsTable(), &energyTable(),    &eventsTable(),
            &contactsTable(), &windTable(),   &particlesTable(), &soundTable()};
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
