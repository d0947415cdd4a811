// The lists whose entries may be repeated: bodies, soft bodies, markers, zones and joints.
#pragma once

#include "level/resolve/instance.hpp"

namespace ferretsim {

/// Adds up the instance's entries and those of its includes, without reading them. Throws InputError past a
/// limit.
void countEntries(Instance& instance, Resolution& resolution);

/// Reads each copy of the instance's own entries. The level may have some of its bodies already. Says whether
/// all were made. Throws InputError past a limit.
bool readEntries(Instance& instance, Level& level, LevelSize& size);

} // namespace ferretsim
