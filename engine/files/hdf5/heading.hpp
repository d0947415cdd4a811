// What every HDF5 file of ours starts with. For the source files of files/ only.
#pragma once

#include "files/hdf5/handle.hpp"
#include "files/write_error.hpp"
#include "level/load.hpp"

namespace ferretsim::hdf5 {

/// The format's name and version, the level as JSON, and the files that it names.
void writeHeading(const Handle& file, const std::string& level, const std::vector<NamedFile>& levelFiles);

/// Does the action, and turns an Error into a WriteError about the file.
template <class Action>
auto writing(const std::string& file, Action action) {
    try {
        return action();
    } catch (const Error& error) {
        throw WriteError(file, error.what());
    }
}

} // namespace ferretsim::hdf5
