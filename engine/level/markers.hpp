#pragma once

#include "level/body_names.hpp"

namespace ferretsim {

class ObjectCheck;

/// Where a marker is once its chain of parents has been followed.
struct MarkerMount {
    Index body = noIndex; ///< in the level's order; noIndex for the world
    Pose pose;            ///< in the level's frame of that body
};

/// The body, in the level's order, that a `parent` names if it names no marker. noIndex for the world, and
/// after an error.
Index parentBody(const Level& level, const BodyNames& bodies, const std::string& parent,
                 const ObjectCheck& check);

/// One for each marker. They mean nothing if errors were added.
std::vector<MarkerMount> resolveMarkers(const Level& level, const BodyNames& bodies,
                                        Diagnostics& diagnostics);

} // namespace ferretsim
