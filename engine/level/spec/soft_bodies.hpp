// What a soft body's keys come to.
#pragma once

#include "level/spec/level.hpp"

namespace ferretsim {

/// One count for each axis that the type spans.
std::vector<int> defaultResolution(SoftType type);

// These are for a level that has passed its checks.

/// m along its own axes; 0 along one that it does not span.
Vec3 extentOf(const SoftBodySpec& body);

/// Particles along each of its own axes.
std::array<Index, 3> particleCountsOf(const SoftBodySpec& body);

/// Capped just past the limit, so that the checks can ask too.
Index particleCount(const SoftBodySpec& body);

/// Pa; 0 if it does not stretch.
double youngModulusOf(const SoftBodySpec& body);

} // namespace ferretsim
