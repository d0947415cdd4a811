// Whether the sweep takes one convex shape into another, and on which axis.
#pragma once

#include "collision/narrow/nearest_axis.hpp"

namespace ferretsim {

struct Encounter {
    NearestAxis axis;  ///< at `time`
    double time = 0;   ///< as a share of the sweep
    bool hits = false; ///< else the shapes never overlap by more than about the slop
};

/// Follows shapes whose gap `now` is at least −slop, but less after the sweep. A hit comes with the axis that
/// closes last, and a miss with one that stays open to the end.
Encounter followSweep(Convex a, const Convex& b, const NearestAxis& now, const Vec3& sweep, double slop);

} // namespace ferretsim
