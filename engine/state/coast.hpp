#pragma once

#include "math/vector.hpp"
#include "support/index.hpp"

namespace ferretsim {

/// A lone body whose acceleration is known to be constant: see dynamics/coast.hpp.
struct Coast {
    Index body = 0;
    Index support = noIndex; ///< the collider of the plane that it rests or slides on; none in flight
    Vec3 acceleration;       ///< m/s²
    bool begun = false;      ///< whether it has taken a step

    // At its start. Every step is worked out from there, so that leaving some out changes no bit.
    double time = 0; ///< s
    Vec3 position;
    Vec3 velocity;
    double odometer = 0; ///< see Activity
    double turned = 0;
};

} // namespace ferretsim
