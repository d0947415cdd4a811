#pragma once

#include "state/state.hpp"

#include <span>

namespace ferretsim {

/// To be called between steps for bodies whose pose, velocity or settings were changed from outside.
/// Wakes them and all that they touch, and has their bounds, contacts and surfaces found afresh.
void disturb(const Model& model, State& state, std::span<const Index> bodies);

} // namespace ferretsim
