// How long a part of a substep may be. All are in seconds, and no longer than a length that they are given.
#pragma once

#include "dynamics/advance/island_system.hpp"
#include "dynamics/constraints/kick.hpp"

namespace ferretsim {

/// Near anything, a body with corners turns only so far between two looks at its contacts.
double longestForTurning(const IslandSystem& system, double longest);

/// The same for a part whose kick has been solved, with the velocities before it saved. The kick must not
/// have changed a spin so much that the contacts' curvatures are wrong.
double longestAfterKick(IslandSystem& system, const Kick& kick);

/// The same for the joints. Their kick must not have spun a body up, nor bent the island's path, too much.
double longestForBends(IslandSystem& system, const Kick& kick);

/// Joints must follow their bodies' turning, their springs, and the swinging that their loads cause.
double longestForJoints(IslandSystem& system, double substep);

} // namespace ferretsim
