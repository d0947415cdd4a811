#include "collision/contact_finder.hpp"

#include "collision/contact_update.hpp"
#include "collision/tolerances.hpp"
#include "support/move_all.hpp"
#include "support/prefetch.hpp"

#include <algorithm>
#include <utility>

namespace ferretsim {
namespace {

constexpr Index pairsAtOnce = 256;

/// A blow is followed through this many bodies within one step.
constexpr int mostRounds = 1024;

/// A jolt counts if it is this much larger than the body's last.
constexpr double joltGrowth = 1.25;

double movedSinceCollided(const Pair& pair, const Reach& a, const Reach& b) {
    return a.pathLength + b.pathLength - pair.pathLength;
}

bool isOutOfReach(const Pair& pair, const Reach& a, const Reach& b) {
    return pair.separation - movedSinceCollided(pair, a, b) >
           tolerance::margin * pair.size + a.total + b.total;
}

/// Most pairs are settled by the path lengths alone: they have a contact and have barely moved, or have none
/// and cannot have come near. In a tumbling heap no branch on that could be predicted, so there is none.
bool isSettled(const Pair& pair, const Reach& a, const Reach& b) {
    const double farthest = max((a.total - a.stray) + (b.total - b.stray), pair.separation);
    const bool isClose = farthest <= tolerance::margin * pair.size;
    const bool isFresh = movedSinceCollided(pair, a, b) <= tolerance::recycling * pair.size;
    const std::array settled{isOutOfReach(pair, a, b), std::min(isClose, isFresh)};
    return settled[pair.contact == noIndex ? 0 : 1];
}

/// Bodies that move together keep their contact, however far they go.
bool isRecyclable(const Pair& pair, const Contact& contact, const PairBodies& bodies, double turned) {
    const double room = tolerance::recycling * pair.size - (turned - pair.turned);
    return room >= 0 &&
           lengthSquared(bodies.a.position - bodies.b.position - contact.patch.spacing) <= room * room;
}

/// Whether a joint between the two bodies keeps them from colliding.
bool areJoined(const Model& model, const State& state, Index a, Index b) {
    if (model.joints.empty())
        return false;
    const auto [first, last] = std::minmax(a, b);
    const auto end = model.joints.begin() + model.firstJoints[first + 1];
    for (auto joint = std::ranges::lower_bound(model.joints.begin() + model.firstJoints[first], end, last, {},
                                               lastBodyOf);
         joint != end && lastBodyOf(*joint) == last; ++joint)
        if (!joint->collide && state.joints[joint - model.joints.begin()].built)
            return true;
    return false;
}

Index takeContact(State& state) {
    if (state.freeContacts.empty()) {
        state.contacts.emplace_back();
        return countOf(state.contacts) - 1;
    }
    const Index contact = state.freeContacts.back();
    state.freeContacts.pop_back();
    state.contacts[contact].impact = {};
    state.contacts[contact].witness = {};
    return contact;
}

/// How far the pair may close along the normal by the bodies' present velocities.
double closing(const Reach& a, const Reach& b, const Vec3& normal) {
    return max(dot(b.sweep - a.sweep, normal), 0);
}

} // namespace

void ContactFinder::find(const Model& model, State& state, double seconds, Workers& workers) {
    const Step step{model, state, seconds, true};
    broadTime.time([&] { measureReach(step, workers); });
    findPairs(step, workers);
}

void ContactFinder::findFor(std::span<const Index> bodies, const Model& model, State& state, double seconds,
                            Workers& workers) {
    for (Index body = 0; body < countOf(reach_); ++body) {
        if (body < model.dynamicCount)
            reach_[body].isDue = reach_[body].changed = false;
        else if (model.bodies[body].motion == Motion::Kinematic)
            reach_[body] = reachOf(model, state, body, seconds);
    }
    for (const Index body : bodies)
        reach_[body] = reachOf(model, state, body, seconds);
    allowForMotors(model, state, seconds, reach_);
    findPairs({model, state, seconds, false}, workers);
}

void ContactFinder::findPairs(const Step& step, Workers& workers) {
    const Model& model = step.model;
    State& state = step.state;
    findings_.resize(workers.threads());
    bool jolted = true;
    for (int round = 0; jolted && round < mostRounds; ++round) {
        broadTime.time([&] {
            if (round == 0 && step.isWhole)
                broadPhase_.update(model, state, reach_, workers);
            else
                broadPhase_.widen(model, state, reach_, workers);
        });
        narrowTime.time([&] {
            if (model.hasConcaveShapes)
                piecePairs_.update(model, state, reach_, round == 0 && step.isWhole, workers);
            workers.forUnevenRanges(
                countOf(state.pairs), pairsAtOnce, [&](Index share, Index begin, Index end) {
                    for (; begin < end; begin += pairsAtOnce)
                        examinePairs(step, begin, std::min(begin + pairsAtOnce, end), findings_[share]);
                });
            admitArrivals(step, workers);
            divideParts(step, workers);
            jolted = spreadJolts();
        });
    }
}

void ContactFinder::measureReach(const Step& step, Workers& workers) {
    const bool first = step.state.proximity.bounds.empty();
    reach_.resize(step.model.bodies.size());
    workers.forEvenRanges(countOf(reach_), 1024, [&](Index begin, Index end) {
        for (Index body = begin; body < end; ++body) {
            reach_[body] = reachOf(step.model, step.state, body, step.seconds);
            reach_[body].changed |= first;
        }
    });
    allowForMotors(step.model, step.state, step.seconds, reach_);
    for (const Index body : step.state.proximity.disturbed)
        reach_[body].changed = true;
}

void ContactFinder::examinePairs(const Step& step, Index begin, Index end, Findings& findings) const {
    std::vector<Pair>& pairs = step.state.pairs;
    std::array<Index, pairsAtOnce> unsettled; // NOLINT(*-member-init): filled as far as it is read
    Index count = 0;
    for (Index index = begin; index < end; ++index) {
        Pair& pair = pairs[index];
        const Reach& a = reach_[pair.bodyA];
        const Reach& b = reach_[pair.bodyB];
        if ((!a.changed && !b.changed) || pair.sensor || pair.role > PairRole::Part || !a.isDue || !b.isDue)
            continue;
        if (pair.soft) {
            examineSoftPair(step, index, findings);
            continue;
        }
        unsettled[count] = index;
        count += isSettled(pair, a, b) && !pair.idle ? 0 : 1;
    }
    for (Index i = 0; i < count; ++i)
        prefetchShapes(step.model, step.state, pairs[unsettled[i]]);
    for (Index i = 0; i < count; ++i) {
        if (i + 2 < count && pairs[unsettled[i + 2]].contact != noIndex)
            prefetch(step.state.contacts[pairs[unsettled[i + 2]].contact]);
        examinePair(step, unsettled[i], findings);
    }
}

inline void ContactFinder::examinePair(const Step& step, Index index, Findings& findings) const {
    Pair& pair = step.state.pairs[index];
    if (isOutOfReach(pair, reach_[pair.bodyA], reach_[pair.bodyB]) ||
        areJoined(step.model, step.state, pair.bodyA, pair.bodyB) || !examineClosely(step, index, findings)) {
        release(step, pair, findings);
        return;
    }
    pair.idle = false;
    if (pair.contact == noIndex)
        findings.arrivals.push_back(index);
}

void ContactFinder::release(const Step& step, Pair& pair, Findings& findings) {
    pair.points = 0;
    pair.idle = pair.contact != noIndex && !step.isWhole &&
                step.state.contacts[pair.contact].impact.time >= step.state.time;
    if (pair.contact != noIndex && !pair.idle)
        findings.freed.push_back(std::exchange(pair.contact, noIndex));
}

// Overlapping bounds are enough. Either body may be knocked twice as far as the other comes.
void ContactFinder::examineSoftPair(const Step& step, Index index, Findings& findings) const {
    const Model& model = step.model;
    Pair& pair = step.state.pairs[index];
    const bool softIsA = model.bodies[pair.bodyA].soft != noIndex;
    const Index soft = softIsA ? pair.bodyA : pair.bodyB;
    const Index rigid = softIsA ? pair.bodyB : pair.bodyA;
    const auto anyPartOf = [&](Index body, const auto& holds) {
        const SoftBody* whole = model.softBodyAt(body);
        return holds(body) ||
               (whole != nullptr && std::ranges::any_of(whole->regions, holds, &SoftRegion::proxy));
    };
    pair.softNear = !anyPartOf(pair.bodyA, [&](Index a) {
        return anyPartOf(pair.bodyB, [&](Index b) { return areJoined(model, step.state, a, b); });
    });
    const auto strike = [&](Index body, Index source, double distance) {
        if (pair.softNear && body < model.dynamicCount && distance > joltGrowth * reach_[body].jolt)
            findings.jolts.push_back({body, source, distance});
    };
    strike(soft, rigid, 2 * (length(reach_[rigid].sweep) + reach_[rigid].stray));
    strike(rigid, soft, reach_[soft].stray);
}

// Says whether the pair may touch during the step, and if so brings up to date the contact that it has.
bool ContactFinder::examineClosely(const Step& step, Index index, Findings& findings) const {
    State& state = step.state;
    Pair& pair = state.pairs[index];
    const Reach& a = reach_[pair.bodyA];
    const Reach& b = reach_[pair.bodyB];
    const PairBodies bodies{state.bodies[pair.bodyA], state.bodies[pair.bodyB]};
    double anyDirection = tolerance::margin * pair.size + a.stray + b.stray + a.jolt + b.jolt;
    if (b.tilt > 0)
        anyDirection += b.tilt * (length(bodies.a.position - bodies.b.position) +
                                  step.model.bodies[pair.bodyA].turningRadius);

    if (pair.points > 0 && isRecyclable(pair, state.contacts[pair.contact], bodies, a.turned + b.turned)) {
        const Contact& contact = state.contacts[pair.contact];
        pair.separation = min(pair.separation, std::ranges::min(contact.load.gaps));
        if (pair.separation >
            anyDirection + (pair.isPart() ? length(a.sweep - b.sweep) : closing(a, b, contact.patch.normal)))
            return false;
    } else {
        const Manifold manifold = collideIfNear(step.model, state, pair, bodies, a.sweep - b.sweep,
                                                anyDirection, step.seconds, step.mayDivide);
        pair.separation = manifold.separation;
        pair.isOfLesserPieces = manifold.isOfLesserPieces;
        pair.isRough = manifold.isRough;
        if (manifold.isOfLesserPieces && step.mayDivide) {
            findings.divisions.push_back(index);
            pair.forget();
            return false;
        }
        // Scenery or a piece that the body only grazes may be the floor that it is about to need.
        const bool grazes = pair.isPart() || (manifold.count == 0 && pair.bodyB >= step.model.dynamicCount);
        const bool mayTouch = !manifold.staysClear &&
                              manifold.separation <= anyDirection + (grazes ? length(a.sweep - b.sweep)
                                                                            : closing(a, b, manifold.normal));
        if (mayTouch && pair.contact != noIndex)
            updateContact(step.model, state.settings, bodies, manifold, pair, state.contacts[pair.contact]);
        pair.pathLength = a.pathLength + b.pathLength;
        pair.turned = a.turned + b.turned;
        if (!mayTouch)
            return false;
        if (pair.contact == noIndex && pair.isPart())
            findings.manifolds.emplace_back(index, manifold);
    }
    if (pair.points > 0)
        foreseeJolts(step, index, findings);
    return true;
}

void ContactFinder::foreseeJolts(const Step& step, Index index, Findings& findings) const {
    const Pair& pair = step.state.pairs[index];
    const Contact& contact = step.state.contacts[pair.contact];
    const Reach& a = reach_[pair.bodyA];
    const Reach& b = reach_[pair.bodyB];
    const double own = closing(a, b, contact.patch.normal) + a.stray + b.stray;
    const auto strike = [&](Index body, Index source) {
        // A body's jolt does not come back to it from the body that it jolted.
        const double passedOn = reach_[source].joltSource == body ? 0 : reach_[source].jolt;
        // Energies add, and not speeds, so a jolt does not grow without end as it goes through a crowd.
        const double overshoot = sqrt(square(own) + square(passedOn)) - max(pair.separation, 0);
        const double most = (1 + contact.surface.restitution) * overshoot;
        const double least = max(joltGrowth * reach_[body].jolt, reach_[body].leastJolt * pair.size);
        if (most <= least)
            return;
        const double light = largest(step.model.bodies[body].response.inverseMass);
        const double distance =
            most * light / (light + largest(step.model.bodies[source].response.inverseMass));
        if (distance > least)
            findings.jolts.push_back({body, source, distance});
    };
    strike(pair.bodyA, pair.bodyB);
    strike(pair.bodyB, pair.bodyA);
}

void ContactFinder::admitArrivals(const Step& step, Workers& workers) {
    State& state = step.state;
    std::vector<Index>& arrivals = findings_.front().arrivals;
    for (Findings& findings : findings_) {
        moveAll(findings.freed, state.freeContacts);
        moveAll(findings.arrivals, arrivals);
    }
    const std::size_t needed = state.contacts.size() - state.freeContacts.size() + arrivals.size();
    if (needed > state.contacts.capacity())
        state.contacts.reserve(needed + std::max(needed / 16, state.contacts.size() / 2));
    for (const Index index : arrivals) {
        Pair& pair = state.pairs[index];
        pair.contact = takeContact(state);
        // Scenery that appears wakes what it meets. At the start, all of it appears.
        if (state.time > 0 && state.activity[pair.bodyA].asleep)
            state.activity[pair.bodyA].wake();
    }
    workers.forUnevenRanges(countOf(arrivals), 64, [&](Index share, Index begin, Index end) {
        for (Index i = begin; i < end; ++i)
            if (!state.pairs[arrivals[i]].isPart())
                examineClosely(step, arrivals[i], findings_[share]);
    });
    arrivals.clear();
    for (Findings& findings : findings_) {
        for (const auto& [index, manifold] : findings.manifolds) {
            Pair& pair = state.pairs[index];
            updateContact(step.model, state.settings, {state.bodies[pair.bodyA], state.bodies[pair.bodyB]},
                          manifold, pair, state.contacts[pair.contact]);
            if (pair.points > 0)
                foreseeJolts(step, index, findings);
        }
        findings.manifolds.clear();
    }
}

void ContactFinder::divideParts(Step step, Workers& workers) {
    std::vector<Index>& divisions = findings_.front().divisions;
    for (Findings& findings : findings_)
        moveAll(findings.divisions, divisions);
    if (divisions.empty())
        return;
    std::ranges::sort(divisions);
    const std::span<const Index> parts =
        piecePairs_.divide(step.model, step.state, reach_, divisions, workers);
    divisions.clear();
    step.mayDivide = false;
    workers.forUnevenRanges(countOf(parts), 64, [&](Index share, Index begin, Index end) {
        for (const Index part : parts.subspan(begin, end - begin))
            examinePair(step, part, findings_[share]);
    });
    admitArrivals(step, workers);
}

bool ContactFinder::spreadJolts() {
    std::vector<Jolt>& jolts = findings_.front().jolts;
    for (Findings& findings : findings_)
        moveAll(findings.jolts, jolts);
    if (jolts.empty())
        return false;
    std::ranges::sort(jolts, {}, [](const Jolt& jolt) { return std::pair(jolt.body, jolt.source); });
    for (Reach& reach : reach_)
        reach.changed = false;
    for (const Jolt& jolt : jolts) {
        Reach& reach = reach_[jolt.body];
        if (jolt.distance <= reach.jolt)
            continue;
        reach.total += jolt.distance - reach.jolt;
        reach.jolt = jolt.distance;
        reach.joltSource = jolt.source;
        reach.changed = true;
    }
    jolts.clear();
    return true;
}

} // namespace ferretsim
