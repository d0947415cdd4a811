// What is done to a run from outside: the level's timeline, triggers that have fired, and winds that start
// and end.
#pragma once

#include "state/state.hpp"

namespace ferretsim {

/// s. Times that are no farther apart count as one.
double slackOf(const Model& model);

/// When the first change that has not been made is due, in seconds. Infinite if there is none.
double nextChangeTime(const Model& model, const State& state);

/// Makes the changes that are due at the state's time, and then `more`, and wakes what they affect.
void makeDueChanges(const Model& model, State& state, std::span<const Change> more = {});

/// The same for a state that has just been reset.
void makeFirstChanges(const Model& model, State& state);

} // namespace ferretsim
