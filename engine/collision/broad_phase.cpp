#include "collision/broad_phase.hpp"

#include "collision/tolerances.hpp"
#include "support/move_all.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr Bounds nowhere{{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}};

/// Loose bounds are this much larger than needed, in inner radii, and cover this many further steps.
constexpr double looseness = 0.1;
constexpr double stepsAhead = 2;

/// A refitted tree decays, so it is built again once each collider has moved this often, on average.
constexpr std::size_t movesBetweenBuilds = 4;

constexpr std::uint64_t keyOf(Index colliderA, Index colliderB) {
    return std::uint64_t{colliderA} << 32U | colliderB;
}

Bounds tightBounds(const Collider& collider, const State& state) {
    return boundsOf(collider.shape, poseOf(state.bodies[collider.body]) * collider.pose);
}

void placeStaticColliders(const Model& model, State& state) {
    Proximity& proximity = state.proximity;
    const auto moves = [&](const Collider& collider) {
        return model.bodies[collider.body].motion != Motion::Static;
    };
    proximity.movingCount =
        static_cast<Index>(std::ranges::partition_point(model.colliders, moves) - model.colliders.begin());
    proximity.bounds.assign(model.colliders.size(), nowhere);
    for (Index i = proximity.movingCount; i < countOf(model.colliders); ++i)
        proximity.bounds[i] = tightBounds(model.colliders[i], state);
    proximity.staticTree.build(std::span(proximity.bounds).subspan(proximity.movingCount));
    proximity.movesSinceBuild = movesBetweenBuilds * proximity.movingCount;
}

void updateMovingTree(Proximity& proximity, std::size_t moves) {
    const auto bounds = std::span(proximity.bounds).first(proximity.movingCount);
    proximity.movesSinceBuild += moves;
    if (proximity.movesSinceBuild > movesBetweenBuilds * bounds.size()) {
        proximity.movingTree.build(bounds);
        proximity.movesSinceBuild = 0;
    } else {
        proximity.movingTree.refit(bounds);
    }
}

bool mayCollide(const Model& model, Index colliderA, Index colliderB) {
    const Index a = model.colliders[colliderA].body;
    const Index b = model.colliders[colliderB].body;
    return a != b && a < model.dynamicCount &&
           model.layersCollide(model.bodies[a].layer, model.bodies[b].layer);
}

Pair pairOf(const Model& model, std::uint64_t key) {
    Pair pair{.colliderA = static_cast<Index>(key >> 32U), .colliderB = static_cast<Index>(key)};
    const Collider& a = model.colliders[pair.colliderA];
    const Collider& b = model.colliders[pair.colliderB];
    pair.bodyA = a.body;
    pair.bodyB = b.body;
    pair.size = min(a.innerRadius, b.innerRadius);
    return pair;
}

} // namespace

void BroadPhase::update(const Model& model, State& state, std::span<const Reach> reach, Workers& workers) {
    if (state.proximity.bounds.empty())
        placeStaticColliders(model, state);
    refreshBounds(model, state, reach, workers);
    if (moved_.empty())
        return;
    updateMovingTree(state.proximity, moved_.size());
    findNewPairs(model, state.proximity, workers);
    mergePairs(model, state);
}

void BroadPhase::refreshBounds(const Model& model, State& state, std::span<const Reach> reach,
                               Workers& workers) {
    Proximity& proximity = state.proximity;
    hasMoved_.assign(model.colliders.size(), 0);
    oldBounds_.resize(proximity.movingCount);
    workers.forEvenRanges(proximity.movingCount, 512, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
            const Collider& collider = model.colliders[i];
            const Reach& body = reach[collider.body];
            if (!body.changed)
                continue;
            const double margin = tolerance::margin * collider.innerRadius + body.stray + body.jolt;
            const Bounds needed = grown(swept(tightBounds(collider, state), body.sweep), margin);
            const double slack = looseness * collider.innerRadius;
            Bounds& bounds = proximity.bounds[i];
            if (contains(bounds, needed) && contains(grown(needed, 4 * (slack + body.total)), bounds))
                continue;
            hasMoved_[i] = 1;
            oldBounds_[i] = bounds;
            bounds = grown(swept(needed, body.sweep * stepsAhead), slack);
        }
    });
    moved_.clear();
    for (Index i = 0; i < proximity.movingCount; ++i)
        if (hasMoved_[i] != 0)
            moved_.push_back(i);
}

// A pair is new if its bounds overlap now and did not before, which saves looking it up.
void BroadPhase::findNewPairs(const Model& model, const Proximity& proximity, Workers& workers) {
    found_.resize(workers.threads());
    workers.forUnevenRanges(countOf(moved_), 64, [&](Index share, Index begin, Index end) {
        std::vector<std::uint64_t>& found = found_[share].keys;
        for (const Index mover : std::span(moved_).subspan(begin, end - begin)) {
            const Bounds& bounds = proximity.bounds[mover];
            const auto visit = [&](Index other) {
                const bool bothMoved = hasMoved_[other] != 0;
                if ((bothMoved && other <= mover) || !overlap(bounds, proximity.bounds[other]) ||
                    overlap(oldBounds_[mover], bothMoved ? oldBounds_[other] : proximity.bounds[other]))
                    return;
                const auto [a, b] = std::minmax(mover, other);
                if (mayCollide(model, a, b))
                    found.push_back(keyOf(a, b));
            };
            proximity.movingTree.query(bounds, visit);
            proximity.staticTree.query(bounds, [&](Index item) { visit(proximity.movingCount + item); });
        }
    });
}

void BroadPhase::mergePairs(const Model& model, State& state) {
    const std::vector<Bounds>& bounds = state.proximity.bounds;
    std::erase_if(state.pairs, [&](const Pair& pair) {
        const bool parted = (hasMoved_[pair.colliderA] | hasMoved_[pair.colliderB]) != 0 &&
                            !overlap(bounds[pair.colliderA], bounds[pair.colliderB]);
        if (parted && pair.contact != noIndex)
            state.freeContacts.push_back(pair.contact);
        return parted;
    });

    std::vector<std::uint64_t>& keys = found_.front().keys;
    for (Found& found : found_)
        moveAll(found.keys, keys);
    std::ranges::sort(keys);

    // From the back, so that it needs no second array.
    std::vector<Pair>& pairs = state.pairs;
    std::size_t old = pairs.size();
    pairs.resize(old + keys.size());
    for (; !keys.empty(); keys.pop_back()) {
        for (; old > 0 && keyOf(pairs[old - 1].colliderA, pairs[old - 1].colliderB) > keys.back(); --old)
            pairs[old - 1 + keys.size()] = pairs[old - 1];
        pairs[old - 1 + keys.size()] = pairOf(model, keys.back());
    }
}

} // namespace ferretsim
