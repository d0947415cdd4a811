// The description of an output table, from which CSV, HDF5 and measures all work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace ferretsim {

/// Columns that belong together, such as those of a position. In HDF5 it is one dataset.
struct Quantity {
    std::string_view name;
    std::string_view units; ///< as UDUNITS spells them; "1" for a pure number
    /// One for each of x, y, z and perhaps w. Empty for a single number, whose column takes `name`.
    std::vector<std::string_view> components = {};
    bool overStep = false; ///< it is a mean over the latest step, and so has no value at time 0

    [[nodiscard]] std::span<const std::string_view> columns() const {
        return components.empty() ? std::span(&name, 1) : std::span(components);
    }
};

/// Which rows a table has at each time.
enum class RowSet : std::uint8_t {
    One,     ///< a single row, for the whole level
    Fixed,   ///< the same entities at every time, named by one key or two
    Varying, ///< any number of rows
    Timed,   ///< a row for each thing that happened during the latest step, with a time of its own
};

/// The columns are `time`, then the keys, then the quantities' columns, then the notes. In CSV any further
/// columns come after those.
struct TableLayout {
    std::string_view name;
    RowSet rowSet = RowSet::One;
    std::vector<std::string_view> keys; ///< the text columns that say what a row is about
    std::vector<Quantity> quantities;
    std::vector<std::string_view> notes = {}; ///< text about a fixed row, the same at every time
    bool numbered = false;                    ///< whether the second key of a fixed row is a number
    std::vector<Quantity> further = {};       ///< single numbers, which it has only when they are asked for
    std::size_t appended = 0;                 ///< how many of those end `quantities`

    [[nodiscard]] std::vector<std::string_view> numberColumns() const {
        std::vector<std::string_view> names;
        for (const Quantity& quantity : quantities)
            names.insert(names.end(), quantity.columns().begin(), quantity.columns().end());
        return names;
    }

    /// With the further columns at those places.
    [[nodiscard]] TableLayout with(std::span<const std::size_t> places) const {
        TableLayout longer = *this;
        for (const std::size_t place : places)
            longer.quantities.push_back(further[place]);
        longer.appended = places.size();
        return longer;
    }
};

} // namespace ferretsim
