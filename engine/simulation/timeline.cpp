#include "simulation/timeline.hpp"

#include "collision/disturb.hpp"
#include "dynamics/constraints/joint_reading.hpp"
#include "laws/immersion.hpp"
#include "laws/wind.hpp"
#include "simulation/blows.hpp"
#include "simulation/moment.hpp"
#include "simulation/simulation.hpp"
#include "state/joint_building.hpp"
#include "support/sort_uniquely.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace ferretsim {
namespace {

double nextEntryTime(const Model& model, const State& state) {
    const std::vector<Change>& timeline = model.script.timeline;
    return state.changesMade < timeline.size() ? timeline[state.changesMade].time : infinity;
}

double nextTriggerTime(const State& state) {
    return state.script.due.empty() ? infinity : state.script.due.front().time;
}

bool entryIsDue(const Model& model, const State& state) {
    return nextEntryTime(model, state) <= state.time + slackOf(model);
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

/// Adds the sleeping bodies that are in a fluid whose velocity is not what it was.
void addStirred(const Model& model, const State& state, std::span<const Vec3> before,
                std::vector<Index>& bodies) {
    if (std::ranges::equal(before, state.settings.currents))
        return;
    for (Index body = 0; body < model.dynamicCount; ++body) {
        if (!state.activity[body].asleep)
            continue;
        const std::vector<double> shares = immersionOf(model, state, body).shares;
        for (std::size_t fluid = 0; fluid < shares.size(); ++fluid)
            if (shares[fluid] > 0 && before[fluid] != state.settings.currents[fluid])
                bodies.push_back(body);
    }
}

/// Adds the bodies that it reaches.
void explode(const Explosion& explosion, const Model& model, State& state, std::vector<Index>& bodies) {
    const std::vector<Blow> blows = blowsOf(explosion, model, state);
    std::vector<Index> struck = blastSoftBodies(explosion, model, state);
    for (const Blow& blow : blows)
        struck.push_back(blow.body);
    noteRotorsBefore(model, state, struck);
    for (const Blow& blow : blows)
        deliver(model, state, blow);
    bodies.insert(bodies.end(), struck.begin(), struck.end());
}

/// The model alone does not know how much fluid an impulse has to move.
void applyWithFluids(const Change& change, const Model& model, State& state) {
    const auto* blow = std::get_if<Impulse>(&change.action);
    if (blow == nullptr || model.fluids.empty())
        return applyChange(change, model, state.settings, state.bodies);
    for (const Index body : change.targets) {
        const Vec3 arm = blow->point.value_or(state.bodies[body].position) - state.bodies[body].position;
        if (body < model.dynamicCount && state.settings.bodies[body].enabled)
            deliver(model, state, {body, blow->impulse, cross(arm, blow->impulse)});
    }
}

/// What some changes have disturbed. Only the laws know which bodies feel a wind or a fluid.
struct Affected {
    bool everything = false;   ///< gravity, or the friction of the level or a zone
    std::vector<Index> bodies; ///< some perhaps more than once
};

void makeChange(const Change& change, const Model& model, State& state, Affected& affected) {
    using Owner = SetKey::Owner;
    state.stopped = state.stopped || std::holds_alternative<Stop>(change.action);
    if (const auto* explosion = std::get_if<Explosion>(&change.action))
        explode(*explosion, model, state, affected.bodies);
    if (std::holds_alternative<Impulse>(change.action))
        noteRotorsBefore(model, state, change.targets);
    applyWithFluids(change, model, state);

    const auto* action = std::get_if<SetKey>(&change.action);
    const Owner owner = action != nullptr ? action->owner : Owner::Body;
    affected.everything = affected.everything || owner == Owner::Level || owner == Owner::Zone;
    for (const Index target : change.targets) {
        if (owner == Owner::Body) {
            affected.bodies.push_back(target);
        } else if (owner == Owner::Joint) {
            updateJoint(model, state, target);
            addDynamicEnds(model, target, affected.bodies);
        }
    }
}

/// Each entry was checked by itself, but what a trigger or a control has done may not go with it.
void requireSound(std::span<const Change> changes, const Model& model, const State& state) {
    for (const Change& change : changes)
        if (const char* fault = faultAfter(change, model, state.settings))
            throw NonFiniteState(
                fmt::format("the timeline's change at time {} s went wrong: {}", state.time, fault));
}

/// Those that have a time come before the triggers, and `more` last. Returns the bodies that they affect.
std::vector<Index> applyDueEntries(const Model& model, State& state, std::span<const Change> more) {
    Affected affected;
    const Index first = state.changesMade;
    for (; entryIsDue(model, state); ++state.changesMade)
        makeChange(model.script.timeline[state.changesMade], model, state, affected);
    if (model.script.hasExpressions())
        requireSound(std::span(model.script.timeline).subspan(first, state.changesMade - first), model,
                     state);
    for (auto& due = state.script.due; nextTriggerTime(state) <= state.time + slackOf(model);
         due.erase(due.begin())) {
        const std::vector<Change>& changes = model.script.triggers[due.front().trigger].changes;
        for (const Change& change : changes)
            makeChange(change, model, state, affected);
        requireSound(changes, model, state);
    }
    for (const Change& change : more)
        makeChange(change, model, state, affected);
    std::vector<Index> bodies = std::move(affected.bodies);
    followJoints(model, state, bodies);
    if (affected.everything) {
        bodies.resize(bodies.size() + model.dynamicCount);
        std::iota(bodies.end() - model.dynamicCount, bodies.end(), 0);
    }
    return bodies;
}

/// The air and the water just before this moment.
struct Weather {
    std::vector<WindLoad> wind; ///< from wakingLoads
    std::vector<Vec3> currents;
};

void changeFrom(const Model& model, State& state, const Weather& before, std::span<const Change> more = {}) {
    std::vector<Index> bodies = applyDueEntries(model, state, more);
    addStirred(model, state, before.currents, bodies);
    pinWindTimes(state, slackOf(model));
    const std::vector<WindLoad> wind = wakingLoads(model, state, state.time);
    for (Index body = 0; body < countOf(wind); ++body)
        if (wind[body].force != before.wind[body].force || wind[body].torque != before.wind[body].torque)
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
    double next = min(nextEntryTime(model, state), nextTriggerTime(state));
    for (const WindSettings& wind : state.settings.winds)
        for (const double time : {wind.from, wind.until})
            if (time > state.time)
                next = min(next, time);
    return next;
}

void makeDueChanges(const Model& model, State& state, std::span<const Change> more) {
    pinWindTimes(state, slackOf(model));
    changeFrom(model, state,
               {wakingLoads(model, state, state.time - slackOf(model)), state.settings.currents}, more);
}

void makeFirstChanges(const Model& model, State& state) {
    const Weather calm{std::vector<WindLoad>(state.settings.winds.empty() ? 0 : model.dynamicCount),
                       std::vector<Vec3>(model.fluids.size())};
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
