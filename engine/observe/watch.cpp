#include "observe/watch.hpp"

#include <fmt/format.h>

namespace ferretsim {
namespace {

Moment momentInRun(double time, const Clock& clock) {
    const Moment end = momentAt(clock.seconds, clock.rate);
    // Cut to a step past the end, beyond which the steps might not be countable.
    const Moment moment = momentAt(min(time, end.time + 1 / clock.rate), clock.rate);
    if (moment.time > end.time)
        throw InputError(fmt::format("the run ends before that time, at {} s", end.time));
    return moment;
}

Snapshot snapshotBetween(const Instant& instant, double time, std::unique_ptr<State>& between) {
    if (!between || between->time != time)
        between = std::make_unique<State>(instant.simulation.stateAt(time));
    return {instant.model, *between};
}

} // namespace

Watch::Watch(const GaugeGraph& graph, Method method, std::vector<Index> operands, Window window, Index held)
    : method_(std::move(method)), operands_(std::move(operands)), schedule_(graph.scheduleFor(operands_)),
      held_(held), window_(window) {
    for (const Index operand : operands_)
        traits_.include(graph.traits(operand));
    for (const Index node : schedule_)
        if (graph.isColumn(node) && graph.traits(node).needsHistory)
            events_ = node;
}

void Watch::start(const Clock& clock, GaugeGraph& graph) {
    first_ = momentInRun(window_.from, clock);
    last_ = window_.to < infinity ? momentInRun(window_.to, clock)
                                  : Moment{std::numeric_limits<std::int64_t>::max(), infinity};
    phase_ = Phase::Waiting;
    graph.hold(held_, emptyValue);
    if (auto* reducer = std::get_if<Reducer>(&method_))
        reducer->reset();
    else if (auto* onset = std::get_if<Onset>(&method_))
        onset->reset();
}

void Watch::observe(const Instant& instant, GaugeGraph& graph, std::unique_ptr<State>& between) {
    const std::int64_t steps = instant.state.steps;
    if (phase_ == Phase::Following) {
        take(instant, graph);
    } else if (phase_ == Phase::Done || steps < first_.steps || (first_.betweenSteps && instant.last)) {
        return;
    } else if (traits_.overStep && last_.time > first_.time && !instant.last) {
        // The loads at the window's start are those of the time before it.
        if (auto* reducer = std::get_if<Reducer>(&method_))
            reducer->add(first_.time, {});
        phase_ = Phase::Following;
    } else {
        phase_ = Phase::Following;
        if (!first_.betweenSteps)
            take(instant, graph);
        else if (const Snapshot then = snapshotBetween(instant, first_.time, between);
                 then.state.time == first_.time)
            take(then, graph);
        else
            phase_ = Phase::Done; // the run stops before that time
    }
    if (phase_ == Phase::Following && steps >= last_.steps && last_.betweenSteps &&
        last_.time > first_.time && !instant.last)
        take(snapshotBetween(instant, last_.time, between), graph);
    if (phase_ == Phase::Following && (steps >= last_.steps || instant.last))
        finish(graph);
}

void Watch::take(const Snapshot& now, GaugeGraph& graph) {
    graph.evaluate(schedule_, &now, now.state.time);
    bool settled = false;
    if (auto* reducer = std::get_if<Reducer>(&method_)) {
        if (events_ != noIndex)
            takeEvents(*reducer, graph);
        else
            for (const Index operand : operands_)
                reducer->add(now.state.time, graph.rows(operand));
        settled = reducer->settled();
    } else if (auto* onset = std::get_if<Onset>(&method_)) {
        onset->add(now.state.time, graph);
        settled = onset->settled();
    }
    if (settled)
        finish(graph);
}

/// One at the very start of a window belongs to the window before, if there can be one.
void Watch::takeEvents(Reducer& reducer, const GaugeGraph& graph) const {
    const std::span<const double> values = graph.rows(operands_.front());
    for (std::size_t row = 0; row < graph.rows(events_).size(); ++row)
        if (const double time = graph.eventTime(events_, row); time > first_.time || first_.time == 0)
            reducer.add(time, values.subspan(row, 1));
}

void Watch::finish(GaugeGraph& graph) {
    phase_ = Phase::Done;
    if (const auto* reducer = std::get_if<Reducer>(&method_))
        graph.hold(held_, reducer->result());
    else if (const auto* onset = std::get_if<Onset>(&method_))
        graph.hold(held_, onset->result());
    else
        graph.holdCopy(held_, operands_.front());
}

} // namespace ferretsim
