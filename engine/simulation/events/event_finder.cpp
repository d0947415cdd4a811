#include "simulation/events/event_finder.hpp"

#include "simulation/touches.hpp"

namespace ferretsim {
namespace {

/// Bodies are woken before a step and put to sleep after it.
void findSleepChanges(const Interval& interval, bool asleep, History& history) {
    for (Index body = 0; body < interval.model.dynamicCount; ++body) {
        if (history.asleep[body] == asleep || interval.state.activity[body].asleep != asleep ||
            !interval.enabled(body))
            continue;
        history.asleep[body] = asleep;
        history.events.push_back({asleep ? interval.state.time : interval.start,
                                  asleep ? EventKind::Sleep : EventKind::Wake,
                                  {.body = body}});
    }
}

void findBreaks(const State& state, History& history) {
    for (Index index = 0; index < countOf(history.broken); ++index) {
        const JointState& joint = state.joints[index];
        if (!joint.broken || history.broken[index])
            continue;
        history.broken[index] = true;
        history.events.push_back({joint.breakTime, EventKind::Break, {.body = index}, joint.breakLoad});
    }
}

} // namespace

void EventFinder::beforeAdvancing(const State& state) {
    if (!state.history.kept)
        return;
    before_ = state.bodies;
    particlesBefore_ = state.particles;
    start_ = state.time;
}

void EventFinder::afterAdvancing(const Model& model, State& state) {
    if (state.history.kept)
        findIn({model, state, before_, particlesBefore_, start_}, state.history);
}

void EventFinder::afterJump(const Model& model, State& state) {
    if (!state.history.kept || contactsAreCurrent(state))
        return;
    const State present = withPresentContacts(model, state);
    findIn({model, present, present.bodies, present.particles, present.time}, state.history);
}

void EventFinder::findIn(const Interval& interval, History& history) {
    findSleepChanges(interval, false, history);
    touches_.find(interval, history);
    visits_.find(interval, touches_.firstImpacts(), history);
    findBreaks(interval.state, history);
    findSleepChanges(interval, true, history);
}

} // namespace ferretsim
