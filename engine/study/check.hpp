#pragma once

#include "level/level.hpp"
#include "model/model.hpp"
#include "state/state.hpp"

namespace ferretsim {

/// Adds a warning for each two bodies that start inside each other by more than rounding explains.
void warnOfOverlaps(const Level& level, const Model& model, Diagnostics& diagnostics);

/// What only running a level can show, if the run has shown it so far.
std::optional<Diagnostic> warningFromRun(const std::string& levelFile, const Model& model,
                                         const State& state);

} // namespace ferretsim
