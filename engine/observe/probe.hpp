#pragma once

#include "observe/table.hpp"

namespace ferretsim {

/// A path such as bodies.crate*.vy, looked up once: some rows of a table and one number in each. A path
/// to timed rows may stop at any key, and then stands for their times.
class Probe {
public:
    /// `figure` counts if the column is over a step. Throws InputError.
    Probe(const Level& level, const Path& path, Figure figure = Figure::Mean);

    /// One for each row, valid until the next call.
    std::span<const double> read(const Snapshot& now);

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
        bool isFurther = false;
        bool time = false; ///< it is the row's own time
    };

private:
    Probe(const Level& level, const Path& path, Figure figure, const Table& table);

    Slot slot_;
    RowReader reader_;
    std::shared_ptr<const TableLayout> layout_;
    Rows rows_;
    std::vector<double> values_;
};

} // namespace ferretsim
