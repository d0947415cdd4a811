// The parts of a level that speak of bodies by name.
#pragma once

#include "level/spec/level.hpp"
#include "model/model.hpp"

namespace ferretsim {

/// Fills the model's markers, winds and timeline. Its bodies, colliders and zones must be in place.
void compileScenario(const Level& level, Model& model);

} // namespace ferretsim
