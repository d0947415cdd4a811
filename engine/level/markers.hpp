#pragma once

#include "level/body_names.hpp"

namespace ferretsim {

/// Where a marker is once its chain of parents has been followed.
struct MarkerMount {
    Index body = noIndex; ///< in the level's order; noIndex for the world
    Pose pose;            ///< in the level's frame of that body
};

/// One for each marker. They mean nothing if errors were added.
std::vector<MarkerMount> resolveMarkers(const Level& level, const BodyNames& bodies,
                                        Diagnostics& diagnostics);

} // namespace ferretsim
