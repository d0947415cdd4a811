// A whole fit: the search, and what there is to say about its result.
#pragma once

#include "simulation/simulation.hpp"
#include "study/fit/objective.hpp"
#include "study/fit/problem.hpp"

#include <functional>

namespace ferretsim {

struct FitSettings {
    std::size_t effort = 1; ///< as in SearchPlan
    Execution execution;
    std::function<void(double done)> progress; ///< an estimate from 0 to 1, given on the calling thread
    std::function<bool()> stopped;             ///< asked on any thread
};

struct FitResult {
    Candidate before; ///< the level as it was given
    Candidate best;   ///< if it was stopped, the best until then, which may have no shares
    bool stopped = false;
};

/// Adds warnings of values that cannot be trusted, and the expectations that the best values miss. Throws
/// std::runtime_error if no values could be run.
FitResult fitValues(const FitProblem& problem, const FitSettings& settings, Diagnostics& findings);

} // namespace ferretsim
