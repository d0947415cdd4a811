#include "files/hdf5/array.hpp"

#include "files/hdf5/series.hpp"

#include <algorithm>

namespace ferretsim::hdf5 {
namespace {

/// The last axes whole, then part of one, and 1 along the rest: so a chunk's cells come one after another.
std::vector<hsize_t> unbrokenChunkOf(std::vector<hsize_t> shape) {
    hsize_t room = cellsInChunk;
    for (std::size_t axis = shape.size(); axis-- > 0;) {
        const hsize_t whole = std::max<hsize_t>(shape[axis], 1);
        const hsize_t pieces = (whole + room - 1) / room;
        // Even pieces, since the last takes a whole chunk's space.
        shape[axis] = (whole + pieces - 1) / pieces;
        room = pieces == 1 ? room / whole : 1;
    }
    return shape;
}

} // namespace

template <class Cell>
Array<Cell>::Array(const Handle& parent, const std::string& name, hid_t type, std::vector<hsize_t> shape)
    : shape_(std::move(shape)), chunk_(unbrokenChunkOf(shape_)),
      dataset_(createDataset(parent, name, type, shape_, chunk_)), start_(shape_.size()),
      size_(shape_.size()) {
    planChunk();
}

template <class Cell>
void Array<Cell>::planChunk() {
    cellsDue_ = 1;
    for (std::size_t axis = 0; axis < shape_.size(); ++axis) {
        size_[axis] = std::min(chunk_[axis], shape_[axis] - start_[axis]);
        cellsDue_ *= size_[axis];
    }
}

template <class Cell>
void Array<Cell>::writeChunk() {
    writeBox(dataset_, start_, size_, cells_);
    cells_.clear();
    for (std::size_t axis = shape_.size(); axis-- > 0;) {
        start_[axis] += size_[axis];
        if (start_[axis] < shape_[axis])
            break;
        start_[axis] = 0;
    }
    planChunk();
}

template class Array<double>;
template class Array<std::string>;

} // namespace ferretsim::hdf5
