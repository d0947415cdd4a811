#include "collision/broad_phase.hpp"

#include "collision/tolerances.hpp"
#include "geometry/mesh.hpp"
#include "support/move_all.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// Loose bounds are this much larger than needed, in inner radii, and cover this many further steps.
constexpr double looseness = 0.1;
constexpr double stepsAhead = 2;

/// A refitted tree decays, so it is built again once each collider has moved this often, on average.
constexpr std::size_t movesBetweenBuilds = 4;

Bounds tightBounds(const Collider& collider, const State& state) {
    if (!state.settings.bodies[collider.body].enabled)
        return nowhere;
    return boundsOf(collider.shape, poseOf(state.bodies[collider.body]) * collider.pose);
}

/// Planes and meshes have no size of their own: the margin is all on the other collider's side.
double ownSize(const Collider& collider) {
    return std::isfinite(collider.innerRadius) ? collider.innerRadius : 0;
}

Bounds particleBounds(const SoftBody& soft, const State& state) {
    Bounds bounds = nowhere;
    for (const Particle& particle : particlesOf(soft, state))
        bounds = merged(bounds, {particle.position, particle.position});
    return grown(bounds, soft.mesh.grid.radius);
}

Bounds neededBounds(const Model& model, const Collider& collider, const State& state, const Reach& reach) {
    if (!state.settings.bodies[collider.body].enabled)
        return nowhere;
    if (const SoftBody* soft = model.softBodyAt(collider.body))
        return grown(particleBounds(*soft, state), reach.total);
    const double margin = tolerance::margin * ownSize(collider) + reach.stray + reach.jolt;
    return grown(swept(tightBounds(collider, state), reach.sweep), reach.tilt > 0 ? infinity : margin);
}

Bounds loosened(const Bounds& needed, const Collider& collider, const Reach& reach) {
    return grown(swept(needed, reach.sweep * stepsAhead), looseness * ownSize(collider));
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

void updateTrees(Proximity& proximity, std::span<const Index> moved) {
    if (moved.back() >= proximity.movingCount)
        proximity.staticTree.refit(std::span(proximity.bounds).subspan(proximity.movingCount));
    const auto bounds = std::span(proximity.bounds).first(proximity.movingCount);
    proximity.movesSinceBuild += moved.size();
    if (proximity.movesSinceBuild > movesBetweenBuilds * bounds.size()) {
        proximity.movingTree.build(bounds);
        proximity.movesSinceBuild = 0;
    } else {
        proximity.movingTree.refit(bounds);
    }
}

/// The first has the lower index. A sensor reports kinematic bodies too.
bool mayMeet(const Model& model, const Collider& a, const Collider& b) {
    const Body& bodyA = model.bodies[a.body];
    const bool sensed = (a.sensor || b.sensor) && bodyA.motion == Motion::Kinematic && ownSize(a) > 0;
    return a.body != b.body && (bodyA.motion == Motion::Dynamic || sensed) &&
           model.layersCollide(bodyA.layer, model.bodies[b.body].layer);
}

Bounds seenFrom(const Pose& frame, const Bounds& bounds) {
    return boundsOf(Box{(bounds.high - bounds.low) / 2},
                    inverse(frame) * Pose{(bounds.low + bounds.high) / 2, {}});
}

} // namespace

void BroadPhase::update(const Model& model, State& state, std::span<const Reach> reach, Workers& workers) {
    if (state.proximity.bounds.empty())
        placeStaticColliders(model, state);
    hasMoved_.assign(model.colliders.size(), 0);
    oldBounds_.resize(model.colliders.size());
    refreshDisturbed(model, state, reach);
    refreshBounds(model, state, reach, workers);
    moved_.clear();
    for (Index i = 0; i < countOf(hasMoved_); ++i)
        if (hasMoved_[i] != 0)
            moved_.push_back(i);
    if (moved_.empty())
        return;
    std::vector<Key>& keys = findPairs(model, state, reach, workers);
    dropPartedPairs(state, keys);
    insertPairs(model, state.pairs, keys);
}

void BroadPhase::widen(const Model& model, State& state, std::span<const Reach> reach, Workers& workers) {
    for (const Index collider : moved_)
        hasMoved_[collider] = 0;
    moved_.clear();
    for (Index index = 0; index < model.dynamicCount; ++index) {
        if (!reach[index].changed)
            continue;
        const Body& body = model.bodies[index];
        for (Index i = body.firstCollider; i < body.firstCollider + body.colliderCount; ++i) {
            const Bounds needed = neededBounds(model, model.colliders[i], state, reach[index]);
            if (const Bounds& bounds = state.proximity.bounds[i]; !contains(bounds, needed)) {
                replaceBounds(state.proximity, i,
                              merged(bounds, loosened(needed, model.colliders[i], reach[index])));
                moved_.push_back(i);
            }
        }
    }
    if (moved_.empty())
        return;
    std::vector<Key>& keys = findPairs(model, state, reach, workers);
    std::erase_if(keys, [&](const Key& key) {
        return key.triangle != noIndex && std::ranges::binary_search(state.pairs, key, {}, keyOf);
    });
    insertPairs(model, state.pairs, keys);
}

// Returns, in order, the keys that findPairsOf gives for all the colliders that moved.
std::vector<BroadPhase::Key>& BroadPhase::findPairs(const Model& model, State& state,
                                                    std::span<const Reach> reach, Workers& workers) {
    updateTrees(state.proximity, moved_);
    found_.resize(workers.threads());
    workers.forUnevenRanges(countOf(moved_), 64, [&](Index share, Index begin, Index end) {
        for (Index i = begin; i < end; ++i)
            findPairsOf(model, state, reach, moved_[i], found_[share].keys);
    });
    std::vector<Key>& keys = found_.front().keys;
    for (Found& found : found_)
        moveAll(found.keys, keys);
    std::ranges::sort(keys);
    return keys;
}

void BroadPhase::replaceBounds(Proximity& proximity, Index collider, const Bounds& bounds) {
    if (hasMoved_[collider] == 0)
        oldBounds_[collider] = proximity.bounds[collider];
    hasMoved_[collider] = 1;
    proximity.bounds[collider] = bounds;
}

void BroadPhase::refreshDisturbed(const Model& model, State& state, std::span<const Reach> reach) {
    for (const Index index : state.proximity.disturbed) {
        const Body& body = model.bodies[index];
        for (Index i = body.firstCollider; i < body.firstCollider + body.colliderCount; ++i)
            replaceBounds(state.proximity, i, neededBounds(model, model.colliders[i], state, reach[index]));
    }
    state.proximity.disturbed.clear();
}

void BroadPhase::refreshBounds(const Model& model, State& state, std::span<const Reach> reach,
                               Workers& workers) {
    workers.forEvenRanges(state.proximity.movingCount, 512, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
            const Collider& collider = model.colliders[i];
            const Reach& body = reach[collider.body];
            if (!body.changed)
                continue;
            const Bounds needed = neededBounds(model, collider, state, body);
            const Bounds& bounds = state.proximity.bounds[i];
            if (state.activity[collider.body].inClosedForm) {
                const Bounds wanted = closedFormBounds(needed, body.sweep, collider.innerRadius);
                if (wanted.low != bounds.low || wanted.high != bounds.high)
                    replaceBounds(state.proximity, i, wanted);
                continue;
            }
            const bool fits =
                contains(bounds, needed) &&
                contains(grown(needed, 4 * (looseness * ownSize(collider) + body.total)), bounds);
            // A moving mesh brings other triangles near, even inside the same bounds.
            if (!fits || (body.total > 0 && std::holds_alternative<Mesh>(collider.shape)))
                replaceBounds(state.proximity, i, loosened(needed, collider, body));
        }
    });
}

// A pair is new if its bounds overlap now and did not before, which saves looking it up. A mesh's
// triangles are all listed, new or not.
void BroadPhase::findPairsOf(const Model& model, const State& state, std::span<const Reach> reach,
                             Index mover, std::vector<Key>& keys) const {
    const Proximity& proximity = state.proximity;
    const Bounds& bounds = proximity.bounds[mover];
    const auto visit = [&](Index other) {
        const bool bothMoved = hasMoved_[other] != 0;
        if ((bothMoved && other <= mover) || !overlap(bounds, proximity.bounds[other]))
            return;
        const Index a = std::min(mover, other);
        const Index b = std::max(mover, other);
        const Mesh* mesh = b >= model.dynamicCount ? std::get_if<Mesh>(&model.colliders[b].shape) : nullptr;
        const bool known = mesh == nullptr && overlap(oldBounds_[mover], bothMoved ? oldBounds_[other]
                                                                                   : proximity.bounds[other]);
        if (known || !mayMeet(model, model.colliders[a], model.colliders[b]))
            return;
        if (mesh == nullptr)
            return keys.push_back({a, b, noIndex});
        const Collider& collider = model.colliders[b];
        const Bounds near = seenFrom(poseOf(state.bodies[collider.body]) * collider.pose,
                                     grown(proximity.bounds[a], reach[collider.body].total));
        (*mesh)->tree.query(near, [&](Index triangle) { keys.push_back({a, b, triangle}); });
    };
    proximity.movingTree.query(bounds, visit);
    if (mover < proximity.movingCount)
        proximity.staticTree.query(bounds, [&](Index item) { visit(proximity.movingCount + item); });
}

// Also takes the pairs that exist already out of the keys.
void BroadPhase::dropPartedPairs(State& state, std::vector<Key>& keys) const {
    const std::vector<Bounds>& bounds = state.proximity.bounds;
    auto next = keys.begin();
    bool wholeParted = false;
    std::erase_if(state.pairs, [&](const Pair& pair) {
        if (!pair.isPart())
            wholeParted = false;
        if ((hasMoved_[pair.colliderA] | hasMoved_[pair.colliderB]) == 0)
            return false;
        if (pair.isPart()) {
            if (!wholeParted)
                return false;
        } else if (pair.triangle != noIndex) {
            next = std::find_if(next, keys.end(), [&](const Key& key) { return key >= keyOf(pair); });
            if (next != keys.end() && *next == keyOf(pair)) {
                (next++)->colliderA = noIndex;
                return false;
            }
        } else if (overlap(bounds[pair.colliderA], bounds[pair.colliderB])) {
            return false;
        }
        if (pair.contact != noIndex)
            state.freeContacts.push_back(pair.contact);
        wholeParted = true;
        return true;
    });
    std::erase_if(keys, [](const Key& key) { return key.colliderA == noIndex; });
}

// From the back, so that it needs no second array.
void BroadPhase::insertPairs(const Model& model, std::vector<Pair>& pairs, std::vector<Key>& keys) {
    std::size_t old = pairs.size();
    pairs.resize(old + keys.size());
    for (; !keys.empty(); keys.pop_back()) {
        const Key& key = keys.back();
        for (; old > 0 && keyOf(pairs[old - 1]) > key; --old)
            pairs[old - 1 + keys.size()] = pairs[old - 1];
        const Collider& a = model.colliders[key.colliderA];
        const Collider& b = model.colliders[key.colliderB];
        pairs[old - 1 + keys.size()] = {.colliderA = key.colliderA,
                                        .colliderB = key.colliderB,
                                        .triangle = key.triangle,
                                        .bodyA = a.body,
                                        .bodyB = b.body,
                                        .sensor = a.sensor || b.sensor,
                                        .soft = model.bodies[a.body].soft != noIndex ||
                                                model.bodies[b.body].soft != noIndex,
                                        .size = min(a.innerRadius, b.innerRadius)};
        if (Pair& pair = pairs[old - 1 + keys.size()];
            (hasPieces(a.shape) || hasPieces(b.shape)) && !pair.sensor && !pair.soft)
            pair.role = PairRole::Whole;
    }
}

} // namespace ferretsim
