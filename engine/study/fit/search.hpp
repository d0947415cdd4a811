// Finds the least of a rough error in the unit cube: a scatter and differential evolution, and then
// Levenberg-Marquardt steps and a compass search. The same objective always gives the same bits.
// No library does this job: NLopt and MINPACK ask for one point at a time, and pagmo, which takes batches,
// brings Boost.Serialization and oneTBB with it.
#pragma once

#include "study/fit/objective.hpp"

#include <optional>

namespace ferretsim {

struct SearchPlan {
    std::vector<std::optional<double>> guess; ///< for each share, where the user would start
    std::size_t effort = 1;                   ///< multiplies the points that the global search tries

    [[nodiscard]] std::size_t scattered() const { return 64 * guess.size() * effort; }
    [[nodiscard]] std::size_t population() const { return (8 + 4 * guess.size()) * effort; }
    [[nodiscard]] std::size_t generations() const { return 4 + 6 * guess.size(); }

    /// About how many points it will try.
    [[nodiscard]] std::size_t expectedPoints() const;
};

/// Its error is infinite if no point could be run.
Candidate searchForLeast(Objective& objective, const SearchPlan& plan);

} // namespace ferretsim
