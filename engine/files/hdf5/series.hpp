// A dataset that grows along its first axis. For the source files of files/ only.
#pragma once

#include "files/hdf5/handle.hpp"

#include <string>
#include <vector>

namespace ferretsim::hdf5 {

inline constexpr hsize_t cellsInChunk = 8192; // 64 KiB of numbers

/// Cell is double or std::string.
template <class Cell>
void writeBox(const Handle& dataset, const std::vector<hsize_t>& start, const std::vector<hsize_t>& size,
              const std::vector<Cell>& cells);

/// Gathers slices (one for each place on the first axis) and writes them a chunk at a time. Cell is
/// double or std::string.
template <class Cell>
class Series {
public:
    /// `slice` has the sizes of the other axes. Knowing how many slices to expect keeps a short run's
    /// chunks small; more may come.
    Series(const Handle& parent, const std::string& name, const std::vector<hsize_t>& slice,
           hsize_t expectedSlices);

    [[nodiscard]] const Handle& dataset() const { return dataset_; }

    void add(Cell cell) { cells_.push_back(std::move(cell)); }

    /// To be called when a slice's cells have been added.
    void endSlice() {
        if (++held_ == chunk_.front())
            flush();
    }

    void flush();

private:
    std::vector<hsize_t> dimensions_; ///< of what is written
    std::vector<hsize_t> chunk_;
    Handle dataset_;
    std::vector<Cell> cells_;
    hsize_t held_ = 0; ///< slices in `cells_`
};

} // namespace ferretsim::hdf5
