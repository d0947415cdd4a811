// How an island is advanced. It depends on that island alone, so that neither bystanders nor the
// machine can change a result.
#pragma once

#include "dynamics/islands.hpp"

#include <cstdint>

namespace ferretsim {

enum class Driver : std::uint8_t {
    Exact, ///< doubles, converged solves, impacts at their time; an island in each lane
    Pile   ///< floats, a few sweeps, geometry frozen for the step; a contact or joint in each lane
};

/// `factored` says whether it has joints that can be solved directly. Throws InputError if no driver will do.
Driver driverFor(const Island& island, bool factored);

int pileSubsteps(const Island& island);
double pileSweepBudget(const Island& island);

/// The most sweeps that one solve of the exact driver may take.
double sweepBudget(const Island& island);

/// How often the exact driver splits a substep for impacts that do not bounce.
double inelasticSplitBudget(const Island& island);

} // namespace ferretsim
