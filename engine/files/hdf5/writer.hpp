#pragma once

#include "files/sample_writer.hpp"
#include "level/load.hpp"

#include <filesystem>
#include <memory>
#include <string>

namespace ferretsim {

/// Raised when a reader of the earlier layout would misread the new one.
inline constexpr int hdf5FormatVersion = 1;

struct Hdf5Contents {
    std::string level;                 ///< as JSON
    std::vector<NamedFile> levelFiles; ///< so that it can run again with nothing else on disk
    std::int64_t expectedSamples = 1;
};

/// Writes every table of each sample. `example` shows which tables and entities there are, and is not
/// written. `name` is what errors call the file.
std::unique_ptr<SampleWriter> hdf5Writer(const std::filesystem::path& file, const std::string& name,
                                         const Sample& example, const Hdf5Contents& contents);

} // namespace ferretsim
