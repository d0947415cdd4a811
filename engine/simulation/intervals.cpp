#include "simulation/intervals.hpp"

#include "dynamics/islands/sleep.hpp"
#include "dynamics/settings.hpp"
#include "simulation/closed_form_steps.hpp"
#include "simulation/kinematic.hpp"

#include <fmt/format.h>

namespace ferretsim {

void requireFinite(const Model& model, const State& state, Index body, double time) {
    const BodyState& now = state.bodies[body];
    const Vec3 sum = now.position + now.velocity + now.angularVelocity + now.rotation.vector();
    if (!std::isfinite(sum.x + sum.y + sum.z + now.rotation.w))
        throw NonFiniteState(fmt::format("the state of body '{}' stopped being finite at time {} s",
                                         model.bodyNames[body], time));
}

Intervals::Intervals(const Execution& execution, Workers& workers)
    : solveTime(execution.timesStages), workers_(workers), contacts_(execution.timesStages),
      scheduler_(execution.target), islandTime_(execution.timesStages), sleepTime_(execution.timesStages) {
    step_.vectorTarget = execution.target;
}

void Intervals::findContacts(const Model& model, State& state, double seconds) {
    contacts_.find(model, state, seconds, workers_);
}

std::span<const Island> Intervals::begin(const Model& model, State& state, double seconds) {
    findContacts(model, state, seconds);
    step_.model = &model;
    step_.state = &state;
    step_.seconds = seconds;
    step_.reach = contacts_.reach();
    std::span<const Island> found;
    islandTime_.time([&] { found = islands_.find(step_); });
    return found;
}

void Intervals::advance(std::span<const Island> islands, double endTime) {
    endTime_ = endTime;
    kinematicStarts_.clear();
    advanceIslands(islands, {.bodies = {}, .seconds = step_.seconds});
    if (!kinematicStarts_.empty())
        placeKinematicBodies(0);
}

void Intervals::advanceIslands(std::span<const Island> islands, const Task& task) {
    if (State& state = *step_.state; state.loads.kept)
        state.loads.sweptImpulses.resize(state.contacts.size());
    std::span<const Advanced> results;
    solveTime.time([&] { results = scheduler_.advance(islands, workers_); });

    Task half{{}, task.start, task.seconds / 2, task.halvings + 1, task.resumptions};
    std::vector<Task> rests;
    sleepTime_.time([&] {
        for (std::size_t i = 0; i < islands.size(); ++i) {
            const Island& island = islands[i];
            const double done = results[i].outcome.seconds;
            if (results[i].method == Method::Halve) {
                half.bodies.insert(half.bodies.end(), island.bodies.begin(), island.bodies.end());
                continue;
            }
            if (island.state->loads.kept && results[i].method != Method::Stay)
                for (const Index body : island.bodies)
                    island.state->loads.bodies[body].solvedSeconds += done;
            finishIsland(island, results[i].outcome);
            if (done < task.seconds)
                rests.push_back({{island.bodies.begin(), island.bodies.end()},
                                 task.start + done,
                                 task.seconds - done,
                                 task.halvings,
                                 task.resumptions + 1});
        }
    });

    // From here on the islands are gone.
    if (!half.bodies.empty()) {
        run(half);
        half.start += half.seconds;
        run(half);
    }
    for (const Task& rest : rests)
        run(rest);
}

void Intervals::finishIsland(const Island& island, const Outcome& outcome) const {
    island.state->accuracy.include(outcome.accuracy);
    for (const Index body : island.bodies)
        requireFinite(*island.model, *island.state, body, endTime_);
    if (outcome.seconds < island.seconds)
        return;
    if (island.model->sleep)
        sleepIfStill(island);
    if (island.seconds == step_.seconds && island.start == 0)
        findClosedForm(island, endTime_);
}

void Intervals::run(const Task& task) {
    placeKinematicBodies(task.start);
    contacts_.findFor(task.bodies, *step_.model, *step_.state, task.seconds, workers_);
    Island interval = step_;
    interval.start = task.start;
    interval.seconds = task.seconds;
    interval.halvings = task.halvings;
    interval.isResumed = task.resumptions > 0;
    interval.mayStop = task.resumptions < solverSettings.plan.mostResumptions;
    std::span<const Island> found;
    islandTime_.time([&] { found = islands_.find(interval); });
    advanceIslands(found, task);
}

// Each time from the start of the step, so that no result depends on the intervals of other islands.
void Intervals::placeKinematicBodies(double elapsed) {
    const Model& model = *step_.model;
    State& state = *step_.state;
    const Index end = movableCount(model);
    if (kinematicStarts_.empty())
        for (Index body = model.dynamicCount; body < end; ++body)
            kinematicStarts_.emplace_back(state.bodies[body], state.activity[body]);
    for (Index body = model.dynamicCount; body < end; ++body)
        std::tie(state.bodies[body], state.activity[body]) = kinematicStarts_[body - model.dynamicCount];
    if (elapsed > 0)
        moveKinematicBodies(model, state, elapsed);
}

std::vector<StageTime> Intervals::stageTimes() const {
    return {{"broadPhase", contacts_.broadTime.seconds()},
            {"narrowPhase", contacts_.narrowTime.seconds()},
            {"islands", islandTime_.seconds()},
            {"solve", solveTime.seconds()},
            {"sleep", sleepTime_.seconds()}};
}

} // namespace ferretsim
