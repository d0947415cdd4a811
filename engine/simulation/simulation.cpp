#include "simulation/simulation.hpp"

#include "simulation/stepper.hpp"
#include "simulation/timeline.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

bool nothingMoves(const Model& model, const State& state) {
    for (Index index = 0; index < countOf(model.bodies); ++index) {
        const BodyState& body = state.bodies[index];
        const bool moves = index < model.dynamicCount
                               ? !state.activity[index].asleep
                               : body.velocity != Vec3{} || body.angularVelocity != Vec3{};
        if (moves && state.settings.bodies[index].enabled)
            return false;
    }
    return true;
}

bool hasConveyor(const Settings& settings) {
    return std::ranges::any_of(settings.bodies,
                               [](const BodySettings& body) { return body.surfaceVelocity != Vec3{}; });
}

} // namespace

struct Simulation::Run {
    const Model& model;
    State state;
    Stepper stepper;

    Run(const Model& runModel, const Execution& execution) : model(runModel), stepper(execution) {
        reset(state, model);
        makeFirstChanges(model, state);
        state.atRest = nothingMoves(model, state) && !hasConveyor(state.settings);
    }
};

Simulation::Simulation(const Model& model, const Execution& execution)
    : run_(std::make_unique<Run>(model, execution)) {}
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::keepHistory() {
    run_->stepper.startHistory(run_->model, run_->state);
}

void Simulation::step() {
    State& state = run_->state;
    const double rate = run_->model.clock.rate;
    run_->stepper.advance(run_->model, state, 1 / rate, static_cast<double>(state.steps + 1) / rate);
    ++state.steps;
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
