// Gravity, damping, wind and fluids on a soft body's particles.
#pragma once

#include "dynamics/islands/island.hpp"

namespace ferretsim {

/// A particle accelerates at steady + mobility·(its elastic force) − drag·(its velocity).
struct ParticleLoad {
    Vec3 steady;         ///< m/s²
    double mobility = 0; ///< 1/kg
    double drag = 0;     ///< 1/s
};

/// A flow is made linear about the present velocities, so that the loads can be kept for a substep. They
/// are the mean over a kick of `seconds`, which keeps any drag from overshooting. Returns whether a default
/// `maxSpeed` limited any push.
bool findParticleLoads(const Island& island, const SoftBody& soft, std::span<const Particle> particles,
                       double seconds, std::vector<ParticleLoad>& loads);

} // namespace ferretsim
