// The output tables. Each is one file that defines its Table, and a line in table.cpp.
#pragma once

#include "gauges/snapshot.hpp"
#include "tables/path.hpp"
#include "tables/rows.hpp"

#include <functional>

namespace ferretsim {

struct Level;

/// Which of a table's rows are wanted. If both are empty, those that it has by default.
struct Selection {
    std::vector<PathStep> bodies = {}; ///< the rows about any of these, as for --bodies
    std::vector<PathStep> keys = {};   ///< or one for each of the table's keys, as in a measure; timed
                                       ///< rows may have fewer
    std::string_view quantity = {};    ///< if given, no other will be read, so a costly one may be left at 0
    std::vector<std::string> columns = {}; ///< further ones; each table appends those that it has
    Figure figure = Figure::Mean;          ///< of the columns that are over a step
};

/// The places of the selection's columns among the table's further ones.
std::vector<std::size_t> furtherColumns(const TableLayout& layout, const Selection& selection);

/// A selection with its names looked up. It holds places in the level's order, so it serves any model
/// compiled from a level that lists the same entities.
struct RowReader {
    std::function<void(const Snapshot&, Rows&)> addRows;
    bool several = false;    ///< whether it can give more than one row at a time
    bool needsLoads = false; ///< whether the run must keep its load record
};

/// One column of one row, which is read without the rest.
struct Cell {
    using Reader = double (*)(const Snapshot& now, Index subject, Figure figure);

    Reader reader = nullptr;
    Index subject = 0;
    Figure figure = Figure::Mean;

    [[nodiscard]] double read(const Snapshot& now) const {
        return withoutSignedZero(reader(now, subject, figure));
    }
};

struct Table {
    TableLayout layout;

    /// Throws InputError if the selection names something that the level does not have.
    RowReader (*select)(const Level& level, const Selection& selection);

    /// How many keys a path has, if its first key can make that fewer than all.
    std::size_t (*keyCount)(const PathStep& first) = nullptr;

    /// A cell for each selected row, if the table can be read that way. The further columns count on from the
    /// others.
    std::vector<Cell> (*cells)(const Level& level, const Selection& selection, std::size_t column) = nullptr;
};

const Table& bodiesTable();
const Table& jointsTable();
const Table& energyTable();
const Table& contactsTable();
const Table& windTable();
const Table& fluidTable();
const Table& eventsTable();
const Table& particlesTable();
const Table& soundTable();

/// In any letter case. Throws InputError if there is none.
const Table& tableNamed(std::string_view name);

std::vector<const Table*> allTables();

/// What an HDF5 file holds without being asked.
std::vector<const Table*> standardTables();

/// For help and messages: "bodies, joints, ... or sound".
std::string namesOf(std::span<const Table* const> tables);

} // namespace ferretsim
