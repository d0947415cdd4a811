#include "observe/measure.hpp"

#include <algorithm>
#include <limits>

namespace ferretsim {

Measures::Measures(const Level& level, std::vector<MeasureRequest> requests)
    : requests_(std::move(requests)) {
    plan(level);
}

void Measures::plan(const Level& level) {
    Diagnostics diagnostics;
    MeasurePlan made = planMeasures(level, requests_, diagnostics);
    diagnostics.throwIfErrors();
    plan_ = std::move(made);
    schedule_ = plan_.graph.scheduleFor(plan_.roots);
    traits_ = {};
    for (const Index root : plan_.roots)
        traits_.include(plan_.graph.traits(root));
    for (const Watch& watch : plan_.watches)
        traits_.include(watch.traits());
}

void Measures::start(const Clock& clock) {
    for (std::size_t i = 0; i < plan_.watches.size(); ++i) {
        try {
            plan_.watches[i].start(clock, plan_.graph);
        } catch (const InputError& error) {
            throw requests_[plan_.owners[i]].error(error.first().message);
        }
    }
}

void Measures::start(const Level& level, const Clock& clock) {
    if (!plan_.suits(level))
        plan(level);
    start(clock);
}

std::int64_t Measures::nextWanted(std::int64_t seen) const {
    std::int64_t wanted = std::numeric_limits<std::int64_t>::max();
    for (const Watch& watch : plan_.watches)
        wanted = std::min(wanted, watch.nextWanted(seen));
    return wanted;
}

void Measures::observe(const Instant& instant) {
    std::unique_ptr<State> between;
    for (Watch& watch : plan_.watches)
        watch.observe(instant, plan_.graph, between);
    if (instant.last)
        plan_.graph.evaluate(schedule_, &instant, instant.state.time);
}

std::optional<double> Measures::value(std::size_t request) const {
    const double number = plan_.graph.value(plan_.roots[request]);
    return std::isfinite(number) ? std::optional(withoutSignedZero(number)) : std::nullopt;
}

bool Measures::isOfMoment(std::size_t request) const {
    const std::vector<Index> parts = plan_.graph.partsOf({&plan_.roots[request], 1});
    return plan_.graph.traits(plan_.roots[request]).readsState &&
           std::ranges::none_of(plan_.watches, [&](const Watch& watch) {
               return std::ranges::binary_search(parts, watch.held());
           });
}

double Measures::valueAt(std::size_t request, const Snapshot& now) {
    plan_.graph.evaluate(plan_.graph.scheduleFor({&plan_.roots[request], 1}), &now, now.state.time);
    return plan_.graph.value(plan_.roots[request]);
}

void checkMeasures(const Level& level, Diagnostics& diagnostics) {
    planMeasures(level, measuresOfLevel(level), diagnostics);
}

} // namespace ferretsim
