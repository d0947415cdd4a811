// The regions of soft bodies that joints hold. Each adds a body, so they are found before bodies are ordered.
#pragma once

#include "level/spec/level.hpp"
#include "model/model.hpp"

namespace ferretsim {

/// Gives each of the model's soft bodies its regions, in the order of their particles, so that how the level
/// lists its joints does not show.
void findRegions(const Level& level, Model& model);

/// The one with just these particles, which findRegions has made.
SoftRegion& regionHolding(const std::vector<Index>& particles, SoftBody& soft);

} // namespace ferretsim
