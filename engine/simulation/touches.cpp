#include "simulation/touches.hpp"

#include "collision/contact_finder.hpp"
#include "collision/contact_update.hpp"
#include "collision/tolerances.hpp"
#include "simulation/soft_touches.hpp"

#include <algorithm>
#include <optional>

namespace ferretsim {
namespace {

/// The touch of one pair, which for a mesh is of one triangle.
struct Piece {
    Touch touch;
    Vec3 friction; ///< N
    Vec3 centre;   ///< of its normal forces, or its point if there are none
};

/// The points that the solver last worked with.
Manifold storedManifold(const Pair& pair, const Contact& contact) {
    Manifold manifold;
    manifold.separation = std::ranges::min(contact.load.gaps);
    manifold.normal = contact.patch.normal;
    manifold.count = pair.points;
    for (int i = 0; i < manifold.count; ++i)
        manifold.points[i] = {contact.patch.arms[i], contact.load.gaps[i], contact.ids[i]};
    return manifold;
}

/// The contact is collided afresh, since the stored one may be some steps old.
std::optional<Piece> pieceOf(const Model& model, const State& state, Pair pair) {
    Contact contact = state.contacts[pair.contact];
    const PairBodies bodies{state.bodies[pair.bodyA], state.bodies[pair.bodyB]};
    const double normalForce = pair.points > 0 ? normalForceOf(contact) : 0;
    const double reach = pair.size * (normalForce > 0 ? tolerance::margin : tolerance::exactSlop);
    Manifold manifold = collidePair(model, pair, bodies, reach, 0);
    // A triangle or piece at the rim of a patch may now pass for a graze, and its load must still be counted.
    if (manifold.count == 0 && normalForce > 0 && (pair.triangle != noIndex || pair.isPart()))
        manifold = storedManifold(pair, contact);
    if (manifold.count == 0 || manifold.separation > reach)
        return std::nullopt;
    updateContact(model, state.settings, bodies, manifold, pair, contact);

    const Vec3 arm = nearestPoint(manifold, tolerance::touching * pair.size);
    const Vec3 velocity = velocityAt(bodies.a, arm) - velocityAt(bodies.b, arm + contact.patch.spacing) +
                          contact.surface.surfaceVelocity;
    double slip = length(across(velocity, manifold.normal));
    if (manifold.count > 1)
        slip += abs(dot(bodies.a.angularVelocity - bodies.b.angularVelocity, manifold.normal)) * pair.size;
    const bool sliding = slip > (contact.load.saturated > 0 ? slidingSpeed : looseSlidingSpeed);
    const Touch touch{.colliderA = pair.colliderA,
                      .colliderB = pair.colliderB,
                      .point = bodies.a.position + arm,
                      .normal = manifold.normal,
                      .depth = max(-manifold.separation, 0),
                      .normalForce = normalForce,
                      .frictionForce = length(contact.load.friction),
                      .friction = sliding ? contact.surface.kineticFriction : contact.surface.staticFriction,
                      .sliding = sliding};
    const Contact& stored = state.contacts[pair.contact];
    return Piece{touch, contact.load.friction,
                 normalForce > 0
                     ? bodies.a.position + centreOfPressure(stored.patch, stored.load.normalForces)
                     : touch.point};
}

/// Forces add as vectors, and the point is their centre. The rest is from the piece that carries most.
Touch sumOf(std::span<const Piece> pieces) {
    const auto load = [](const Piece& piece) {
        return std::pair(piece.touch.normalForce, piece.touch.depth);
    };
    Touch sum = std::ranges::max(pieces, {}, load).touch;
    if (pieces.size() == 1)
        return sum;
    const bool loaded = sum.normalForce > 0;
    double weights = 0;
    Vec3 offset;
    Vec3 normal;
    Vec3 friction;
    for (const Piece& piece : pieces) {
        const double weight = loaded ? piece.touch.normalForce : 1;
        weights += weight;
        offset += (piece.centre - sum.point) * weight;
        normal += piece.touch.normal * weight;
        friction += piece.friction;
        sum.depth = max(sum.depth, piece.touch.depth);
    }
    sum.point += offset / weights;
    if (length(normal) > 0) // opposite walls may cancel
        sum.normal = normalized(normal);
    sum.normalForce = loaded ? length(normal) : 0;
    sum.frictionForce = length(friction);
    return sum;
}

std::vector<Touch> storedTouches(const Model& model, const State& state) {
    std::vector<Touch> touches;
    std::vector<Piece> pieces;
    for (std::size_t i = 0; i < state.pairs.size(); ++i) {
        const Pair& pair = state.pairs[i];
        if (pair.contact != noIndex)
            if (const std::optional<Piece> piece = pieceOf(model, state, pair))
                pieces.push_back(*piece);
        if (leadsSoftPair(state, i))
            if (const std::optional<SoftTouch> soft = softTouchOf(model, state, pair); soft && soft->met)
                touches.push_back(soft->touch);
        const bool moreTriangles = i + 1 < state.pairs.size() &&
                                   state.pairs[i + 1].colliderA == pair.colliderA &&
                                   state.pairs[i + 1].colliderB == pair.colliderB;
        if (!moreTriangles && !pieces.empty()) {
            touches.push_back(sumOf(pieces));
            pieces.clear();
        }
    }
    return touches;
}

} // namespace

std::vector<Touch> touchesIn(const Model& model, const State& state) {
    return contactsAreCurrent(state) ? storedTouches(model, state)
                                     : storedTouches(model, withPresentContacts(model, state));
}

State withPresentContacts(const Model& model, const State& state) {
    State copy = state;
    Workers alone(1);
    ContactFinder().find(model, copy, 0, alone);
    return copy;
}

} // namespace ferretsim
