#include "simulation/simulation.hpp"

#include "simulation/adjust.hpp"
#include "simulation/stepper.hpp"
#include "support/diagnostics.hpp"
#include "tables/csv/cells.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ferretsim {

struct Simulation::Run {
    const Model& model;
    State state;
    Stepper stepper;
    MakeController makeController;
    std::unique_ptr<Controller> controller;
    std::string badStart; ///< see Stepper::start

    Run(const Model& runModel, const Execution& execution, MakeController make)
        : model(runModel), stepper(execution), makeController(make) {
        restart();
    }

    void restart() {
        stepper.use(nullptr);
        controller =
            makeController != nullptr && model.script.hasExpressions() ? makeController(model) : nullptr;
        stepper.use(controller.get());
        badStart = stepper.start(model, state);
    }

    [[nodiscard]] bool goesOn() const {
        if (!controller && model.script.hasExpressions())
            throw std::logic_error("a level with controls or triggers was stepped without a controller");
        if (!badStart.empty())
            throw NonFiniteState(badStart);
        return !state.stopped;
    }
};

Simulation::Simulation(const Model& model, const Execution& execution, MakeController makeController)
    : run_(std::make_unique<Run>(model, execution, makeController)) {}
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
    keepLoadRecord(run_->model, run_->state);
}

void Simulation::step() {
    if (run_->goesOn())
        run_->stepper.step(run_->model, run_->state);
}

void Simulation::set(const Setter& setter, double value) {
    const auto refuseIf = [&](const char* cause) {
        if (cause != nullptr)
            throw InputError(fmt::format("cannot set '{}' to {}: {}", setter.path, numberCell(value), cause));
    };
    refuseIf(refusalOf(setter, value));
    run_->stepper.prepareToAdjust(run_->model, run_->state);
    adjust(setter, value, run_->model, run_->state);
    for (const Change& change : setter.changes)
        refuseIf(faultAfter(change, run_->model, run_->state.settings));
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
    if (time > copy.time && run_->goesOn())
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
