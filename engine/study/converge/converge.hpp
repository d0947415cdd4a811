#pragma once

#include "observe/measure_request.hpp"
#include "study/converge/verdict.hpp"
#include "study/run.hpp"

namespace ferretsim {

struct RefinedMeasure {
    std::string name;
    RefinedValues values{};
};

/// Runs a level at finer and finer steps. Without requests it measures where each moving body ends. `watcher`
/// sees all the runs, and `progress` is given the share of them that is done. Throws InputError before
/// anything has run, or NonFiniteState.
std::vector<RefinedMeasure> runRefined(const Level& level, const std::vector<MeasureRequest>& requests,
                                       const Execution& execution, Observer& watcher,
                                       const std::function<void(double)>& progress);

} // namespace ferretsim
