#include "simulation/closed_form_steps.hpp"

#include "dynamics/advance/closed_form.hpp"
#include "dynamics/islands/sleep.hpp"

#include <algorithm>
#include <utility>

namespace ferretsim {
namespace {

/// The most pairs of a body in closed form and a collider to try one by one. Beyond, the trees do better.
constexpr std::size_t mostTries = 1024;

/// Those in which the body comes first, as it does with all scenery.
std::span<Pair> pairsLedBy(const Model& model, State& state, Index body) {
    const Index collider = model.bodies[body].firstCollider;
    const auto first = std::ranges::lower_bound(state.pairs, collider, {}, &Pair::colliderA);
    return {first, std::find_if(first, state.pairs.end(),
                                [&](const Pair& pair) { return pair.colliderA != collider; })};
}

/// In a crowd a closed form would soon end, and costs the broad phase more than it saves.
bool isCrowded(const Model& model, State& state, Index body) {
    return std::ranges::any_of(pairsLedBy(model, state, body),
                               [&](const Pair& pair) { return !isGround(model, state, pair.colliderB); });
}

void forgetPairs(const Model& model, State& state, Index body) {
    for (Pair& pair : pairsLedBy(model, state, body)) {
        pair.forget();
        pair.clearAxis = {};
    }
}

/// No driver keeps them up to date, and the body is known to stay clear of them.
void dropIdleContacts(const Model& model, State& state, const ClosedForm& form) {
    for (Pair& pair : pairsLedBy(model, state, form.body)) {
        if (pair.contact != noIndex && pair.colliderB != form.support) {
            state.freeContacts.push_back(std::exchange(pair.contact, noIndex));
            pair.points = 0;
        }
    }
}

bool allMoveInClosedForm(const Model& model, const State& state) {
    for (Index body = 0; body < countOf(model.bodies) && model.bodies[body].motion != Motion::Static; ++body)
        if (isLive(model, state, body) && !state.activity[body].inClosedForm)
            return false;
    return true;
}

/// Covers the bounds that a collider has, and any that the broad phase could give it for this step.
Bounds roomFor(const Model& model, const State& state, Index collider, double seconds) {
    const Index index = model.colliders[collider].body;
    if (!state.activity[index].inClosedForm)
        return state.proximity.bounds[collider];
    const BodyState& now = state.bodies[index];
    const Body& body = model.bodies[index];
    const double load = length(state.settings.gravity * body.gravityScale) +
                        length(state.settings.bodies[index].force) / body.mass;
    const double stray =
        load * square(seconds) / 2 + min(length(now.angularVelocity) * seconds, 2) * body.turningRadius;
    // A blow from the ground may be foreseen that never comes, and that is some strays more.
    const double radius = body.turningRadius + 2 * model.colliders[collider].innerRadius + 6 * stray +
                          closedFormLooseness * length(now.velocity) / model.clock.rate;
    return merged(state.proximity.bounds[collider],
                  grown(swept({now.position, now.position}, now.velocity * seconds), radius));
}

bool closedFormsAreAlone(const Model& model, const State& state, double seconds) {
    // Visits to zones are found through the bounds.
    if (!state.proximity.disturbed.empty() || state.closedForms.size() * model.colliders.size() > mostTries ||
        (state.history.kept && !model.zones.empty()) || !allMoveInClosedForm(model, state))
        return false;
    for (const ClosedForm& form : state.closedForms) {
        const Index own = model.bodies[form.body].firstCollider;
        std::optional<Bounds> room;
        for (Index other = 0; other < countOf(model.colliders); ++other) {
            if (other == own || other == form.support || isGround(model, state, other))
                continue;
            if (!room)
                room = roomFor(model, state, own, seconds);
            if (overlap(*room, roomFor(model, state, other, seconds)))
                return false;
        }
    }
    return true;
}

/// Says whether the bodies in closed form can do without the contact finder until then, and readies them for
/// that.
bool goOnAlone(const Model& model, State& state, double endTime) {
    if (!closedFormsAreAlone(model, state, endTime - state.time))
        return false;
    for (const ClosedForm& form : state.closedForms)
        if (!form.begun)
            dropIdleContacts(model, state, form);
    return true;
}

} // namespace

bool ClosedFormSteps::begin(const Model& model, State& state, double endTime) {
    next_.clear();
    for (const ClosedForm& form : state.closedForms) {
        bool& inClosedForm = state.activity[form.body].inClosedForm;
        const std::optional<BodyState> next =
            inClosedForm ? bodyAt(model, state, form, endTime) : std::nullopt;
        inClosedForm = next.has_value();
        if (next) {
            state.closedForms[next_.size()] = form;
            next_.push_back(*next);
        } else if (form.begun) {
            forgetPairs(model, state, form.body);
            if (!model.layers.ignoresAll(model.bodies[form.body].layer) || !model.zones.empty())
                state.proximity.disturbed.push_back(form.body);
        }
    }
    state.closedForms.resize(next_.size());
    if (!state.closedForms.empty() && goOnAlone(model, state, endTime))
        return true;
    for (const ClosedForm& form : state.closedForms)
        forgetPairs(model, state, form.body);
    return false;
}

std::span<const Island> ClosedFormSteps::leaveOut(const Model& model, State& state,
                                                  std::span<const Island> islands) {
    if (state.closedForms.empty())
        return islands;
    driven_.clear();
    for (const Island& island : islands) {
        const Index first = island.bodies.front();
        if (state.activity[first].inClosedForm && meetsOnlyGround(island) && !isCrowded(model, state, first))
            continue;
        for (const Index body : island.bodies)
            state.activity[body].inClosedForm = false;
        driven_.push_back(island);
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < next_.size(); ++i) {
        if (state.activity[state.closedForms[i].body].inClosedForm) {
            dropIdleContacts(model, state, state.closedForms[i]);
            state.closedForms[kept] = state.closedForms[i];
            next_[kept++] = next_[i];
        }
    }
    state.closedForms.resize(kept);
    next_.resize(kept);
    return driven_;
}

void ClosedFormSteps::advance(const Model& model, State& state, double seconds) {
    for (std::size_t i = 0; i < next_.size(); ++i) {
        ClosedForm& form = state.closedForms[i];
        BodyState& body = state.bodies[form.body];
        Activity& activity = state.activity[form.body];
        const double elapsed = state.time - form.time;
        const double travel = (length(form.velocity) + length(form.acceleration) * elapsed / 2 +
                               length(body.angularVelocity) * model.bodies[form.body].turningRadius) *
                              elapsed;
        activity.pathLength = form.pathLength + travel;
        activity.turned = form.turned + travel;
        body = next_[i];
        form.begun = true;
        if (model.sleep)
            sleepIfStill(model, state, form, seconds);
        activity.inClosedForm = !activity.asleep;
    }
}

// Turning and the time to sleep are added up step by step.
bool ClosedFormSteps::leap(const Model& model, State& state, double endTime) {
    next_.clear();
    for (const ClosedForm& form : state.closedForms) {
        const BodyState& now = state.bodies[form.body];
        if (!state.activity[form.body].inClosedForm || now.angularVelocity != Vec3{})
            return false;
        const std::optional<BodyState> next = bodyAt(model, state, form, endTime);
        if (!next || !isFinite(next->position) || (model.sleep && !staysLively(now.velocity, next->velocity)))
            return false;
        next_.push_back(*next);
    }
    if (next_.empty() || !goOnAlone(model, state, endTime))
        return false;
    advance(model, state, endTime - std::exchange(state.time, endTime));
    return true;
}

void findClosedForm(const Island& island, double time) {
    State& state = *island.state;
    const Index body = island.bodies.front();
    if (island.bodies.size() > 1 || state.activity[body].asleep || isCrowded(*island.model, state, body))
        return;
    if (const std::optional<ClosedForm> form = closedFormOf(island, time)) {
        state.closedForms.push_back(*form);
        state.activity[body].inClosedForm = true;
    }
}

} // namespace ferretsim
