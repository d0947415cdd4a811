#pragma once

#include "files/sweep_table.hpp"
#include "tables/csv/reader.hpp"

namespace ferretsim {

/// The file of --cases, a row at a time. Every failure is an InputError.
class CaseFile {
public:
    /// The level tells the header from any lines above it.
    CaseFile(const std::string& file, Level level);

    /// The header, without `case` and an index column of pandas.
    [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }

    /// False at the end of the file.
    bool next();

    /// For Slot::parse.
    [[nodiscard]] std::string value(std::size_t path) const;

    /// Moves on to a row, from 0, and copies its values to the front of the case's.
    void fill(std::int64_t row, const SweepLayout& layout, CaseRow& target);

    [[nodiscard]] std::filesystem::file_time_type changedAt() const {
        return std::filesystem::last_write_time(name_);
    }

    [[nodiscard]] InputError error(const std::string& message) const { return reader_.error(message); }

private:
    std::filesystem::path name_;
    CsvReader reader_;
    std::vector<std::string> paths_;
    std::vector<std::size_t> columns_; ///< of those
    std::int64_t row_ = -1;
};

} // namespace ferretsim
