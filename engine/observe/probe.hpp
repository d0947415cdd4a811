#pragma once

#include "observe/table.hpp"

namespace ferretsim {

/// A path such as bodies.crate*.vy, looked up once: some rows of a table and one number in each. A path
/// to timed rows may stop at any key, and then stands for their times.
class Probe {
public:
    /// Throws InputError.
    Probe(const Level& level, const Path& path);

    /// One for each row, valid until the next call.
    std::span<const double> read(const Snapshot& now);

    [[nodiscard]] bool several() const { return reader_.several; }

    /// Whether the nth value is about the same thing at every time.
    [[nodiscard]] bool steady() const { return rows_.layout().rowSet != RowSet::Varying && !timed(); }

    [[nodiscard]] bool timed() const { return rows_.timed(); }

    /// Where the number is in a row.
    struct Slot {
        std::size_t column = 0;
        bool length = false; ///< it is the length of the vector that starts there
        bool time = false;   ///< it is the row's own time
    };

private:
    Probe(const Level& level, const Path& path, const Table& table);

    Slot slot_;
    RowReader reader_;
    Rows rows_;
    std::vector<double> values_;
};

} // namespace ferretsim
