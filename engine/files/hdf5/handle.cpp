#include "files/hdf5/handle.hpp"

#include <charconv>
#include <string_view>
#include <system_error>
#include <vector>

namespace ferretsim::hdf5 {
namespace {

/// The system's error number reaches us only inside HDF5's description, among offsets and addresses.
std::string causeIn(std::string_view description) {
    constexpr std::string_view marker = "errno = ";
    const std::size_t at = description.find(marker);
    if (at == std::string_view::npos)
        return std::string(description);
    int number = 0;
    std::from_chars(description.data() + at + marker.size(), description.data() + description.size(), number);
    return std::generic_category().message(number);
}

Handle creationProperties(hid_t kind) {
    Handle properties(H5Pcreate(kind));
    check(H5Pset_obj_track_times(properties.id(), false));
    return properties;
}

/// By default the cache of chunk indexes and names grows with the file, to 32 MiB.
void fixMetadataCache(const Handle& access) {
    H5AC_cache_config_t cache{};
    cache.version = H5AC__CURR_CACHE_CONFIG_VERSION;
    check(H5Pget_mdc_config(access.id(), &cache));
    cache.set_initial_size = true;
    cache.initial_size = cache.min_size = cache.max_size = std::size_t{256} * 1024;
    check(H5Pset_mdc_config(access.id(), &cache));
}

void writeAttribute(const Handle& object, const char* name, hid_t fileType, hid_t memoryType,
                    const void* value) {
    const Handle space(H5Screate(H5S_SCALAR));
    const Handle attribute(H5Acreate2(object.id(), name, fileType, space.id(), H5P_DEFAULT, H5P_DEFAULT));
    check(H5Awrite(attribute.id(), memoryType, value));
}

} // namespace

void throwLastError() {
    std::string innermost = "HDF5 gave no cause";
    const H5E_walk2_t keepFirst = [](unsigned depth, const H5E_error2_t* error, void* text) -> herr_t {
        if (depth == 0 && error->desc != nullptr)
            *static_cast<std::string*>(text) = error->desc;
        return 0;
    };
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keepFirst, &innermost);
    throw Error(causeIn(innermost));
}

Handle fileAccess() {
    H5dont_atexit(); // its clean-up crashes on a file that could not be written
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);

    Handle access(H5Pcreate(H5P_FILE_ACCESS));
    fixMetadataCache(access);
    // Chunks are written and read in order, once each, so a cache of them would only copy them.
    check(H5Pset_cache(access.id(), 0, 0, 0, 0));
    // A file is not changed once it has its name, and some cluster file systems refuse locks.
    check(H5Pset_file_locking(access.id(), false, true));
    return access;
}

Handle createFile(const std::filesystem::path& file) {
    const Handle access = fileAccess();
    // The oldest layout limits an attribute to 64 KiB, and a scale lists all of its datasets in one.
    check(H5Pset_libver_bounds(access.id(), H5F_LIBVER_V18, H5F_LIBVER_V18));
    return Handle(
        H5Fcreate(file.c_str(), H5F_ACC_TRUNC, creationProperties(H5P_FILE_CREATE).id(), access.id()));
}

Handle createGroup(const Handle& parent, const std::string& name) {
    return Handle(H5Gcreate2(parent.id(), name.c_str(), H5P_DEFAULT,
                             creationProperties(H5P_GROUP_CREATE).id(), H5P_DEFAULT));
}

Handle createDataset(const Handle& parent, const std::string& name, hid_t type,
                     std::span<const hsize_t> dimensions, std::span<const hsize_t> chunk) {
    const int rank = static_cast<int>(dimensions.size());
    std::vector<hsize_t> limits;
    for (const hsize_t size : dimensions)
        limits.push_back(size == 0 ? H5S_UNLIMITED : size);
    const Handle space(rank == 0 ? H5Screate(H5S_SCALAR)
                                 : H5Screate_simple(rank, dimensions.data(), limits.data()));
    const Handle properties = creationProperties(H5P_DATASET_CREATE);
    if (rank > 0)
        check(H5Pset_chunk(properties.id(), rank, chunk.data()));
    return Handle(
        H5Dcreate2(parent.id(), name.c_str(), type, space.id(), H5P_DEFAULT, properties.id(), H5P_DEFAULT));
}

std::string datasetNameOf(std::string_view column) {
    std::string name;
    for (const char c : column)
        name += c == '/' ? "%2F" : c == '%' ? "%25" : std::string(1, c);
    return name;
}

Handle textType() {
    Handle type(H5Tcopy(H5T_C_S1));
    check(H5Tset_size(type.id(), H5T_VARIABLE));
    check(H5Tset_cset(type.id(), H5T_CSET_UTF8));
    return type;
}

void setAttribute(const Handle& object, const char* name, const std::string& value) {
    const Handle type = textType();
    const char* text = value.c_str();
    writeAttribute(object, name, type.id(), type.id(), static_cast<const void*>(&text));
}

void setAttribute(const Handle& object, const char* name, int value) {
    writeAttribute(object, name, H5T_STD_I32LE, H5T_NATIVE_INT, &value);
}

} // namespace ferretsim::hdf5
