#pragma once

#include "state/state.hpp"

namespace ferretsim {

/// Carries the kinematic bodies that are enabled along at their velocities and accelerations. False if none
/// has moved.
bool moveKinematicBodies(const Model& model, State& state, double seconds);

/// Dynamic and kinematic bodies come first, and this is how many there are.
Index movableCount(const Model& model);

} // namespace ferretsim
