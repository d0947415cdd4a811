#pragma once

#include "files/sweep_table.hpp"
#include "tables/csv/reader.hpp"

namespace ferretsim {

/// Whether a column's name starts with one of a level's own keys, as a path does.
bool startsWithLevelKey(std::string_view name);

/// The file of --cases, a row at a time. Every failure is an InputError.
class CaseFile {
public:
    /// The level tells the header from any lines above it.
    CaseFile(const std::string& file, Level level);

    /// The labels and then the paths. `case` and an index column of pandas are left out.
    [[nodiscard]] const std::vector<std::string>& columns() const { return names_; }
    [[nodiscard]] std::size_t labelCount() const { return labels_; }

    /// Adds a warning for each label that may be a mistyped path. To be called before next().
    void warnOfSlips(Diagnostics& diagnostics) const;

    /// False at the end of the file.
    bool next();

    /// A label's text, or a path's value for Slot::parse.
    [[nodiscard]] std::string value(std::size_t place) const;

    /// Moves on to a row, from 0, and copies its values to the front of the case's.
    void fill(std::int64_t row, const SweepLayout& layout, CaseRow& target);

    [[nodiscard]] std::filesystem::file_time_type changedAt() const {
        return std::filesystem::last_write_time(name_);
    }

    [[nodiscard]] InputError error(const std::string& message) const { return reader_.error(message); }

private:
    std::filesystem::path name_;
    CsvReader reader_;
    std::vector<std::string> names_;
    std::vector<std::size_t> columns_; ///< of those
    std::size_t labels_ = 0;
    std::int64_t row_ = -1;
};

} // namespace ferretsim
