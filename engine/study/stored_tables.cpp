#include "study/stored_tables.hpp"

#include <algorithm>

namespace ferretsim {

std::vector<const TableLayout*> allLayouts() {
    std::vector<const TableLayout*> layouts;
    for (const Table* table : allTables())
        layouts.push_back(&table->layout);
    return layouts;
}

std::unique_ptr<OutputReader> openOutput(const std::filesystem::path& file) {
    return openOutput(file, allLayouts());
}

std::vector<const Table*> tablesIn(const OutputReader& file) {
    const std::vector<const Table*> standard = standardTables();
    std::vector<const Table*> tables = joined(standard, allTables());
    std::rotate(tables.begin(), tables.begin() + std::ssize(standard), tables.end());
    std::erase_if(tables,
                  [&](const Table* table) { return std::ranges::count(file.tables(), &table->layout) == 0; });
    return tables;
}

std::vector<std::string> furtherColumnsIn(const OutputReader& file) {
    std::vector<std::string> columns;
    for (const TableLayout* layout : file.tables())
        for (const Quantity& column : layout->further)
            if (file.hasFurther(*layout, column.name))
                columns.emplace_back(column.name);
    return columns;
}

std::vector<const Table*> joined(std::vector<const Table*> tables, std::span<const Table* const> more) {
    for (const Table* table : more)
        if (std::ranges::count(tables, table) == 0)
            tables.push_back(table);
    return tables;
}

} // namespace ferretsim
