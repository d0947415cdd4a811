#pragma once

#include "level/spec/level.hpp"
#include "model/model.hpp"

namespace ferretsim {

Motion motionOf(const BodySpec& entry);

/// Expands each `repeat` and gives every body its index in the canonical order. Fills the model's
/// bodyNames, listedBodies, bodyEntries, groups and dynamicCount, and tells its softBodies and their
/// regions which bodies are theirs.
void orderBodies(const Level& level, Model& model);

} // namespace ferretsim
