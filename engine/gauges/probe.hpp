#pragma once

#include "gauges/table.hpp"

#include <limits>

namespace ferretsim {

/// What a column or an expression gives when it has no value.
inline constexpr double emptyValue = std::numeric_limits<double>::quiet_NaN();

/// For a message: "expected bodies.NAME.COLUMN, where ...".
std::string expectedPathInto(const TableLayout& layout);

/// A path such as bodies.crate*.vy, looked up once: some rows of a table and one number in each. A path
/// to timed rows may stop at any key, and then stands for their times.
class Probe {
public:
    /// `figure` counts if the column is over a step. Throws InputError.
    Probe(const Level& level, const Path& path, Figure figure = Figure::Mean);

    /// One value for each row.
    void read(const Snapshot& now, std::vector<double>& values);

    /// s; of one of those rows, if they are timed.
    [[nodiscard]] double time(std::size_t row) const { return rows_.time(row); }

    /// One for each row, or none if the table gives only whole rows.
    [[nodiscard]] std::span<const Cell> cells() const { return cells_; }

    /// How many steps of the path pick the rows, and what the first of them names.
    [[nodiscard]] std::size_t keyCount() const { return selection_.keys.size(); }
    [[nodiscard]] std::string_view subject() const {
        return layout_->keys.empty() ? "" : layout_->keys.front();
    }

    [[nodiscard]] bool several() const { return reader_.several; }

    /// Whether the nth value is about the same thing at every time.
    [[nodiscard]] bool steady() const { return rows_.layout().rowSet != RowSet::Varying && !timed(); }

    [[nodiscard]] bool timed() const { return rows_.timed(); }

    [[nodiscard]] bool overStep() const { return slot_.quantity != nullptr && slot_.quantity->overStep; }
    [[nodiscard]] bool needsLoads() const { return reader_.needsLoads; }

    /// Where the number is in a row.
    struct Slot {
        std::size_t column = 0;
        const Quantity* quantity = nullptr;
        std::optional<std::size_t> further = {}; ///< its place among the table's further columns
        bool time = false;                       ///< it is the row's own time
    };

private:
    Probe(const Level& level, const Path& path, Figure figure, const Table& table);

    Slot slot_;
    Selection selection_;
    RowReader reader_;
    std::shared_ptr<const TableLayout> layout_;
    Rows rows_;
    std::vector<Cell> cells_;
};

} // namespace ferretsim
