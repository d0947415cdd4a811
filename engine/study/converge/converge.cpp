#include "study/converge/converge.hpp"

#include "gauges/body_selection.hpp"
#include "level/load.hpp"
#include "model/compile.hpp"
#include "observe/measure.hpp"
#include "support/error_in.hpp"

#include <fmt/format.h>

namespace ferretsim {
namespace {

Level withRateTimes(Level level, int factor) {
    Diagnostics diagnostics;
    changeLevel(
        level,
        {{"time.rate", numberText(level.time.rate * factor), fmt::format("{} times the rate", factor)}},
        diagnostics, namedFiles(level));
    diagnostics.throwIfErrors();
    return level;
}

/// As measures of their own, a million bodies would take too long to look up.
void notePositions(const Level& level, const Run& run, std::size_t refinement,
                   std::vector<RefinedMeasure>& results) {
    Rows rows(bodiesTable().layout);
    bodiesTable().select(level, {}).addRows({run.model(), run.state()}, rows);
    results.resize(3 * rows.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
        results[i].name = pathTo("bodies", rows.keys(i / 3).front()) + '.' + "xyz"[i % 3];
        results[i].values[refinement] = rows.numbers(i / 3)[i % 3];
    }
}

} // namespace

std::vector<RefinedMeasure> runRefined(const Level& level, const std::vector<MeasureRequest>& requests,
                                       const Execution& execution, Observer& watcher,
                                       const std::function<void(double)>& progress) {
    constexpr std::size_t refinements = RefinedValues{}.size();
    if (requests.empty() && movingBodies(level).empty())
        throw errorIn(level.file, "no body moves, so there is nothing to compare");
    Measures measures(level, requests);
    withRateTimes(level, 1 << (refinements - 1)); // only to find out now if it has too many steps

    std::vector<RefinedMeasure> results;
    results.reserve(requests.size());
    for (const MeasureRequest& request : requests)
        results.push_back({request.heading()});
    for (std::size_t refinement = 0; refinement < refinements; ++refinement) {
        const int factor = 1 << refinement;
        const Model model = compile(withRateTimes(level, factor));
        measures.start(model.clock);
        Run run(model, execution);
        run.toEnd(std::array<Observer*, 2>{&watcher, &measures}, [&](double done) {
            progress((factor - 1 + factor * done) / ((1 << refinements) - 1));
            return true;
        });
        for (std::size_t i = 0; i < requests.size(); ++i)
            results[i].values[refinement] = measures.value(i).value_or(emptyValue);
        if (requests.empty())
            notePositions(level, run, refinement, results);
    }
    return results;
}

} // namespace ferretsim
