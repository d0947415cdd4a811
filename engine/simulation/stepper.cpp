#include "simulation/stepper.hpp"

#include "dynamics/sleep.hpp"
#include "simulation/capped_wind.hpp"
#include "simulation/kinematic.hpp"
#include "simulation/timeline.hpp"

#include <fmt/format.h>

namespace ferretsim {
namespace {

bool isFinite(const BodyState& body) {
    const Vec3 sum = body.position + body.velocity + body.angularVelocity + body.rotation.vector();
    return std::isfinite(sum.x + sum.y + sum.z + body.rotation.w);
}

void requireFinite(const Model& model, const State& state, Index body) {
    if (!isFinite(state.bodies[body]))
        throw NonFiniteState(fmt::format("the state of body '{}' stopped being finite at time {} s",
                                         model.bodyNames[body], state.time));
}

} // namespace

Stepper::Stepper(const Execution& execution)
    : workers_(execution.threads), contacts_(execution.timesStages), islands_(execution.target),
      scheduler_(execution.target), islandTime_(execution.timesStages), solveTime_(execution.timesStages),
      sleepTime_(execution.timesStages), eventTime_(execution.timesStages) {}

void Stepper::advance(const Model& model, State& state, double seconds, double endTime) {
    begin(model, state, seconds, endTime);
    advanceIslands();
    end(model, state);
}

std::span<const Island> Stepper::begin(const Model& model, State& state, double seconds, double endTime) {
    const double slack = slackOf(model);
    state.history.events.clear();
    for (JointState& joint : state.joints)
        if (joint.broken)
            joint.load = {};
    double next = nextChangeTime(model, state);
    while (next < endTime - slack) {
        beginPart(model, state, next - state.time, next);
        advanceIslands();
        endPart(model, state);
        changeNow(model, state);
        seconds = endTime - next;
        next = nextChangeTime(model, state);
    }
    beginPart(model, state, seconds, endTime);
    changeAtEnd_ = next <= endTime + slack;
    return part_.islands;
}

void Stepper::end(const Model& model, State& state) {
    endPart(model, state);
    if (changeAtEnd_)
        changeNow(model, state);
}

bool Stepper::leap(const Model& model, State& state, double endTime) {
    if (state.history.kept || nextChangeTime(model, state) <= endTime + slackOf(model))
        return false;
    if (state.atRest)
        state.time = endTime;
    return state.atRest || coasting_.leap(model, state, endTime);
}

void Stepper::startHistory(const Model& model, State& state) {
    state.history.kept = true;
    for (Index body = 0; body < model.dynamicCount; ++body)
        state.history.asleep.push_back(model.bodies[body].startsAsleep);
    state.history.broken.resize(model.joints.size());
    events_.afterJump(model, state);
}

void Stepper::beginPart(const Model& model, State& state, double seconds, double endTime) {
    part_ = {seconds, endTime, {}};
    if (state.atRest)
        return;
    eventTime_.time([&] { events_.beforeAdvancing(state); });
    bool onlyCoasts = false;
    solveTime_.time([&] { onlyCoasts = coasting_.begin(model, state, endTime); });
    if (onlyCoasts)
        return;
    contacts_.find(model, state, seconds, workers_);
    islandTime_.time(
        [&] { part_.islands = coasting_.leaveOut(model, state, islands_.find(model, state, seconds)); });
    noteCappedWind(model, state, part_.islands);
}

void Stepper::advanceIslands() {
    if (!part_.islands.empty())
        solveTime_.time([&] { scheduler_.advance(part_.islands, workers_); });
}

void Stepper::endPart(const Model& model, State& state) {
    if (state.atRest) {
        state.time = part_.endTime;
        return;
    }
    noteCappedWindOnSoftBodies(model, state);
    state.atRest =
        !moveKinematicBodies(model, state, part_.seconds) && part_.islands.empty() && state.coasts.empty();
    state.time = part_.endTime;
    sleepTime_.time([&] {
        coasting_.advance(model, state, part_.seconds);
        for (const Coast& coast : state.coasts)
            requireFinite(model, state, coast.body);
        for (Index body = model.dynamicCount, end = movableCount(model); body < end; ++body)
            requireFinite(model, state, body);
        for (const Island& island : part_.islands) {
            for (const Index body : island.bodies)
                requireFinite(model, state, body);
            if (model.sleep)
                sleepIfStill(island);
            coastIfAble(island);
        }
    });
    eventTime_.time([&] { events_.afterAdvancing(model, state); });
}

void Stepper::changeNow(const Model& model, State& state) {
    // A run that began at rest has put off finding its contacts, which say whom a change wakes.
    if (state.proximity.bounds.empty())
        contacts_.find(model, state, 1 / model.clock.rate, workers_);
    makeDueChanges(model, state);
    for (const Index body : state.proximity.disturbed)
        requireFinite(model, state, body);
    eventTime_.time([&] { events_.afterJump(model, state); });
}

std::vector<StageTime> Stepper::stageTimes() const {
    return {{"broadPhase", contacts_.broadTime.seconds()},
            {"narrowPhase", contacts_.narrowTime.seconds()},
            {"islands", islandTime_.seconds()},
            {"solve", solveTime_.seconds()},
            {"sleep", sleepTime_.seconds()},
            {"events", eventTime_.seconds()}};
}

} // namespace ferretsim
