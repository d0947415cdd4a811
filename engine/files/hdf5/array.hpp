// A dataset whose shape is known from the start. For the source files of files/ only.
#pragma once

#include "files/hdf5/handle.hpp"

#include <vector>

namespace ferretsim::hdf5 {

/// Takes its cells one by one, the last axis fastest, and holds at most a chunk of them however its axes
/// divide them. Cell is double or std::string.
template <class Cell>
class Array {
public:
    /// `type` is that in the file.
    Array(const Handle& parent, const std::string& name, hid_t type, std::vector<hsize_t> shape);

    [[nodiscard]] const Handle& dataset() const { return dataset_; }

    void add(Cell cell) {
        cells_.push_back(std::move(cell));
        if (cells_.size() == cellsDue_)
            writeChunk();
    }

private:
    void planChunk();
    void writeChunk();

    std::vector<hsize_t> shape_;
    std::vector<hsize_t> chunk_;
    Handle dataset_;
    std::vector<hsize_t> start_; ///< of the chunk that is being filled
    std::vector<hsize_t> size_;  ///< of the same, cut to the dataset's edge
    hsize_t cellsDue_ = 0;
    std::vector<Cell> cells_;
};

} // namespace ferretsim::hdf5
