#pragma once

#include "level/spec/actions.hpp"
#include "level/spec/body_names.hpp"

namespace ferretsim {

/// The changes of the timeline, its triggers and the controls, with their bodies and joints numbered in the
/// level's order. They mean nothing if errors were added.
Script resolveScript(const Level& level, const BodyNames& bodies, Diagnostics& diagnostics);

} // namespace ferretsim
