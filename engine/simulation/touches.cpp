#include "collision/contact_finder.hpp"
#include "collision/contact_update.hpp"
#include "collision/tolerances.hpp"
#include "simulation/simulation.hpp"

#include <optional>

namespace ferretsim {
namespace {

/// The contact is collided afresh, since the stored one may be some steps old.
std::optional<Touch> touchOf(const Model& model, const State& state, Pair pair) {
    Contact contact = state.contacts[pair.contact];
    const PairBodies bodies{state.bodies[pair.bodyA], state.bodies[pair.bodyB]};
    const PerPoint<double>& forces = contact.load.normalForces;
    const double normalForce = pair.points > 0 ? forces[0] + forces[1] + forces[2] + forces[3] : 0;
    const double reach = pair.size * (normalForce > 0 ? tolerance::margin : tolerance::exactSlop);
    const Manifold manifold = collidePair(model, pair, bodies, reach, 0);
    if (manifold.count == 0 || manifold.separation > reach)
        return std::nullopt;
    updateContact(model, state.settings, bodies, manifold, pair, contact);

    const Vec3 arm = nearestPoint(manifold, 2 * tolerance::pileSlop * pair.size);
    const Vec3 velocity = bodies.a.velocity + cross(bodies.a.angularVelocity, arm) - bodies.b.velocity -
                          cross(bodies.b.angularVelocity, arm + contact.patch.spacing) +
                          contact.surface.surfaceVelocity;
    double slip = length(across(velocity, manifold.normal));
    if (manifold.count > 1)
        slip += abs(dot(bodies.a.angularVelocity - bodies.b.angularVelocity, manifold.normal)) * pair.size;
    const bool sliding = slip > (contact.load.saturated > 0 ? slidingSpeed : looseSlidingSpeed);
    return Touch{.colliderA = pair.colliderA,
                 .colliderB = pair.colliderB,
                 .point = bodies.a.position + arm,
                 .normal = manifold.normal,
                 .depth = max(-manifold.separation, 0),
                 .normalForce = normalForce,
                 .frictionForce = length(contact.load.friction),
                 .friction = sliding ? contact.surface.kineticFriction : contact.surface.staticFriction,
                 .sliding = sliding};
}

std::vector<Touch> storedTouches(const Model& model, const State& state) {
    std::vector<Touch> touches;
    for (const Pair& pair : state.pairs)
        if (pair.contact != noIndex)
            if (const std::optional<Touch> touch = touchOf(model, state, pair))
                touches.push_back(*touch);
    return touches;
}

} // namespace

std::vector<Touch> touchesIn(const Model& model, const State& state) {
    if (!state.proximity.bounds.empty())
        return storedTouches(model, state);
    State start = state;
    Workers alone(1);
    ContactFinder().find(model, start, 0, alone);
    return storedTouches(model, start);
}

} // namespace ferretsim
