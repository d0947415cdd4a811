#pragma once

#include "level/spec/level.hpp"

namespace ferretsim {

/// An entry of `include`. It lasts only while the level is resolved.
struct IncludeSpec {
    Source source;
    std::string file;
    std::string name; ///< empty for a base
    Vec3 position;
    RotationSpec rotation;
};

} // namespace ferretsim
