// The parts of a level that speak of bodies by name.
#pragma once

#include "level/spec/level.hpp"
#include "model/model.hpp"

namespace ferretsim {

/// Fills the model's markers, winds and timeline. Its bodies, colliders and zones must be in place.
void compileScenario(const Level& level, Model& model);

/// For a path to one number of a run of that model, which is compiled from that level. Throws InputError.
Setter setterFor(const Level& level, const Model& model, const std::string& path);

/// Likewise for any value that the timeline can set. `windScopes` starts as the model's, and gains those that
/// the changes need and it lacks.
std::vector<Change> changesFor(const Level& level, const Model& model, const std::string& path,
                               std::string_view json, std::vector<WindScope>& windScopes);

} // namespace ferretsim
