#include "simulation/simulation.hpp"

#include "simulation/stepper.hpp"
#include "simulation/timeline.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

bool startsAtRest(const Model& model, const State& state) {
    for (Index body = 0; body < countOf(model.bodies); ++body)
        if (isLive(model, state, body))
            return false;
    return true;
}

} // namespace

struct Simulation::Run {
    const Model& model;
    State state;
    Stepper stepper;

    Run(const Model& runModel, const Execution& execution) : model(runModel), stepper(execution) {
        restart();
    }

    [[nodiscard]] double nextTime() const { return static_cast<double>(state.steps + 1) / model.clock.rate; }

    void restart() {
        reset(state, model);
        makeFirstChanges(model, state);
        state.atRest = startsAtRest(model, state);
    }
};

Simulation::Simulation(const Model& model, const Execution& execution)
    : run_(std::make_unique<Run>(model, execution)) {}
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::restart() {
    run_->restart();
}

void Simulation::keepHistory() {
    run_->stepper.startHistory(run_->model, run_->state);
}

void Simulation::keepLoads() {
    run_->state.loads.kept = true;
    beginLoadRecord(run_->model, run_->state);
}

void Simulation::step() {
    run_->stepper.advance(run_->model, run_->state, 1 / run_->model.clock.rate, run_->nextTime());
    ++run_->state.steps;
}

// A short leap comes first, so that little is lost where none is possible.
void Simulation::skipToward(std::int64_t wanted) {
    constexpr std::int64_t shortest = 4;
    constexpr std::int64_t growth = 8;
    State& state = run_->state;
    for (std::int64_t most = shortest; state.steps + shortest < wanted; most *= growth) {
        const std::int64_t steps = std::min(state.steps + most, wanted - 1);
        if (!run_->stepper.leap(run_->model, state, static_cast<double>(steps) / run_->model.clock.rate))
            return;
        state.steps = steps;
    }
}

State Simulation::stateAt(double time) {
    State copy = run_->state;
    if (time > copy.time)
        run_->stepper.advance(run_->model, copy, time - copy.time, time);
    return copy;
}

const State& Simulation::state() const {
    return run_->state;
}

std::vector<StageTime> Simulation::stageTimes() const {
    return run_->stepper.stageTimes();
}

} // namespace ferretsim
