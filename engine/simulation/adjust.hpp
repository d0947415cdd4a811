// Setting a number on every step. Unlike the timeline's changes, these have no contacts found afresh unless a
// body jumps, and wake nothing unless the number changes.
#pragma once

#include "state/state.hpp"

namespace ferretsim {

/// Why the setter cannot take that value, or null.
const char* refusalOf(const Setter& setter, double value);

/// Sets the number to a value that the setter can take, and wakes what that affects.
void adjust(const Setter& setter, double value, const Model& model, State& state);

/// Wakes the bodies that a joint moves.
void wakeEndsOf(Index joint, const Model& model, State& state);

} // namespace ferretsim
