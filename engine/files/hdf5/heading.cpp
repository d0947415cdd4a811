#include "files/hdf5/heading.hpp"

#include "files/hdf5/scales.hpp"
#include "files/hdf5/writer.hpp"
#include "files/program_version.hpp"

#include <algorithm>
#include <array>

namespace ferretsim::hdf5 {
namespace {

void writeLevel(const Handle& file, const std::string& level) {
    const Handle type = textType();
    const Handle dataset = createDataset(file, "level", type.id(), {}, {});
    const char* text = level.c_str();
    check(H5Dwrite(dataset.id(), type.id(), H5S_ALL, H5S_ALL, H5P_DEFAULT, static_cast<const void*>(&text)));
}

/// As bytes, since they need not be text. Their names may hold slashes, so they are numbered.
void writeLevelFiles(const Handle& file, const std::vector<NamedFile>& files) {
    if (files.empty())
        return;
    const Handle group = createGroup(file, "levelFiles");
    for (std::size_t i = 0; i < files.size(); ++i) {
        const std::string& bytes = files[i].contents;
        const std::array<hsize_t, 1> size{bytes.size()};
        const std::array<hsize_t, 1> chunk{std::clamp<hsize_t>(bytes.size(), 1, 1 << 20)};
        const Handle dataset = createDataset(group, std::to_string(i), H5T_STD_U8LE, size, chunk);
        setAttribute(dataset, "name", files[i].name);
        makeScale(dataset, std::to_string(i)); // netCDF readers need a name for every axis
        check(H5Dwrite(dataset.id(), H5T_NATIVE_UCHAR, H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes.data()));
    }
}

} // namespace

void writeHeading(const Handle& file, const std::string& level, const std::vector<NamedFile>& levelFiles) {
    setAttribute(file, "format", "ferretsim");
    setAttribute(file, "formatVersion", hdf5FormatVersion);
    setAttribute(file, "programVersion", std::string(programVersion()));
    writeLevel(file, level);
    writeLevelFiles(file, levelFiles);
}

} // namespace ferretsim::hdf5
