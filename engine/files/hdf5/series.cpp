#include "files/hdf5/series.hpp"

#include <algorithm>
#include <type_traits>

namespace ferretsim::hdf5 {
namespace {

std::vector<hsize_t> withFirstAxis(hsize_t size, std::vector<hsize_t> slice) {
    slice.insert(slice.begin(), size);
    return slice;
}

std::vector<hsize_t> chunkOf(std::vector<hsize_t> slice, hsize_t expectedSlices) {
    hsize_t cells = 1;
    for (hsize_t& size : slice) {
        size = std::max<hsize_t>(size, 1);
        cells *= size;
    }
    return withFirstAxis(std::max<hsize_t>(std::min(cellsInChunk / cells, expectedSlices), 1), slice);
}

template <class Cell>
Handle typeInFile() {
    return std::is_same_v<Cell, double> ? Handle(H5Tcopy(H5T_IEEE_F64LE)) : textType();
}

void writeCells(const Handle& dataset, const Handle& from, const Handle& to,
                const std::vector<double>& cells) {
    check(H5Dwrite(dataset.id(), H5T_NATIVE_DOUBLE, from.id(), to.id(), H5P_DEFAULT, cells.data()));
}

void writeCells(const Handle& dataset, const Handle& from, const Handle& to,
                const std::vector<std::string>& cells) {
    std::vector<const char*> texts(cells.size());
    std::ranges::transform(cells, texts.begin(), [](const std::string& cell) { return cell.c_str(); });
    check(H5Dwrite(dataset.id(), textType().id(), from.id(), to.id(), H5P_DEFAULT,
                   static_cast<const void*>(texts.data())));
}

} // namespace

template <class Cell>
void writeBox(const Handle& dataset, const std::vector<hsize_t>& start, const std::vector<hsize_t>& size,
              const std::vector<Cell>& cells) {
    const Handle from(H5Screate_simple(static_cast<int>(size.size()), size.data(), nullptr));
    const Handle to(H5Dget_space(dataset.id()));
    check(H5Sselect_hyperslab(to.id(), H5S_SELECT_SET, start.data(), nullptr, size.data(), nullptr));
    writeCells(dataset, from, to, cells);
}

template <class Cell>
Series<Cell>::Series(const Handle& parent, const std::string& name, const std::vector<hsize_t>& slice,
                     hsize_t expectedSlices)
    : dimensions_(withFirstAxis(0, slice)), chunk_(chunkOf(slice, expectedSlices)),
      dataset_(createDataset(parent, name, typeInFile<Cell>().id(), dimensions_, chunk_)) {}

template <class Cell>
void Series<Cell>::flush() {
    std::vector<hsize_t> start(dimensions_.size());
    std::vector<hsize_t> block = dimensions_;
    start.front() = dimensions_.front();
    block.front() = std::exchange(held_, 0);
    dimensions_.front() += block.front();
    check(H5Dset_extent(dataset_.id(), dimensions_.data()));
    if (cells_.empty())
        return;
    writeBox(dataset_, start, block, cells_);
    cells_.clear();
}

template void writeBox(const Handle&, const std::vector<hsize_t>&, const std::vector<hsize_t>&,
                       const std::vector<double>&);
template void writeBox(const Handle&, const std::vector<hsize_t>&, const std::vector<hsize_t>&,
                       const std::vector<std::string>&);
template class Series<double>;
template class Series<std::string>;

} // namespace ferretsim::hdf5
