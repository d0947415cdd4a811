#include "collision/contact_finder.hpp"

#include "collision/contact_update.hpp"
#include "collision/tolerances.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// A blow is followed through this many bodies within one step.
constexpr int mostRounds = 16;

/// A jolt counts if it is this much larger than the body's last, and more than the resting margin.
constexpr double joltGrowth = 1.25;

Reach reachOf(const Model& model, const State& state, Index index, double seconds) {
    const Body& body = model.bodies[index];
    const BodyState& now = state.bodies[index];
    Reach reach{.sweep = {}, .odometer = state.activity[index].odometer};
    if (body.motion == Motion::Static || state.activity[index].asleep)
        return reach;

    double acceleration = 0;
    double spin = length(now.angularVelocity);
    if (body.motion == Motion::Dynamic) {
        const BodySettings& settings = state.settings.bodies[index];
        acceleration = length(state.settings.gravity * body.gravityScale +
                              scaled(body.response.inverseMass, settings.force));
        spin += length(settings.torque) * largest(body.response.inverseInertia) * seconds / 2;
    }
    reach.sweep = now.velocity * seconds;
    reach.stray =
        acceleration * seconds * seconds / 2 + (spin > 0 ? min(spin * seconds, 2) * body.turningRadius : 0);
    reach.total = length(reach.sweep) + reach.stray;
    reach.changed = true;
    return reach;
}

Index takeContact(State& state) {
    if (state.freeContacts.empty()) {
        state.contacts.emplace_back();
        return countOf(state.contacts) - 1;
    }
    const Index contact = state.freeContacts.back();
    state.freeContacts.pop_back();
    return contact;
}

void dropContact(State& state, Pair& pair) {
    if (pair.contact != noIndex)
        state.freeContacts.push_back(pair.contact);
    pair.contact = noIndex;
    pair.points = 0;
}

} // namespace

void ContactFinder::find(const Model& model, State& state, double seconds, Workers& workers) {
    broadTime.time([&] { measureReach(model, state, seconds, workers); });
    bool jolted = true;
    for (int round = 0; jolted && round < mostRounds; ++round) {
        broadTime.time([&] { broadPhase_.update(model, state, reach_, workers); });
        narrowTime.time([&] {
            chooseCandidates(state);
            workers.forUnevenRanges(countOf(candidates_), 128, [&](Index begin, Index end) {
                for (Index i = begin; i < end; ++i)
                    collideCandidate(model, state, seconds, candidates_[i]);
            });
            jolted = spreadJolts(model, state);
        });
    }
}

void ContactFinder::measureReach(const Model& model, const State& state, double seconds, Workers& workers) {
    const bool first = state.proximity.bounds.empty();
    reach_.resize(model.bodies.size());
    joltSource_.assign(model.bodies.size(), noIndex);
    workers.forEvenRanges(countOf(reach_), 1024, [&](Index begin, Index end) {
        for (Index body = begin; body < end; ++body) {
            reach_[body] = reachOf(model, state, body, seconds);
            reach_[body].changed |= first;
        }
    });
}

// Most pairs are settled by the odometers alone: they have barely moved, or cannot have come near.
void ContactFinder::chooseCandidates(State& state) {
    candidates_.clear();
    std::size_t lacking = 0;
    for (Index index = 0; index < countOf(state.pairs); ++index) {
        Pair& pair = state.pairs[index];
        const Reach& a = reach_[pair.bodyA];
        const Reach& b = reach_[pair.bodyB];
        if (!a.changed && !b.changed)
            continue;
        const double moved = a.odometer + b.odometer - pair.odometer;
        const double margin = tolerance::margin * pair.size;
        if (pair.contact != noIndex && moved <= tolerance::recycling * pair.size &&
            pair.separation <= margin && (a.total - a.stray) + (b.total - b.stray) <= margin)
            continue;
        if (pair.separation - moved > margin + a.total + b.total) {
            dropContact(state, pair);
            continue;
        }
        candidates_.push_back({.pair = index});
        lacking += pair.contact == noIndex ? 1 : 0;
    }

    // Contacts are handed out here, so that the candidates can be collided side by side.
    const std::size_t needed = state.contacts.size() - state.freeContacts.size() + lacking;
    if (needed > state.contacts.capacity())
        state.contacts.reserve(needed + needed / 2);
    for (const Candidate& candidate : candidates_)
        if (Pair& pair = state.pairs[candidate.pair]; pair.contact == noIndex)
            pair.contact = takeContact(state);
}

void ContactFinder::collideCandidate(const Model& model, State& state, double seconds,
                                     Candidate& candidate) const {
    Pair& pair = state.pairs[candidate.pair];
    Contact& contact = state.contacts[pair.contact];
    const Reach& a = reach_[pair.bodyA];
    const Reach& b = reach_[pair.bodyB];
    const Vec3 sweep = a.sweep - b.sweep;
    const double anyDirection = tolerance::margin * pair.size + a.stray + b.stray + a.jolt + b.jolt;

    const bool fresh = pair.points > 0 && pair.odometer == a.odometer + b.odometer;
    const auto closing = [&](const Vec3& normal) { return max(-dot(sweep, normal), 0); };
    if (fresh) {
        candidate.near = pair.separation <= anyDirection + closing(contact.patch.normal);
    } else {
        const PairBodies bodies{state.bodies[pair.bodyA], state.bodies[pair.bodyB]};
        const Manifold manifold = collidePair(model, pair, bodies, anyDirection + length(sweep), seconds);
        pair.separation = manifold.separation;
        pair.odometer = a.odometer + b.odometer;
        candidate.near = manifold.separation <= anyDirection + closing(manifold.normal);
        if (candidate.near)
            updateContact(model, state.settings, bodies, manifold, pair, contact);
    }
    if (!candidate.near || pair.points == 0)
        return;

    // A body's jolt does not come back to it from the body that it jolted.
    const double fromA = joltSource_[pair.bodyA] == pair.bodyB ? 0 : a.jolt;
    const double fromB = joltSource_[pair.bodyB] == pair.bodyA ? 0 : b.jolt;
    const double overshoot = closing(contact.patch.normal) + a.stray + b.stray - max(pair.separation, 0);
    const double inverseMassA = largest(model.bodies[pair.bodyA].response.inverseMass);
    const double inverseMassB = largest(model.bodies[pair.bodyB].response.inverseMass);
    if (inverseMassA + inverseMassB > 0) {
        const double gain = (1 + contact.surface.restitution) / (inverseMassA + inverseMassB);
        candidate.joltA = gain * inverseMassA * (overshoot + fromB);
        candidate.joltB = gain * inverseMassB * (overshoot + fromA);
    }
}

bool ContactFinder::spreadJolts(const Model& model, State& state) {
    for (Reach& reach : reach_)
        reach.changed = false;
    bool jolted = false;
    const auto raise = [&](Index body, Index source, double jolt, double least) {
        Reach& reach = reach_[body];
        if (body >= model.dynamicCount || !(jolt > max(joltGrowth * reach.jolt, least)))
            return;
        reach.total += jolt - reach.jolt;
        reach.jolt = jolt;
        reach.changed = jolted = true;
        joltSource_[body] = source;
    };
    for (const Candidate& candidate : candidates_) {
        Pair& pair = state.pairs[candidate.pair];
        if (!candidate.near)
            dropContact(state, pair);
        raise(pair.bodyA, pair.bodyB, candidate.joltA, tolerance::margin * pair.size);
        raise(pair.bodyB, pair.bodyA, candidate.joltB, tolerance::margin * pair.size);
    }
    return jolted;
}

} // namespace ferretsim
