// A contact's part in each stage of RATTLE. The nodes' velocities already include the half kick's loads and
// stored forces, and the contact's own `velocity` is from before those.
#pragma once

#include "dynamics/advance/island_system.hpp"
#include "dynamics/constraints/kick.hpp"

namespace ferretsim {

/// After the drift, gap + v·τ + κ·τ²/2 must not be negative, and a sticking contact must not have
/// slipped.
void aimContactPositions(IslandSystem& system, const Kick& kick);

/// At its end, closed points must not close further, unless they have just arrived and are about to bounce.
void aimContactVelocities(IslandSystem& system, double tau, double threshold);

/// Whether it slides now, and will have come to rest within that time.
bool stopsSliding(const ContactRows& rows, double seconds);

/// Keeps the impulses of a half kick of `seconds` as forces. One that is shorter than the `whole` half
/// substep counts for its share of that.
void keepContactForces(IslandSystem& system, const ContactRows& rows, double seconds, double whole);

/// Whether none of its closed points is closing further or opening.
bool onlyRests(const ContactRows& rows);

} // namespace ferretsim
