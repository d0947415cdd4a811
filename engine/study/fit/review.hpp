// How far the values that a search has found can be trusted.
#pragma once

#include "study/fit/objective.hpp"
#include "study/fit/problem.hpp"

namespace ferretsim {

/// Warns of each value that is on its bound, that hardly matters, or that others can make up for. Returns
/// `best`, with those that do not matter put back to the level's own if that is as good.
Candidate reviewFit(Objective& objective, std::span<const FreeValue> free, Candidate best,
                    Diagnostics& diagnostics);

} // namespace ferretsim
