#include "simulation/coasting.hpp"

#include "dynamics/advance/coast.hpp"
#include "dynamics/islands/sleep.hpp"

#include <algorithm>
#include <utility>

namespace ferretsim {
namespace {

/// Coasting bodies are tried against every collider only up to this many tries. Beyond, the trees do better.
constexpr std::size_t mostTries = 1024;

/// Those in which the body comes first, as it does with all scenery.
std::span<Pair> pairsLedBy(const Model& model, State& state, Index body) {
    const Index collider = model.bodies[body].firstCollider;
    const auto first = std::ranges::lower_bound(state.pairs, collider, {}, &Pair::colliderA);
    return {first, std::find_if(first, state.pairs.end(),
                                [&](const Pair& pair) { return pair.colliderA != collider; })};
}

/// In a crowd a coast would soon end, and costs the broad phase more than it saves.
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
void dropIdleContacts(const Model& model, State& state, const Coast& coast) {
    for (Pair& pair : pairsLedBy(model, state, coast.body)) {
        if (pair.contact != noIndex && pair.colliderB != coast.support) {
            state.freeContacts.push_back(std::exchange(pair.contact, noIndex));
            pair.points = 0;
        }
    }
}

bool onlyCoastersMove(const Model& model, const State& state) {
    for (Index body = 0; body < countOf(model.bodies) && model.bodies[body].motion != Motion::Static; ++body)
        if (isLive(model, state, body) && !state.activity[body].coasts)
            return false;
    return true;
}

/// Covers the bounds that a collider has, and any that the broad phase could give it for this step.
Bounds roomFor(const Model& model, const State& state, Index collider, double seconds) {
    const Index index = model.colliders[collider].body;
    if (!state.activity[index].coasts)
        return state.proximity.bounds[collider];
    const BodyState& now = state.bodies[index];
    const Body& body = model.bodies[index];
    const double load = length(state.settings.gravity * body.gravityScale) +
                        length(state.settings.bodies[index].force) / body.mass;
    const double stray =
        load * square(seconds) / 2 + min(length(now.angularVelocity) * seconds, 2) * body.turningRadius;
    // A blow from the ground may be foreseen that never comes, and that is some strays more.
    const double radius = body.turningRadius + 2 * model.colliders[collider].innerRadius + 6 * stray +
                          coastingLooseness * length(now.velocity) / model.clock.rate;
    return merged(state.proximity.bounds[collider],
                  grown(swept({now.position, now.position}, now.velocity * seconds), radius));
}

bool coastersAreAlone(const Model& model, const State& state, double seconds) {
    // Visits to zones are found through the bounds.
    if (!state.proximity.disturbed.empty() || state.coasts.size() * model.colliders.size() > mostTries ||
        (state.history.kept && !model.zones.empty()) || !onlyCoastersMove(model, state))
        return false;
    for (const Coast& coast : state.coasts) {
        const Index own = model.bodies[coast.body].firstCollider;
        std::optional<Bounds> room;
        for (Index other = 0; other < countOf(model.colliders); ++other) {
            if (other == own || other == coast.support || isGround(model, state, other))
                continue;
            if (!room)
                room = roomFor(model, state, own, seconds);
            if (overlap(*room, roomFor(model, state, other, seconds)))
                return false;
        }
    }
    return true;
}

/// Says whether the coasting bodies can do without the contact finder until then, and readies them for that.
bool goOnAlone(const Model& model, State& state, double endTime) {
    if (!coastersAreAlone(model, state, endTime - state.time))
        return false;
    for (const Coast& coast : state.coasts)
        if (!coast.begun)
            dropIdleContacts(model, state, coast);
    return true;
}

} // namespace

bool Coasting::begin(const Model& model, State& state, double endTime) {
    next_.clear();
    for (const Coast& coast : state.coasts) {
        bool& coasts = state.activity[coast.body].coasts;
        const std::optional<BodyState> next =
            coasts ? afterCoasting(model, state, coast, endTime) : std::nullopt;
        coasts = next.has_value();
        if (next) {
            state.coasts[next_.size()] = coast;
            next_.push_back(*next);
        } else if (coast.begun) {
            forgetPairs(model, state, coast.body);
            if (!model.layers.ignoresAll(model.bodies[coast.body].layer) || !model.zones.empty())
                state.proximity.disturbed.push_back(coast.body);
        }
    }
    state.coasts.resize(next_.size());
    if (!state.coasts.empty() && goOnAlone(model, state, endTime))
        return true;
    for (const Coast& coast : state.coasts)
        forgetPairs(model, state, coast.body);
    return false;
}

std::span<const Island> Coasting::leaveOut(const Model& model, State& state,
                                           std::span<const Island> islands) {
    if (state.coasts.empty())
        return islands;
    driven_.clear();
    for (const Island& island : islands) {
        const Index first = island.bodies.front();
        if (state.activity[first].coasts && meetsOnlyGround(island) && !isCrowded(model, state, first))
            continue;
        for (const Index body : island.bodies)
            state.activity[body].coasts = false;
        driven_.push_back(island);
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < next_.size(); ++i) {
        if (state.activity[state.coasts[i].body].coasts) {
            dropIdleContacts(model, state, state.coasts[i]);
            state.coasts[kept] = state.coasts[i];
            next_[kept++] = next_[i];
        }
    }
    state.coasts.resize(kept);
    next_.resize(kept);
    return driven_;
}

void Coasting::advance(const Model& model, State& state, double seconds) {
    for (std::size_t i = 0; i < next_.size(); ++i) {
        Coast& coast = state.coasts[i];
        BodyState& body = state.bodies[coast.body];
        Activity& activity = state.activity[coast.body];
        const double elapsed = state.time - coast.time;
        const double travel = (length(coast.velocity) + length(coast.acceleration) * elapsed / 2 +
                               length(body.angularVelocity) * model.bodies[coast.body].turningRadius) *
                              elapsed;
        activity.pathLength = coast.pathLength + travel;
        activity.turned = coast.turned + travel;
        body = next_[i];
        coast.begun = true;
        if (model.sleep)
            sleepIfStill(model, state, coast, seconds);
        activity.coasts = !activity.asleep;
    }
}

// Turning and the time to sleep are added up step by step.
bool Coasting::leap(const Model& model, State& state, double endTime) {
    next_.clear();
    for (const Coast& coast : state.coasts) {
        const BodyState& now = state.bodies[coast.body];
        if (!state.activity[coast.body].coasts || now.angularVelocity != Vec3{})
            return false;
        const std::optional<BodyState> next = afterCoasting(model, state, coast, endTime);
        if (!next || !isFinite(next->position) || (model.sleep && !staysLively(now.velocity, next->velocity)))
            return false;
        next_.push_back(*next);
    }
    if (next_.empty() || !goOnAlone(model, state, endTime))
        return false;
    advance(model, state, endTime - std::exchange(state.time, endTime));
    return true;
}

void coastIfAble(const Island& island, double time) {
    State& state = *island.state;
    const Index body = island.bodies.front();
    if (island.bodies.size() > 1 || state.activity[body].asleep || isCrowded(*island.model, state, body))
        return;
    if (const std::optional<Coast> coast = coastOf(island, time)) {
        state.coasts.push_back(*coast);
        state.activity[body].coasts = true;
    }
}

} // namespace ferretsim
