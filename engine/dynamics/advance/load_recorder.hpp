#pragma once

#include "dynamics/advance/island_system.hpp"

namespace ferretsim {

/// The contacts' impulses in the solve just made.
std::vector<Push> pushesOf(IslandSystem& system);

/// Tells the state's load record of the exact driver's kicks, if that is kept.
class LoadRecorder {
public:
    void start() {
        isFirst_ = true;
        joltedKicks_ = 0;
    }

    /// For a kick of `seconds` that holds, before its forces are stored. One that is too short to show them
    /// counts only towards the means.
    void noteKick(IslandSystem& system, double seconds, bool showsForces) {
        if (system.island().state->loads.kept)
            record(system, seconds, showsForces);
    }

private:
    void record(IslandSystem& system, double seconds, bool showsForces);

    bool isFirst_ = true;
    int joltedKicks_ = 0; ///< still to come, that take up the rest of an impact
};

} // namespace ferretsim
