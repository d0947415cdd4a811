#pragma once

#include "level/spec/body_names.hpp"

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

/// NearMiss's hint, from the names of all bodies, soft bodies and markers.
std::string entityHint(const Level& level, const std::string& name);

/// Empty if what was found under the name is exactly one body.
std::string explainNotOneBody(const Level& level, const std::string& name,
                              const std::vector<BodyRange>& found);

} // namespace ferretsim
