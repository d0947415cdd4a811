#pragma once

#include "study/recording.hpp"

namespace ferretsim {

/// All that it takes to write an HDF5 file's run again.
struct Replay {
    Level level;
    std::vector<const Table*> tables;
    Selection selection;
    std::optional<double> every; ///< s between samples; none if only the end was sampled

    [[nodiscard]] RecordingPlan plan(const Clock& clock) const;
};

/// Reads no other file. The level's warnings are added to `diagnostics`. Throws InputError.
Replay loadReplay(const std::filesystem::path& file, Diagnostics& diagnostics);

} // namespace ferretsim
