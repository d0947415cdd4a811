#pragma once

#include "dynamics/islands/island.hpp"

namespace ferretsim {

/// How a pile's interval is divided.
struct PileClock {
    int substeps = 0;
    double usualSubstep = 0; ///< s; in a step of full length
    int spareSweeps = 0;     ///< that a kick may go on for, once it is settled
};

PileClock pileClockOf(const Island& island, bool locksAreFactored);

} // namespace ferretsim
