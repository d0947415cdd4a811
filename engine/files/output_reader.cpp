#include "files/output_reader.hpp"

#include "support/text.hpp"

#include <fstream>
#include <limits>

namespace ferretsim {

void StoredRow::startCase(double number) {
    time = number;
    numbers.clear();
    notes.clear();
}

void StoredRow::addCaseCell(std::optional<double> number, std::string_view text) {
    numbers.push_back(number.value_or(std::numeric_limits<double>::quiet_NaN()));
    notes.emplace_back(number ? "" : text);
}

TableLayout casesLayout(std::span<const std::string> columns) {
    TableLayout layout{casesTableName, RowSet::One, {}, {}};
    for (const std::string& column : columns) {
        layout.quantities.push_back({column, ""});
        layout.notes.emplace_back(column);
    }
    return layout;
}

bool isHdf5File(const std::filesystem::path& file) {
    if (const std::string ending = lowercase(file.extension().string()); ending == ".h5" || ending == ".hdf5")
        return true;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored))
        return false; // reading from a pipe would use it up
    std::string start(4, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start == "\x89HDF";
}

std::unique_ptr<OutputReader> openOutput(const std::filesystem::path& file, KnownTables known) {
    return isHdf5File(file) ? openHdf5Output(file, known) : openCsvOutput(file, known);
}

bool hasPartialName(const std::filesystem::path& file) {
    return file.stem().extension() == ".partial" || file.extension() == ".tmp";
}

} // namespace ferretsim
