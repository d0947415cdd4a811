#include "files/hdf5/table.hpp"

#include "support/text.hpp"

namespace ferretsim::hdf5 {
namespace {

constexpr hsize_t guessedRowsInSample = 32; ///< of a table whose rows vary; it only sizes the chunks
constexpr hsize_t guessedTimedRows = 512;   ///< in a whole run; likewise

/// A whole dataset of `count` words or numbers.
template <class Cell, class CellAt>
Handle createColumn(const Handle& group, const std::string& name, hsize_t count, CellAt cellAt) {
    Series<Cell> cells(group, name, {}, count);
    for (std::size_t i = 0; i < count; ++i) {
        cells.add(Cell(cellAt(i)));
        cells.endSlice();
    }
    cells.flush();
    return Handle(H5Dopen2(group.id(), name.c_str(), H5P_DEFAULT));
}

/// A dimension scale of `count` words.
template <class WordAt>
Handle createLabels(const Handle& group, const std::string& name, hsize_t count, WordAt wordAt) {
    Handle labels = createColumn<std::string>(group, name, count, wordAt);
    makeScale(labels, name);
    return labels;
}

/// `name`, for fixed rows. Where they have two keys it is as in "flag.12", and each key has a dataset.
Handle createEntityScale(const Handle& group, const Rows& rows) {
    const auto nameAt = [&](std::size_t row) { return std::string(rows.keys(row)[0]); };
    const std::vector<std::string_view>& keys = rows.layout().keys;
    if (keys.size() == 1)
        return createLabels(group, "name", rows.size(), nameAt);
    Handle names = createLabels(group, "name", rows.size(), [&](std::size_t row) {
        return nameAt(row).append(".").append(rows.keys(row)[1]);
    });
    attachScale(createColumn<std::string>(group, std::string(keys[0]), rows.size(), nameAt), 0, names);
    if (!rows.layout().numbered) {
        const auto secondAt = [&](std::size_t row) { return std::string(rows.keys(row)[1]); };
        attachScale(createColumn<std::string>(group, std::string(keys[1]), rows.size(), secondAt), 0, names);
        return names;
    }
    const auto numberAt = [&](std::size_t row) { return parseNumber(rows.keys(row)[1]).value_or(0); };
    const Handle numbers = createColumn<double>(group, std::string(keys[1]), rows.size(), numberAt);
    setAttribute(numbers, "units", "1");
    attachScale(numbers, 0, names);
    return names;
}

/// The attribute is how netCDF readers know a coordinate that is not an axis.
void attachToRows(const Handle& dataset, const Handle& rowNumbers) {
    attachScale(dataset, 0, rowNumbers);
    setAttribute(dataset, "coordinates", "time");
}

} // namespace

Handle componentScale(const Handle& group, std::size_t count) {
    const std::string name("xyzw", count);
    if (check(H5Lexists(group.id(), name.c_str(), H5P_DEFAULT)) > 0)
        return Handle(H5Dopen2(group.id(), name.c_str(), H5P_DEFAULT));
    return createLabels(group, name, count, [&](std::size_t i) { return name.substr(i, 1); });
}

Series<double> createTimeScale(const Handle& parent, hsize_t expectedSlices) {
    Series<double> times(parent, "time", {}, expectedSlices);
    setAttribute(times.dataset(), "units", "s");
    makeScale(times.dataset(), "time");
    return times;
}

TableGroup::TableGroup(const Handle& file, const Handle& sampleTimes, const Rows& example,
                       hsize_t expectedSamples) {
    const TableLayout& layout = example.layout();
    const Handle group = createGroup(file, std::string(layout.name));
    const bool varying = layout.rowSet == RowSet::Varying;
    const hsize_t slices =
        example.timed() ? guessedTimedRows : expectedSamples * (varying ? guessedRowsInSample : 1);

    if (varying || example.timed())
        createRowAxis(group, layout, slices);
    else
        check(H5Olink(sampleTimes.id(), group.id(), "time", H5P_DEFAULT, H5P_DEFAULT));

    std::optional<Handle> names;
    if (layout.rowSet == RowSet::Fixed)
        names.emplace(createEntityScale(group, example));

    for (std::size_t note = 0; names && note < layout.notes.size(); ++note)
        attachScale(createColumn<std::string>(group, std::string(layout.notes[note]), example.size(),
                                              [&](std::size_t row) { return example.notes(row)[note]; }),
                    0, *names);

    for (const Quantity& quantity : layout.quantities) {
        std::vector<hsize_t> slice;
        if (names)
            slice.push_back(example.size());
        if (!quantity.components.empty())
            slice.push_back(quantity.components.size());
        const Handle& dataset =
            quantities_.emplace_back(group, std::string(quantity.name), slice, slices).dataset();
        setAttribute(dataset, "units", std::string(quantity.units));
        if (rowAxis_)
            attachToRows(dataset, rowAxis_->numbers.dataset());
        else
            attachScale(dataset, 0, sampleTimes);
        if (names)
            attachScale(dataset, 1, *names);
        if (!quantity.components.empty())
            attachScale(dataset, slice.size(), componentScale(group, quantity.components.size()));
    }
}

void TableGroup::createRowAxis(const Handle& group, const TableLayout& layout, hsize_t slices) {
    const RowAxis& axis = rowAxis_.emplace(RowAxis{{group, "row", {}, slices}, {group, "time", {}, slices}});
    setAttribute(axis.numbers.dataset(), "units", "1");
    makeScale(axis.numbers.dataset(), "row");
    setAttribute(axis.times.dataset(), "units", "s");
    attachScale(axis.times.dataset(), 0, axis.numbers.dataset());
    for (const std::string_view key : layout.keys)
        attachToRows(keys_.emplace_back(group, std::string(key), std::vector<hsize_t>{}, slices).dataset(),
                     axis.numbers.dataset());
}

void TableGroup::write(double time, const Rows& rows) {
    if (!rowAxis_) {
        addQuantities(rows, 0, rows.size());
        return;
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
        rowAxis_->numbers.add(rowAxis_->count++);
        rowAxis_->numbers.endSlice();
        rowAxis_->times.add(rows.timed() ? rows.time(row) : time);
        rowAxis_->times.endSlice();
        for (std::size_t key = 0; key < keys_.size(); ++key) {
            keys_[key].add(std::string(rows.keys(row)[key]));
            keys_[key].endSlice();
        }
        addQuantities(rows, row, row + 1);
    }
}

/// Adds these rows to each quantity as one slice.
void TableGroup::addQuantities(const Rows& rows, std::size_t firstRow, std::size_t endRow) {
    std::size_t column = 0;
    for (std::size_t i = 0; i < quantities_.size(); ++i) {
        const std::size_t width = rows.layout().quantities[i].columns().size();
        for (std::size_t row = firstRow; row < endRow; ++row)
            for (const double number : rows.numbers(row).subspan(column, width))
                quantities_[i].add(number);
        quantities_[i].endSlice();
        column += width;
    }
}

void TableGroup::flush() {
    if (rowAxis_) {
        rowAxis_->numbers.flush();
        rowAxis_->times.flush();
    }
    for (auto& series : keys_)
        series.flush();
    for (auto& series : quantities_)
        series.flush();
}

} // namespace ferretsim::hdf5
