#pragma once

#include "model/model.hpp"

namespace ferretsim {

/// Whether a point in the world is in the zone, on its face, or at most `allowance` metres outside.
bool zoneHolds(const Zone& zone, const Vec3& point, double allowance = 0);

} // namespace ferretsim
