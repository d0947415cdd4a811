// Which motions have constant accelerations, and so need no substeps.
#pragma once

#include "dynamics/islands/island.hpp"

namespace ferretsim {

/// Whether it has no damping and no torque, which leaves wind and fluids as the only loads that can vary.
bool hasPlainLoads(const Model& model, const State& state, Index body);

/// Whether an interval may hold nothing but constant accelerations, provided that the contacts' forces do not
/// change. Those are integrated exactly at any length, so the exact driver first tries it without substeps.
bool mayBeSteady(const Island& island);

/// Whether they had stopped changing by the end of the last one.
bool wasSteady(const Island& island);

} // namespace ferretsim
