#pragma once

#include "level/spec/actions.hpp"
#include "level/spec/body_names.hpp"

namespace ferretsim {

/// The timeline's changes by time and then as listed, with their bodies numbered in the level's order. They
/// mean nothing if errors were added.
std::vector<Change> resolveTimeline(const Level& level, const BodyNames& bodies, Diagnostics& diagnostics);

} // namespace ferretsim
