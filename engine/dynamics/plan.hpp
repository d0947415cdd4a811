// How an island is advanced. It depends on that island alone, so that neither bystanders nor the
// machine can change a result.
#pragma once

#include "dynamics/islands.hpp"

namespace ferretsim {

enum class Driver {
    Exact, ///< doubles, converged solves, impacts at their time; an island in each lane
    Pile   ///< floats, a few sweeps, geometry frozen for the step; a contact in each lane
};

Driver driverFor(const Island& island);

/// The most sweeps that one solve may take.
double sweepBudget(const Island& island);

/// How often the exact driver splits a substep for impacts that do not bounce.
double inelasticSplitBudget(const Island& island);

} // namespace ferretsim
