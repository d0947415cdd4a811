#pragma once

#include "level/spec/level.hpp"
#include "model/model.hpp"

namespace ferretsim {

/// Adds a warning for each two bodies that start inside each other by more than rounding explains.
void warnOfOverlaps(const Level& level, const Model& model, Diagnostics& diagnostics);

} // namespace ferretsim
