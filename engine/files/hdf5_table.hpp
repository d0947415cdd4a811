// One table as a group of an HDF5 file. For this folder's source files only.
#pragma once

#include "files/hdf5_series.hpp"
#include "tables/rows.hpp"

#include <optional>

namespace ferretsim::hdf5 {

void attachScale(const Handle& dataset, std::size_t axis, const Handle& scale);

/// `xyz` or `xyzw`, which a group's vectors share.
Handle componentScale(const Handle& group, std::size_t count);

/// A series named `time` that serves as a dimension scale.
Series<double> createTimeScale(const Handle& parent, hsize_t expectedSlices);

/// Each quantity is a dataset. Its axes are time, the entity if the rows are fixed, and the component if
/// it is a vector. A table whose rows vary has a place on the time axis for each row, so it has a `time`
/// of its own, and a dataset for each key.
class TableGroup {
public:
    /// `example` gives the layout and, if the rows are fixed, their names.
    TableGroup(const Handle& file, const Handle& sampleTimes, const Rows& example, hsize_t expectedSamples);

    void write(double time, const Rows& rows);
    void flush();

private:
    void addQuantities(const Rows& rows, std::size_t firstRow, std::size_t endRow);

    std::optional<Series<double>> rowTimes_;
    std::vector<Series<std::string>> keys_;
    std::vector<Series<double>> quantities_;
};

} // namespace ferretsim::hdf5
