// Impacts in the exact driver: when the next one comes, and what it does.
#pragma once

#include "dynamics/advance/island_system.hpp"

namespace ferretsim {

struct Arrival {
    double seconds = infinity;
    double speed = 0; ///< m/s
};

/// The first of a contact's points that carries no load and will hit faster than the threshold, from the root
/// of gap + v·t + a·t²/2. Marks all such points as flying. The velocities are `owed` seconds behind the
/// poses.
Arrival nextArrival(ContactRows& rows, double threshold, double owed);

/// Whether a point without a load has closed, and strikes once the velocities have caught up likewise.
bool isImpactDue(const IslandSystem& system, double threshold, double owed);

/// Notes an impact that a position kick has just absorbed because the substep was not split for it. The two
/// may have parted again by the end of the step, and then nothing else would tell that they met.
void noteAbsorbedImpact(IslandSystem& system, const ContactRows& rows, double threshold, double elapsed);

/// Resolves the impacts that are due `elapsed` into the interval, and the bounces that are due within `early`
/// seconds of that. Returns whether there were any.
bool resolveImpacts(IslandSystem& system, double threshold, double elapsed, double early);

} // namespace ferretsim
