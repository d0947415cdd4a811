// How a rigid or a soft body lies in the fluids at one moment of a run.
#pragma once

#include "state/state.hpp"

namespace ferretsim {

struct Immersion {
    Vec3 force;                 ///< N: buoyancy, drag and lift
    Vec3 torque;                ///< N·m about the centre of mass
    std::vector<double> shares; ///< of its volume in each fluid
};

/// Fluids push only what is dynamic. A body that is disabled is in none.
Immersion immersionOf(const Model& model, const State& state, Index body);

/// The share of its volume in the level's densest fluid, and in any other that is as dense.
double submergedShareOf(const Model& model, const Immersion& immersion);

} // namespace ferretsim
