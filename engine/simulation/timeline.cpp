#include "simulation/timeline.hpp"

#include "collision/disturb.hpp"
#include "dynamics/constraints/joint_reading.hpp"
#include "laws/wind.hpp"
#include "simulation/moment.hpp"
#include "simulation/touches.hpp"
#include "state/joint_building.hpp"
#include "support/sort_uniquely.hpp"

#include <algorithm>
#include <numeric>

namespace ferretsim {
namespace {

bool entryIsDue(const Model& model, const State& state) {
    return state.changesMade < model.timeline.size() &&
           model.timeline[state.changesMade].time <= state.time + slackOf(model);
}

/// The wind law compares times exactly, so a start or an end that counts as now is made exactly now.
void pinWindTimes(State& state, double slack) {
    for (WindSettings& wind : state.settings.winds)
        for (double* time : {&wind.from, &wind.until})
            if (*time >= state.time - slack && *time <= state.time + slack)
                *time = state.time;
}

/// For each dynamic body, the load of the winds that may wake it; zero if it is awake.
std::vector<WindLoad> wakingLoads(const Model& model, const State& state, double time) {
    std::vector<WindLoad> loads(state.settings.winds.empty() ? 0 : model.dynamicCount);
    for (Index body = 0; body < countOf(loads); ++body)
        if (state.activity[body].asleep)
            loads[body] = windLoadOn(model, state.settings, time, body, state.bodies[body], Winds::Waking);
    return loads;
}

void addDynamicEnds(const Model& model, Index joint, std::vector<Index>& bodies) {
    for (const Index body : {model.joints[joint].bodyA, model.joints[joint].bodyB})
        if (body < model.dynamicCount)
            bodies.push_back(body);
}

/// Brings the joints on changed bodies up to date, and adds the bodies that those hold or have let go.
void followJoints(const Model& model, State& state, std::vector<Index>& bodies) {
    if (model.joints.empty() || bodies.empty())
        return;
    std::vector<bool> changed(model.bodies.size());
    for (const Index body : bodies)
        changed[body] = true;
    const auto isChanged = [&](Index body) { return body != noIndex && changed[body]; };
    for (Index joint = 0; joint < countOf(model.joints); ++joint) {
        if (!isChanged(model.joints[joint].bodyA) && !isChanged(model.joints[joint].bodyB))
            continue;
        const bool wasBuilt = state.joints[joint].built;
        updateJoint(model, state, joint);
        if (wasBuilt || state.joints[joint].built)
            addDynamicEnds(model, joint, bodies);
    }
}

/// A blow changes the velocities of bodies alone. Their joints' rotors take their share in the next kick.
void noteRotorsBefore(const Model& model, State& state, std::span<const Index> struck) {
    const auto isStruck = [&](Index body) { return std::ranges::find(struck, body) != struck.end(); };
    for (Index index = 0; index < countOf(model.joints); ++index) {
        JointState& joint = state.joints[index];
        if (joint.built && (state.settings.joints[index].armature > 0 || model.joints[index].isGeared) &&
            (isStruck(model.joints[index].bodyA) || isStruck(model.joints[index].bodyB)) &&
            !std::exchange(joint.wasStruck, true))
            joint.rotorRate = readJoint(model, state, index).velocity;
    }
}

/// Returns the bodies that they affect, some perhaps more than once.
std::vector<Index> applyDueEntries(const Model& model, State& state) {
    std::vector<Index> bodies;
    bool everything = false;
    for (; entryIsDue(model, state); ++state.changesMade) {
        const Change& change = model.timeline[state.changesMade];
        if (std::holds_alternative<Impulse>(change.action))
            noteRotorsBefore(model, state, change.bodies);
        const Affected affected = applyChange(change, model, state.settings, state.bodies);
        everything = everything || affected.everything;
        bodies.insert(bodies.end(), affected.bodies.begin(), affected.bodies.end());
        if (affected.joint != noIndex) {
            updateJoint(model, state, affected.joint);
            addDynamicEnds(model, affected.joint, bodies);
        }
    }
    followJoints(model, state, bodies);
    if (everything) {
        bodies.resize(bodies.size() + model.dynamicCount);
        std::iota(bodies.end() - model.dynamicCount, bodies.end(), 0);
    }
    return bodies;
}

/// `windBefore` is from wakingLoads, just before this moment.
void changeFrom(const Model& model, State& state, std::span<const WindLoad> windBefore) {
    std::vector<Index> bodies = applyDueEntries(model, state);
    pinWindTimes(state, slackOf(model));
    const std::vector<WindLoad> wind = wakingLoads(model, state, state.time);
    for (Index body = 0; body < countOf(wind); ++body)
        if (wind[body].force != windBefore[body].force || wind[body].torque != windBefore[body].torque)
            bodies.push_back(body);
    if (bodies.empty())
        return;
    sortUniquely(bodies);
    disturb(model, state, bodies);
    state.atRest = false;
}

} // namespace

double slackOf(const Model& model) {
    return sameMoment / model.clock.rate;
}

double nextChangeTime(const Model& model, const State& state) {
    double next =
        state.changesMade < model.timeline.size() ? model.timeline[state.changesMade].time : infinity;
    for (const WindSettings& wind : state.settings.winds)
        for (const double time : {wind.from, wind.until})
            if (time > state.time)
                next = min(next, time);
    return next;
}

void makeDueChanges(const Model& model, State& state) {
    pinWindTimes(state, slackOf(model));
    changeFrom(model, state, wakingLoads(model, state, state.time - slackOf(model)));
}

void makeFirstChanges(const Model& model, State& state) {
    const std::vector<WindLoad> calm(state.settings.winds.empty() ? 0 : model.dynamicCount);
    if (!entryIsDue(model, state) || std::ranges::none_of(state.activity, &Activity::asleep)) {
        changeFrom(model, state, calm);
        return;
    }
    // A change wakes what its bodies touch, and there are no contacts yet. A copy finds out.
    State trial = withPresentContacts(model, state);
    changeFrom(model, trial, calm);
    changeFrom(model, state, calm);
    state.activity = trial.activity;
}

} // namespace ferretsim
