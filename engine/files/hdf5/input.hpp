// Reading with HDF5's C interface. For the source files of files/ only. Every failure is an hdf5::Error.
#pragma once

#include "files/hdf5/handle.hpp"
#include "level/spec/shape_spec.hpp"
#include "support/error_in.hpp"

#include <optional>
#include <vector>

namespace ferretsim::hdf5 {

using Shape = std::vector<hsize_t>;

/// Refuses a file that this program did not write, or a later release did in another format.
Handle openOwnFile(const std::filesystem::path& file);

bool hasMember(const Handle& group, const std::string& name);

/// A group, or a dataset whose cells are all in the file. Checking that takes a pass over its chunks' index.
Handle openMember(const Handle& group, const std::string& name);

std::optional<std::string> textAttribute(const Handle& object, const char* name);
std::optional<int> integerAttribute(const Handle& object, const char* name);

Shape shapeOf(const Handle& dataset);

/// A box of a dataset's cells. It is taken whole along the axes that are left out at the end.
struct Box {
    Shape start;
    Shape size;
};

void readCells(const Handle& dataset, const Box& box, std::vector<double>& cells);
void readCells(const Handle& dataset, const Box& box, std::vector<std::string>& cells);

/// What the attribute `sweep` holds.
struct SweepColumns {
    std::vector<std::string> paths;
    std::vector<std::string> measures;
    std::vector<double> grid;
};

inline constexpr const char* damagedSweep = "its attribute `sweep` is damaged";

/// Nothing for a run.
std::optional<SweepColumns> readSweepColumns(const Handle& root);

/// The embedded level, as JSON.
std::string readLevelText(const Handle& root);

/// The files that the embedded level names.
std::vector<NamedFile> readLevelFiles(const Handle& root);

hsize_t cellsIn(std::span<const hsize_t> shape);
bool holdsText(const Handle& dataset);

/// The cells of a dataset one by one, last axis fastest, read a block at a time. After the last it starts
/// again. A cell is a double or a std::string.
template <class Cell>
class CellStream {
public:
    explicit CellStream(Handle dataset) : dataset_(std::move(dataset)), shape_(shapeOf(dataset_)) {}

    /// Valid until the next call.
    const Cell& next() {
        if (taken_ == block_.size())
            readBlock();
        return block_[taken_++];
    }

private:
    void readBlock();

    Handle dataset_;
    Shape shape_;
    hsize_t blockEnd_ = 0; ///< among all the cells
    std::vector<Cell> block_;
    std::size_t taken_ = 0;
};

/// Does the action, and turns an Error into an InputError about the file.
template <class Action>
auto reading(const std::string& file, Action action) {
    try {
        return action();
    } catch (const Error& error) {
        throw errorIn(file, std::string("cannot read it: ") + error.what());
    }
}

} // namespace ferretsim::hdf5
