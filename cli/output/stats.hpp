#pragma once

#include "study/run.hpp"
#include "study/sweep/totals.hpp"

#include <string>

namespace ferretsim::cli {

/// The line of JSON that --stats prints.
std::string statsLine(const Execution& execution, const Run& run);

/// The same for the cases that a sweep ran, in that wall time.
std::string sweepStatsLine(std::int64_t cases, std::int64_t failed, const SweepTotals& totals,
                           const Execution& execution, double seconds);

} // namespace ferretsim::cli
