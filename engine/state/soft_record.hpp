// What a soft body went through in the latest step in which it moved. The physics never reads it.
#pragma once

#include "state/contact.hpp"

#include <vector>

namespace ferretsim {

/// What one rigid collider did to a soft body. Forces are means over the step.
struct SoftLoad {
    Index collider = 0;
    Vec3 normalForce;            ///< N; the sum over its points, as vectors
    Vec3 friction;               ///< N; likewise
    Vec3 centre;                 ///< of the normal forces
    Impact impact;               ///< the first point's arrival
    double lastPush = -infinity; ///< s
};

struct SoftRecord {
    double strainEnergy = 0;     ///< J
    bool windCapped = false;     ///< whether a default `maxSpeed` limited the push on any part of it
    std::vector<SoftLoad> loads; ///< of the colliders that pushed, in their order
};

} // namespace ferretsim
