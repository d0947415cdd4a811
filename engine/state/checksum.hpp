#pragma once

#include "state/state.hpp"

#include <string>

namespace ferretsim {

/// A hash of every bit of the bodies' and particles' poses and velocities, except the sign of a zero.
std::uint64_t hashOf(const Model& model, const State& state);

/// A hash as it is shown: sixteen hexadecimal digits.
std::string checksumText(std::uint64_t hash);

inline std::string checksumOf(const Model& model, const State& state) {
    return checksumText(hashOf(model, state));
}

} // namespace ferretsim
