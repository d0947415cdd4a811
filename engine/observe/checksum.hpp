#pragma once

#include "state/state.hpp"

#include <string>

namespace ferretsim {

/// Sixteen hexadecimal digits from every bit of the bodies' poses and velocities, except the sign of a zero.
std::string checksumOf(const State& state);

} // namespace ferretsim
