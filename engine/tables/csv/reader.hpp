// Reads a CSV file a row at a time, as this program, pandas or a spreadsheet saved it.
#pragma once

#include "support/diagnostics.hpp"

#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>

namespace ferretsim {

/// TRUE is 1 and FALSE is 0. An empty cell is NaN. Nothing if it is no number.
std::optional<double> numberInCell(std::string_view cell);

/// Cells are those of RFC 4180, between commas, semicolons or tabs. A byte-order mark, blank rows, blanks
/// around cells and lines above the header are passed over. Every failure is an InputError.
class CsvReader {
public:
    using ColumnTest = std::function<bool(std::string_view)>;

    /// Of the first lines, the header is the one with the most cells that `isColumn` accepts. If it accepts
    /// none, the header is the first that is not blank.
    CsvReader(const std::filesystem::path& file, const ColumnTest& isColumn);

    /// The same for a file that is already in memory.
    CsvReader(std::string fileName, std::string text, const ColumnTest& isColumn);

    /// As names. That of an index column which pandas added is empty.
    [[nodiscard]] const std::vector<std::string>& header() const { return header_; }

    /// Whatever its letter case. Two columns of that name are an error.
    [[nodiscard]] std::optional<std::size_t> findColumn(std::string_view name) const;

    /// Moves to the next row, which has a cell for each named column. False at the end of the file.
    bool next();

    [[nodiscard]] std::string_view text(std::size_t column) const { return cells_[column]; }

    /// The text without the apostrophe that writeName may have put in front. It must be UTF-8, unlike cells
    /// that nobody asks for. Until the first call of `next`, the row is the header.
    [[nodiscard]] std::string_view name(std::size_t column) const;

    /// As numberInCell. 0,5 is a half too, but between commas "1,250" is too doubtful to be a number.
    [[nodiscard]] std::optional<double> tryNumber(std::size_t column) const;

    /// The same, but what is no number is an error.
    [[nodiscard]] double number(std::size_t column) const;

    /// For a cell that may hold anything: its name, or its number with a point for a decimal comma.
    [[nodiscard]] std::string value(std::size_t column) const;

    /// On which the row starts, from 1.
    [[nodiscard]] std::uint32_t line() const { return line_; }

    /// False for a last row without a line end, whose last cell may have been cut short.
    [[nodiscard]] bool lineEnded() const { return lineEnded_; }

    /// One that names the file and the row's line.
    [[nodiscard]] InputError error(const std::string& message) const;

    /// The same, for a row whose cells are not those expected. It names any characters that may be why.
    [[nodiscard]] InputError formError(const std::string& message) const;

private:
    struct CloseFile {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    void fill();
    void readHeader(const ColumnTest& isColumn);
    void findHeader(const ColumnTest& isColumn);
    bool takeRow();

    std::string fileName_;
    std::unique_ptr<std::FILE, CloseFile> file_;
    std::string buffer_;
    std::size_t taken_ = 0; ///< of the buffer
    bool drained_ = false;  ///< the buffer holds the end of the file
    char separator_ = ',';
    std::vector<std::string> header_;
    std::size_t namedWidth_ = 0; ///< up to the last column with a name
    std::vector<std::string> cells_;
    std::uint32_t line_ = 0;
    std::uint32_t nextLine_ = 1;
    bool lineEnded_ = true;
};

} // namespace ferretsim
