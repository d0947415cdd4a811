#pragma once

#include "dynamics/islands/island.hpp"

namespace ferretsim {

/// Puts an island that has just been advanced to sleep, once all its bodies have been still for long enough.
void sleepIfStill(const Island& island);

/// The same for a body that has just moved in closed form for `seconds`.
void sleepIfStill(const Model& model, State& state, const ClosedForm& form, double seconds);

/// Whether a body whose velocity goes straight from the one to the other is too fast throughout to be still.
bool staysLively(const Vec3& from, const Vec3& to);

} // namespace ferretsim
