// What only running a level can show to be wrong with it.
#pragma once

#include "state/state.hpp"
#include "support/diagnostics.hpp"

namespace ferretsim {

inline bool hasRunWarnings(const State& state) {
    return state.cappedWind || state.accuracy.shortfall;
}

/// Those so far. Each kind has a path of its own, and comes once.
std::vector<Diagnostic> runWarningsOf(const std::string& levelFile, const Model& model, const State& state);

std::string explainShortfall(const Model& model, const Shortfall& shortfall);

} // namespace ferretsim
