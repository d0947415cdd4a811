// The parts of a level that speak of bodies by name.
#pragma once

#include "level/spec/level.hpp"
#include "model/model.hpp"

namespace ferretsim {

/// Fills the model's markers, winds and timeline. Its bodies, colliders and zones must be in place.
void compileScenario(const Level& level, Model& model);

/// For a path to one number of a run of that model, which is compiled from that level. Throws InputError.
Setter setterFor(const Level& level, const Model& model, const std::string& path);

} // namespace ferretsim
