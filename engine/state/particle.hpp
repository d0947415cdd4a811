#pragma once

#include "math/vector.hpp"

namespace ferretsim {

/// A soft body's particle, in world axes.
struct Particle {
    Vec3 position;
    Vec3 velocity;
};

} // namespace ferretsim
