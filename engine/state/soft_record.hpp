// What a soft body went through in the latest step in which it moved. The physics never reads it.
#pragma once

#include "state/contact.hpp"
#include "state/load_record.hpp"

#include <vector>

namespace ferretsim {

/// What one other collider did to a soft body.
struct SoftLoad {
    Index collider = 0;
    Push push;                   ///< N; the mean over the step, with the colliders in the order of their pair
    bool isOwn = true;           ///< false if the other is a soft body that lists the same push
    Impact impact;               ///< the first point's arrival
    double lastPush = -infinity; ///< s
};

struct SoftRecord {
    double strainEnergy = 0;     ///< J
    bool windCapped = false;     ///< whether a default `maxSpeed` limited the push on any part of it
    std::vector<SoftLoad> loads; ///< of the colliders that pushed, in their order
};

} // namespace ferretsim
