// One table as a group of an HDF5 file. For the source files of files/ only.
#pragma once

#include "files/hdf5/scales.hpp"
#include "files/hdf5/series.hpp"
#include "tables/rows.hpp"

#include <optional>

namespace ferretsim::hdf5 {

/// `xyz` or `xyzw`, which a group's vectors share.
Handle componentScale(const Handle& group, std::size_t count);

/// A series named `time` that serves as a dimension scale.
Series<double> createTimeScale(const Handle& parent, hsize_t expectedSlices);

/// Each quantity is a dataset. Its axes are time, the entity if the rows are fixed, and the component if
/// it is a vector. A table whose rows vary has the axis `row` instead of those two, with a dataset for its
/// times and one for each key. Xarray cannot open a tree in which `time` is an axis of two lengths.
class TableGroup {
public:
    /// `example` gives the layout and, if the rows are fixed, their names.
    TableGroup(const Handle& file, const Handle& sampleTimes, const Rows& example, hsize_t expectedSamples);

    void write(double time, const Rows& rows);
    void flush();

private:
    void addQuantities(const Rows& rows, std::size_t firstRow, std::size_t endRow);

    struct RowAxis {
        Series<double> numbers;
        Series<double> times;
        double count = 0;
    };

    void createRowAxis(const Handle& group, const TableLayout& layout, hsize_t slices);

    std::optional<RowAxis> rowAxis_;
    std::vector<Series<std::string>> keys_;
    std::vector<Series<double>> quantities_;
};

} // namespace ferretsim::hdf5
