#include "study/fit/fit.hpp"

#include "model/compile.hpp"
#include "study/fit/level_objective.hpp"
#include "study/fit/review.hpp"
#include "study/fit/search.hpp"
#include "study/run.hpp"
#include "study/test/expectations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

namespace ferretsim {
namespace {

SearchPlan searchPlanFor(const FitProblem& problem, std::size_t effort) {
    SearchPlan plan{{}, effort};
    for (const FreeValue& value : problem.free)
        plan.guess.push_back(value.guess ? std::optional(value.shareOf(*value.guess)) : std::nullopt);
    return plan;
}

void warnOfFailures(const LevelObjective& objective, Diagnostics& findings) {
    if (objective.failures() == 0)
        return;
    const std::string message = fmt::format("{} of the values tried gave no result, the first because {}",
                                            objective.failures(), objective.firstFailure());
    findings.add({Severity::Warning, {}, {}, {}, message});
}

/// Runs the level, and adds a line for each expectation that it misses: an error if that has `near` and a
/// tolerance, and so is what a fit must meet, and otherwise a warning.
void reportMisses(const Level& level, const Execution& execution, Diagnostics& diagnostics) {
    const Model model = compile(level);
    std::vector<Expectation> expectations = expectationsOf(level, model.clock, diagnostics);
    std::vector<Observer*> observers(expectations.size());
    std::ranges::transform(expectations, observers.begin(), [](Expectation& one) { return &one.measure; });
    Run(model, execution).toEnd(observers);
    for (const Expectation& expectation : expectations) {
        const ExpectSpec& spec = expectation.spec;
        const Severity severity = spec.near && spec.tolerance > 0 ? Severity::Error : Severity::Warning;
        if (!expectation.met())
            diagnostics.add(diagnosticAt(level, severity, spec.source.place, spec.of,
                                         "after the fit, " + expectation.wantedAndGot()));
    }
}

} // namespace

FitResult fitValues(const FitProblem& problem, const FitSettings& settings, Diagnostics& findings) {
    const SearchPlan plan = searchPlanFor(problem, settings.effort);
    const auto keepGoing = [&, home = std::this_thread::get_id()](double candidates) {
        if (std::this_thread::get_id() == home)
            settings.progress(min(candidates / static_cast<double>(plan.expectedPoints()), 0.99));
        return !settings.stopped();
    };
    LevelObjective objective(problem, settings.execution, keepGoing);
    FitResult result;
    try {
        result.before = objective.evaluate({Shares{}}, Objective::Detail::Error).front();
        const Candidate least = searchForLeast(objective, plan);
        if (least.error == infinity)
            throw std::runtime_error("no values in the ranges gave a result: " + objective.firstFailure());
        result.best = reviewFit(objective, problem.free, least, findings);
    } catch (const FitStopped&) {
        return {result.before, objective.best(), true};
    }
    warnOfFailures(objective, findings);
    if (problem.trials.empty())
        reportMisses(problem.fitted(result.best.shares), settings.execution, findings);
    return result;
}

} // namespace ferretsim
