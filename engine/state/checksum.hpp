#pragma once

#include "state/state.hpp"

#include <string>

namespace ferretsim {

/// Sixteen hexadecimal digits from every bit of the bodies' and particles' poses and velocities, except the
/// sign of a zero.
std::string checksumOf(const Model& model, const State& state);

} // namespace ferretsim
