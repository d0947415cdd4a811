#pragma once

#include "level/spec/actions.hpp"
#include "level/spec/level.hpp"

namespace ferretsim {

WindSettings settingsOf(const WindSpec& wind);

/// A bound on how far any dynamic body reaches from its origin, in metres, and at least 1.
double largestReach(const Level& level);

/// Why the wind's load on a body of that reach could not be computed, or nothing if it can.
std::string explainOverflow(const WindSettings& wind, double reach);

} // namespace ferretsim
