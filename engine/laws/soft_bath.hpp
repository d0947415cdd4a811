// What fluids do to a soft body. Each cell is buoyed up as the solid that it is, and is dragged by its share
// of what the whole body would feel if it all lay and moved as that cell does.
#pragma once

#include "model/model.hpp"
#include "state/particle.hpp"

#include <span>

namespace ferretsim {

struct ParticleBath {
    Vec3 buoyancy;        ///< N
    Vec3 drag;            ///< N, with lift
    double slope = 0;     ///< N·s/m; a bound on how fast those fall with its velocity
    double bluntness = 0; ///< kg/m; about the most drag over the squared speed
    double addedMass = 0; ///< kg
};

struct SoftBath {
    std::vector<ParticleBath> particles;
    std::vector<double> shares; ///< of its volume in each fluid
};

/// The loads are their mean over the coming `seconds`, in which the particles sink or rise.
SoftBath bathOf(const Model& model, const Settings& settings, const SoftBody& soft,
                std::span<const Particle> particles, double seconds);

} // namespace ferretsim
