#pragma once

#include "state/state.hpp"

namespace ferretsim {

/// Makes a joint's state follow the settings. It is built, from the present poses, once it and both its
/// bodies are enabled, and lets go while any of them is not. A broken joint stays broken.
void updateJoint(const Model& model, State& state, Index joint);

} // namespace ferretsim
