// The lists whose entries may be repeated: bodies, soft bodies, markers, zones and joints.
#pragma once

#include "level/resolve/instance.hpp"

namespace ferretsim {

/// What repeats and includes have multiplied to, so far.
struct LevelSize {
    std::size_t bodies = 0;
    std::size_t otherEntries = 0;
    std::size_t bytes = 0; ///< if it were written out
};

/// Adds the instance's entries, and those of its includes, without reading them. Throws InputError past a
/// limit.
void countEntries(Instance& instance, LevelSize& size);

/// Reads each copy of the instance's own entries. The level may have some of its bodies already. Says whether
/// all were made. Throws InputError past a limit.
bool readEntries(Instance& instance, Level& level, LevelSize& size);

} // namespace ferretsim
