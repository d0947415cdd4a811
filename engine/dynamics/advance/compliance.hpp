// Contacts that give. Such a pair of shapes is a rigid contact with a massless pad, which a spring and damper
// hold. So it pushes with k·depth + c·rate at its deepest points, and keeps its energy as those change.
//
// The pad is a node of the problem, on which every point's row has the Jacobian √γ. That adds γ times the sum
// of their impulses to each one's rate, which is a compliance that they share.
#pragma once

#include "dynamics/advance/island_system.hpp"

namespace ferretsim {

/// Gives the points of those contacts their goals for a kick of `seconds`, at a drift of `tau` that comes
/// after it or else before. No spring is resolved more finely than the `planned` length of a part.
void aimPads(IslandSystem& system, double seconds, double tau, bool driftFollows, double planned);

/// s; the longest part that resolves their blows, however short those are.
double longestForPads(const IslandSystem& system, double substep);

} // namespace ferretsim
