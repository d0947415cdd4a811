#include "files/hdf5/input.hpp"

#include "files/hdf5/writer.hpp"
#include "level/text/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace ferretsim::hdf5 {
namespace {

constexpr hsize_t cellsReadAtOnce = 16384;

/// A box as HDF5 wants it: where it is in the file, and where it goes in memory.
struct BoxSpaces {
    Handle inFile;
    Handle inMemory;
    std::size_t cells;
};

BoxSpaces spacesOf(const Handle& dataset, const Box& box) {
    Handle inFile(H5Dget_space(dataset.id()));
    Shape size = shapeOf(dataset);
    if (box.start.size() > size.size())
        throw Error("a dataset has too few dimensions");
    if (!box.start.empty()) {
        Shape start = box.start;
        start.resize(size.size());
        std::ranges::copy(box.size, size.begin());
        check(H5Sselect_hyperslab(inFile.id(), H5S_SELECT_SET, start.data(), nullptr, size.data(), nullptr));
    }
    const auto cells = static_cast<std::size_t>(check(H5Sget_select_npoints(inFile.id())));
    // Of the same shape, or HDF5 would map it to chunks cell by cell.
    return {std::move(inFile), Handle(H5Screate_simple(static_cast<int>(size.size()), size.data(), nullptr)),
            cells};
}

std::string takeText(char* text) {
    std::string copy = text == nullptr ? "" : text;
    H5free_memory(text);
    return copy;
}

/// If there is one, and it is a single value of that class.
std::optional<Handle> openAttribute(const Handle& object, const char* name, H5T_class_t typeClass) {
    if (check(H5Aexists(object.id(), name)) == 0)
        return std::nullopt;
    Handle attribute(H5Aopen(object.id(), name, H5P_DEFAULT));
    if (H5Tget_class(Handle(H5Aget_type(attribute.id())).id()) != typeClass ||
        H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute.id())).id()) != 1)
        return std::nullopt;
    return attribute;
}

Handle openAnyFile(const std::filesystem::path& file) {
    const Handle access = fileAccess();
    try {
        return Handle(H5Fopen(file.c_str(), H5F_ACC_RDONLY, access.id()));
    } catch (const Error& error) {
        const std::string_view cause = error.what();
        if (cause.starts_with("truncated file"))
            throw Error("it is an HDF5 file that was cut short");
        if (cause.starts_with("file signature not found"))
            throw Error("it is not an HDF5 file");
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(file, ignored))
            throw;
        throw Error(fmt::format("it is damaged, cut short or locked ({})", cause));
    }
}

std::string pathOfMember(const Handle& group, const std::string& name) {
    std::array<char, 64> path{};
    const auto length = check(H5Iget_name(group.id(), path.data(), path.size()));
    return fmt::format("{}/{}", length > 1 ? path.data() : "", name);
}

/// HDF5 reads cells that were never written as zeros, so a tiny file can claim to have any number.
bool isStoredWhole(const Handle& dataset) {
    const Shape shape = shapeOf(dataset);
    const Handle properties(H5Dget_create_plist(dataset.id()));
    Shape chunk(shape.size(), 1);
    hsize_t stored = 0; // chunks, or else bytes, of which a cell has at least one
    if (H5Pget_layout(properties.id()) == H5D_CHUNKED) {
        check(H5Pget_chunk(properties.id(), static_cast<int>(chunk.size()), chunk.data()));
        check(H5Dget_num_chunks(dataset.id(), Handle(H5Dget_space(dataset.id())).id(), &stored));
    } else {
        stored = H5Dget_storage_size(dataset.id());
    }
    double needed = 1;
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        needed *= std::ceil(static_cast<double>(shape[axis]) / static_cast<double>(chunk[axis]));
    return needed <= static_cast<double>(stored);
}

std::string readBytes(const Handle& dataset) {
    std::string bytes(spacesOf(dataset, {}).cells, '\0');
    check(H5Dread(dataset.id(), H5T_NATIVE_UCHAR, H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes.data()));
    return bytes;
}

template <class Value>
std::vector<Value> valuesIn(const Json& object, std::string_view key, Value Json::*member) {
    const Json* list = object.member(key);
    if (list == nullptr)
        throw Error(damagedSweep);
    std::vector<Value> values(list->items.size());
    std::ranges::transform(list->items, values.begin(), member);
    return values;
}

} // namespace

Handle openOwnFile(const std::filesystem::path& file) {
    Handle root = openAnyFile(file);
    const std::optional<int> version = integerAttribute(root, "formatVersion");
    if (textAttribute(root, "format") != "ferretsim" || !version)
        throw Error("it is an HDF5 file, but not one that ferretsim wrote");
    if (*version > hdf5FormatVersion)
        throw Error(fmt::format("it has format version {}, and this release reads up to {}", *version,
                                hdf5FormatVersion));
    return root;
}

bool hasMember(const Handle& group, const std::string& name) {
    return check(H5Lexists(group.id(), name.c_str(), H5P_DEFAULT)) > 0;
}

Handle openMember(const Handle& group, const std::string& name) {
    if (!hasMember(group, name))
        throw Error(pathOfMember(group, name) + " is missing");
    Handle member(H5Oopen(group.id(), name.c_str(), H5P_DEFAULT));
    if (H5Iget_type(member.id()) == H5I_DATASET && !isStoredWhole(member))
        throw Error(fmt::format("it is damaged: {} claims the shape {}, but holds less",
                                pathOfMember(group, name), shapeOf(member)));
    return member;
}

std::optional<std::string> textAttribute(const Handle& object, const char* name) {
    const std::optional<Handle> attribute = openAttribute(object, name, H5T_STRING);
    if (!attribute || H5Tis_variable_str(Handle(H5Aget_type(attribute->id())).id()) <= 0)
        return std::nullopt;
    char* text = nullptr;
    check(H5Aread(attribute->id(), textType().id(), static_cast<void*>(&text)));
    return takeText(text);
}

std::optional<int> integerAttribute(const Handle& object, const char* name) {
    const std::optional<Handle> attribute = openAttribute(object, name, H5T_INTEGER);
    if (!attribute)
        return std::nullopt;
    int value = 0;
    check(H5Aread(attribute->id(), H5T_NATIVE_INT, &value));
    return value;
}

Shape shapeOf(const Handle& dataset) {
    const Handle space(H5Dget_space(dataset.id()));
    Shape shape(check(H5Sget_simple_extent_ndims(space.id())));
    check(H5Sget_simple_extent_dims(space.id(), shape.data(), nullptr));
    return shape;
}

void readCells(const Handle& dataset, const Box& box, std::vector<double>& cells) {
    const BoxSpaces spaces = spacesOf(dataset, box);
    cells.resize(spaces.cells);
    check(H5Dread(dataset.id(), H5T_NATIVE_DOUBLE, spaces.inMemory.id(), spaces.inFile.id(), H5P_DEFAULT,
                  cells.data()));
}

void readCells(const Handle& dataset, const Box& box, std::vector<std::string>& cells) {
    const BoxSpaces spaces = spacesOf(dataset, box);
    std::vector<char*> texts(spaces.cells);
    check(H5Dread(dataset.id(), textType().id(), spaces.inMemory.id(), spaces.inFile.id(), H5P_DEFAULT,
                  static_cast<void*>(texts.data())));
    cells.resize(texts.size());
    std::ranges::transform(texts, cells.begin(), takeText);
}

hsize_t cellsIn(std::span<const hsize_t> shape) {
    return std::accumulate(shape.begin(), shape.end(), hsize_t{1}, std::multiplies());
}

std::optional<SweepColumns> readSweepColumns(const Handle& root) {
    const std::optional<std::string> text = textAttribute(root, "sweep");
    if (!text)
        return std::nullopt;
    try {
        const Json columns = parseJson(*text, "");
        SweepColumns sweep;
        sweep.paths = valuesIn(columns, "paths", &Json::text);
        sweep.measures = valuesIn(columns, "measures", &Json::text);
        sweep.grid = valuesIn(columns, "grid", &Json::number);
        return sweep;
    } catch (const InputError&) {
        throw Error(damagedSweep);
    }
}

std::string readLevelText(const Handle& root) {
    return CellStream<std::string>(openMember(root, "level")).next();
}

std::vector<NamedFile> readLevelFiles(const Handle& root) {
    std::vector<NamedFile> files;
    if (!hasMember(root, "levelFiles"))
        return files;
    const Handle group = openMember(root, "levelFiles");
    for (int i = 0; hasMember(group, std::to_string(i)); ++i) {
        const Handle file = openMember(group, std::to_string(i));
        files.push_back({textAttribute(file, "name").value_or(""), readBytes(file)});
    }
    return files;
}

bool holdsText(const Handle& dataset) {
    return H5Tget_class(Handle(H5Dget_type(dataset.id())).id()) == H5T_STRING;
}

/// A block is whole along the last axes, a stretch of the one before, and one cell thick on the rest.
template <class Cell>
void CellStream<Cell>::readBlock() {
    const hsize_t all = cellsIn(shape_);
    taken_ = 0;
    if (all == 0)
        throw Error("a dataset is empty");
    if (block_.size() == all)
        return;
    blockEnd_ %= all;
    Box box{Shape(shape_.size()), Shape(shape_.size())};
    hsize_t stride = 1;
    for (std::size_t axis = shape_.size(); axis-- > 0; stride *= shape_[axis]) {
        box.start[axis] = blockEnd_ / stride % shape_[axis];
        box.size[axis] = std::clamp<hsize_t>(cellsReadAtOnce / stride, 1, shape_[axis] - box.start[axis]);
    }
    readCells(dataset_, box, block_);
    blockEnd_ += block_.size();
}

template class CellStream<double>;
template class CellStream<std::string>;

} // namespace ferretsim::hdf5
