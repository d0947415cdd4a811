#pragma once

#include "level/spec/level.hpp"
#include "model/model.hpp"
#include "state/state.hpp"

namespace ferretsim {

/// Adds a warning for each two bodies that start inside each other by more than rounding explains.
void warnOfOverlaps(const Level& level, const Model& model, Diagnostics& diagnostics);

/// What only running a level can show, as far as the run has shown it. No two have the same path.
std::vector<Diagnostic> warningsFromRun(const std::string& levelFile, const Model& model, const State& state);

/// When and where a solve ended far from its tolerance, and what to try.
std::string describe(const Model& model, const Shortfall& shortfall);

} // namespace ferretsim
