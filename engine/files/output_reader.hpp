// Reads back what a run or a sweep wrote, a row at a time, from CSV or HDF5 alike.
#pragma once

#include "level/spec/shape_spec.hpp"
#include "tables/layout.hpp"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace ferretsim {

/// In the order of its table's layout. Where the file lacks a column, it has NaN or no text.
struct StoredRow {
    /// A number at the very end of a file with no line end after it. It may have lost digits.
    struct OpenCell {
        std::size_t column = 0; ///< among the numbers
        std::string text;
    };

    double time = 0;
    std::vector<std::string> keys;
    std::vector<double> numbers;
    std::vector<std::string> notes;
    std::optional<OpenCell> openCell;

    void startCase(double number);

    /// `text` counts only if there is no number.
    void addCaseCell(std::optional<double> number, std::string_view text);
};

inline constexpr std::string_view casesTableName = "cases";

/// The table of a sweep with these columns, which must outlive it. A row's time is its case's number. A cell
/// may be a number or text, so each column is among both the numbers and the notes.
TableLayout casesLayout(std::span<const std::string> columns);

class TableReader {
public:
    virtual ~TableReader() = default;

    /// Whether the file has this column of numbers or notes.
    [[nodiscard]] virtual bool has(std::string_view column) const = 0;

    /// False after the last row. Times never fall. Throws InputError.
    virtual bool next(StoredRow& row) = 0;
};

/// What an HDF5 file says of how it was made.
struct Provenance {
    std::string programVersion;
    std::string level; ///< as JSON
    std::vector<NamedFile> levelFiles;
};

/// Every failure is an InputError that names the file.
class OutputReader {
public:
    virtual ~OutputReader() = default;

    /// Those of the known tables that it holds. A run's CSV file holds one.
    [[nodiscard]] virtual std::vector<const TableLayout*> tables() const = 0;

    /// Whether one of those tables has this further column.
    [[nodiscard]] virtual bool hasFurther(const TableLayout& /*layout*/, std::string_view /*column*/) const {
        return false;
    }

    /// A sweep's paths, measures and `error`, for casesLayout. None for a run.
    [[nodiscard]] virtual std::vector<std::string> sweepColumns() const = 0;

    /// How many of those are paths, if the file says. CSV does not.
    [[nodiscard]] virtual std::optional<std::size_t> sweepPathCount() const { return std::nullopt; }

    /// In a sweep's `bodies` too the time is the case's number, and the sample's time is one more key.
    /// Once for each table. The result must not outlive this reader or the layout.
    virtual std::unique_ptr<TableReader> read(const TableLayout& layout) = 0;

    /// Nothing for CSV.
    [[nodiscard]] virtual std::optional<Provenance> provenance() const = 0;

    /// What shows that the file is not whole, as in "its last sample has 2 of 3 rows"; empty if nothing
    /// does. Some signs show only when a table has been read to its end.
    [[nodiscard]] virtual std::string signOfCut() const = 0;

    /// Whether it is text that has been read to its end, and found to lack the last line end.
    [[nodiscard]] virtual bool endsInMidLine() const = 0;

    /// Whether pandas or a spreadsheet may have rewritten its names and rounded its numbers.
    [[nodiscard]] virtual bool isText() const = 0;
};

using KnownTables = std::span<const TableLayout* const>;

/// Whether its name or its first bytes say so.
bool isHdf5File(const std::filesystem::path& file);

/// What is not HDF5 is read as CSV, which may come from a pipe.
std::unique_ptr<OutputReader> openOutput(const std::filesystem::path& file, KnownTables known);

std::unique_ptr<OutputReader> openCsvOutput(const std::filesystem::path& file, KnownTables known);
std::unique_ptr<OutputReader> openHdf5Output(const std::filesystem::path& file, KnownTables known);

/// Whether it is named like what a run leaves that stops short: NAME.partial.EXT or NAME.tmp.
bool hasPartialName(const std::filesystem::path& file);

} // namespace ferretsim
