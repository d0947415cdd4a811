// Putting an included level where its include says.
#pragma once

#include "level/resolve/frame_change.hpp"
#include "level/resolve/resolution.hpp"

namespace ferretsim {

/// Moves all that it gives in the world's frame. Reports what cannot be turned.
void placeIncluded(Level& included, const FrameChange& frame, const Resolution& resolution);

/// The part of that for what the timeline and controls set, and what controls and triggers read, so that it
/// behaves as it does alone. To be done while the rest is still where it was written.
void placeScript(Level& included, const FrameChange& frame, const Resolution& resolution);

} // namespace ferretsim
