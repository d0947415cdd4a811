#pragma once

#include "level/spec/level.hpp"

namespace ferretsim {

struct PackageSpec {
    Place place;
    std::string name;
    std::string folder;
};

/// An entry of `include`. It lasts only while the level is resolved.
struct IncludeSpec {
    Source source;
    std::string file;
    std::string name; ///< empty for a base
    Vec3 position;
    RotationSpec rotation;

    // These are only checked here, since the file has been read by then.
    bool fixedBase = false;
    bool selfCollide = false;
    std::vector<PackageSpec> packages;
};

} // namespace ferretsim
