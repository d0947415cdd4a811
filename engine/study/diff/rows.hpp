// Compares rows that have been paired, and keeps the tally of a table.
#pragma once

#include "files/output_reader.hpp"
#include "study/diff/diff.hpp"
#include "study/diff/findings.hpp"

namespace ferretsim {

/// s. Times that are nearer than this are the same.
inline constexpr double sameTimeWithin = 1e-6;

/// Spreadsheets keep 15 digits, and the default parser of pandas is no better.
bool explainedByRounding(double a, double b);

/// How two quaternions lie to each other.
struct Turn {
    double sign = 1;  ///< that brings the first nearest to the second
    double angle = 0; ///< rad
};

/// From the first four numbers of each. The angle is infinite if any is not finite.
Turn turnBetween(std::span<const double> a, std::span<const double> b);

class RowComparison {
public:
    RowComparison(const TableLayout& layout, Both<TableReader*> readers, const DiffTolerances& tolerances,
                  bool ofSweep);

    void compare(const StoredRow& a, const StoredRow& b);

    /// For a row, or a whole sample, that only this side has.
    void addUnmatchedRow(std::size_t side, const StoredRow& row);
    void addUnmatchedTime(std::size_t side, double time);

    /// s. How far from this time the same event may be in the other file.
    [[nodiscard]] double eventTimeTolerance(double time) const;

    TableFindings finish() { return std::move(findings_); }

private:
    struct Column {
        std::string_view name;
        std::size_t quantity = 0;
        double tolerance = 0;
        bool inBoth = false;
    };

    /// The four columns of a quaternion.
    struct Rotation {
        std::size_t first = 0;
        std::optional<double> tolerance; ///< rad
    };

    bool inBoth(std::string_view column, Both<TableReader*> readers);
    void compareNumbers(const StoredRow& a, const StoredRow& b);
    void compareNotes(const StoredRow& a, const StoredRow& b);
    void addError(const StoredRow& row, std::size_t quantity, double error);
    [[nodiscard]] bool isFirst(double time) const;
    SubjectErrors* errorsOf(const StoredRow& row);

    std::vector<Column> numbers_;
    std::vector<Column> notes_;
    std::optional<Rotation> rotation_;
    double relative_;
    double eventTime_; ///< s
    bool rowDiffers_ = false;
    TableFindings findings_;
};

} // namespace ferretsim
