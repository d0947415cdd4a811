// How soft bodies touch other bodies: the shapes as they stand, with the loads of the latest step.
#pragma once

#include "simulation/touches.hpp"

#include <optional>

namespace ferretsim {

struct SoftTouch {
    Touch touch;
    bool met = false; ///< whether they touch or press, and are not merely too close to have parted
};

/// False for the later pairs of a mesh, which is taken whole with its first, and for those that cannot touch.
bool leadsSoftPair(const State& state, std::size_t pair);

/// What the other collider did to the pair's first soft body, or null if it did not push.
const SoftLoad* softLoadOf(const Model& model, const State& state, const Pair& pair);

/// Nothing if the two are far enough apart to have parted.
std::optional<SoftTouch> softTouchOf(const Model& model, const State& state, const Pair& pair);

/// m/s; the fastest at which the touching points approach.
double softClosingSpeed(const Model& model, const State& state, const Pair& pair);

} // namespace ferretsim
