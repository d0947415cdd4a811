#include "simulation/stepper.hpp"

#include "simulation/capped_wind.hpp"
#include "simulation/kinematic.hpp"
#include "simulation/timeline.hpp"

#include <algorithm>
#include <utility>

namespace ferretsim {
namespace {

bool startsAtRest(const Model& model, const State& state) {
    for (Index body = 0; body < countOf(model.bodies); ++body)
        if (isLive(model, state, body))
            return false;
    return true;
}

// A body that is moved wakes what it touches, and there are no contacts yet. A copy finds out.
void startController(Controller& controller, const Model& model, State& state) {
    if (std::ranges::none_of(state.activity, &Activity::asleep))
        return controller.start(state);
    State trial = withPresentContacts(model, state);
    controller.start(trial);
    controller.start(state);
    state.activity = trial.activity;
}

} // namespace

void keepLoadRecord(const Model& model, State& state) {
    state.loads.kept = true;
    beginLoadRecord(model, state);
}

Stepper::Stepper(const Execution& execution)
    : workers_(execution.threads), intervals_(execution, workers_), eventTime_(execution.timesStages) {}

std::string Stepper::start(const Model& model, State& state) {
    reset(state, model);
    std::string failure;
    try {
        makeFirstChanges(model, state);
        if (controller_ != nullptr)
            startController(*controller_, model, state);
    } catch (const NonFiniteState& error) {
        failure = error.what();
    }
    state.atRest = startsAtRest(model, state);
    if (controller_ != nullptr && controller_->needsHistory())
        startHistory(model, state);
    if (controller_ != nullptr && controller_->needsLoads())
        keepLoadRecord(model, state);
    return failure;
}

void Stepper::advance(const Model& model, State& state, double seconds, double endTime) {
    const double slack = slackOf(model);
    if (controller_ != nullptr) {
        prepareToAdjust(model, state);
        controller_->beginStep(state);
    }
    state.stepStart = state.time;
    state.history.events.clear();
    if (state.loads.kept)
        beginLoadRecord(model, state);
    for (JointState& joint : state.joints)
        if (joint.broken)
            joint.load = {};

    double next = nextChangeTime(model, state);
    while (next < endTime - slack) {
        advancePart(model, state, next - state.time, next);
        changeNow(model, state);
        if (state.stopped)
            return;
        seconds = endTime - next;
        next = nextChangeTime(model, state);
    }
    advancePart(model, state, seconds, endTime);
    if (next <= endTime + slack)
        changeNow(model, state);
}

void Stepper::step(const Model& model, State& state) {
    const double endTime = static_cast<double>(state.steps + 1) / model.clock.rate;
    advance(model, state, 1 / model.clock.rate, endTime);
    if (state.time < endTime)
        return;
    ++state.steps;
    if (controller_ == nullptr || state.stopped)
        return;
    controller_->endStep(state);
    if (nextChangeTime(model, state) <= endTime + slackOf(model))
        changeNow(model, state);
}

void Stepper::advancePart(const Model& model, State& state, double seconds, double endTime) {
    if (controller_ != nullptr)
        controller_->beginPart(state, endTime);
    if (state.atRest)
        state.time = endTime;
    else
        move(model, state, seconds, endTime);
    if (state.loads.kept)
        noteStoredForces(model, state, seconds);
    if (controller_ != nullptr)
        controller_->endPart(state);
}

void Stepper::move(const Model& model, State& state, double seconds, double endTime) {
    eventTime_.time([&] { events_.beforeAdvancing(state); });

    bool allInClosedForm = false;
    intervals_.solveTime.time([&] { allInClosedForm = closedForms_.begin(model, state, endTime); });
    std::span<const Island> islands;
    if (!allInClosedForm) {
        islands = closedForms_.leaveOut(model, state, intervals_.begin(model, state, seconds));
        noteCappedWind(model, state, islands);
        intervals_.advance(islands, endTime);
        noteCappedWindOnSoftBodies(model, state);
    }

    state.atRest =
        !moveKinematicBodies(model, state, seconds) && islands.empty() && state.closedForms.empty();
    state.time = endTime;
    closedForms_.advance(model, state, seconds);
    for (const ClosedForm& form : state.closedForms)
        requireFinite(model, state, form.body, endTime);
    for (Index body = model.dynamicCount, end = movableCount(model); body < end; ++body)
        requireFinite(model, state, body, endTime);

    eventTime_.time([&] { events_.afterAdvancing(model, state); });
}

bool Stepper::leap(const Model& model, State& state, double endTime) {
    if (controller_ != nullptr || state.history.kept ||
        nextChangeTime(model, state) <= endTime + slackOf(model))
        return false;
    if (state.atRest)
        state.time = endTime;
    return state.atRest || closedForms_.leap(model, state, endTime);
}

void Stepper::startHistory(const Model& model, State& state) {
    if (std::exchange(state.history.kept, true))
        return;
    for (Index body = 0; body < model.dynamicCount; ++body)
        state.history.asleep.push_back(model.bodies[body].startsAsleep);
    state.history.broken.resize(model.joints.size());
    events_.afterJump(model, state);
}

// A run that began at rest has put off finding its contacts, which say whom a change wakes.
void Stepper::findFirstContacts(const Model& model, State& state) {
    if (state.proximity.bounds.empty())
        intervals_.findContacts(model, state, 1 / model.clock.rate);
}

void Stepper::prepareToAdjust(const Model& model, State& state) {
    if (state.proximity.bounds.empty() && std::ranges::any_of(state.activity, &Activity::asleep))
        findFirstContacts(model, state);
}

void Stepper::changeNow(const Model& model, State& state, std::span<const Change> more) {
    findFirstContacts(model, state);
    makeDueChanges(model, state, more);
    for (const Index body : state.proximity.disturbed)
        requireFinite(model, state, body, state.time);
    eventTime_.time([&] { events_.afterJump(model, state); });
}

std::vector<StageTime> Stepper::stageTimes() const {
    std::vector<StageTime> times = intervals_.stageTimes();
    times.push_back({"events", eventTime_.seconds()});
    return times;
}

} // namespace ferretsim
