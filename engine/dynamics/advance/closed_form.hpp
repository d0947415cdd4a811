// Closed forms: a lone body that flies, or rests or slides straight on a plane, has a constant acceleration.
// Its steps are a few lines of arithmetic, and need neither a driver nor its contacts.
#pragma once

#include "dynamics/islands/island.hpp"

#include <optional>

namespace ferretsim {

/// Whether the collider is a solid plane that stands still. A body in closed form looks out for those itself.
bool isGround(const Model& model, const State& state, Index collider);

/// Whether the island is one body with no contact but with the ground.
bool meetsOnlyGround(const Island& island);

/// For an island that a driver has just advanced to that time.
std::optional<ClosedForm> closedFormOf(const Island& island, double time);

/// The body at `endTime`. Empty if by then it may stop sliding or come near other ground, or if it feels a
/// wind. For a body that does not turn, what holds over several steps holds over each of them.
std::optional<BodyState> bodyAt(const Model& model, const State& state, const ClosedForm& form,
                                double endTime);

/// Whether it is one body with constant loads, that can meet nothing in the interval.
bool fliesFreely(const Island& island);

/// Advances such an island as the exact driver would, without a workspace.
Outcome fly(const Island& island);

} // namespace ferretsim
