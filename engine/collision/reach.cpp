#include "collision/reach.hpp"

#include "collision/tolerances.hpp"

namespace ferretsim {
namespace {

/// In a pile a jolt counts only if it could take a body through a wall, in inner radii.
constexpr double leastJoltInPile = 0.6;

} // namespace

Reach reachOf(const Model& model, const State& state, Index index, double seconds) {
    const Body& body = model.bodies[index];
    // A body that can meet nothing needs no bounds, except that zones take no notice of layers.
    if (model.layers.ignoresAll(body.layer) && model.zones.empty())
        return {};
    const BodyState& now = state.bodies[index];
    const Activity& activity = state.activity[index];
    Reach reach{.sweep = {},
                .leastJolt = activity.inPile ? leastJoltInPile : tolerance::margin,
                .turned = activity.turned,
                .odometer = activity.odometer};
    if (body.motion == Motion::Static || activity.asleep || !state.settings.bodies[index].enabled)
        return reach;

    double acceleration = 0;
    double spin = length(now.angularVelocity);
    if (body.motion == Motion::Dynamic) {
        const BodySettings& settings = state.settings.bodies[index];
        acceleration = length(state.settings.gravity * body.gravityScale +
                              scaled(body.response.inverseMass, settings.force));
        spin += length(settings.torque) * largest(body.response.inverseInertia) * seconds / 2;
    }
    if (const SoftBody* soft = model.softBodyAt(index)) {
        // A particle may be flung faster than any is moving now.
        reach.stray = (2 * topSpeedOf(*soft, state) + acceleration * seconds) * seconds +
                      largest(soft->mesh.spacing) / 4;
        reach.total = reach.stray;
        reach.changed = true;
        return reach;
    }
    reach.sweep = now.velocity * seconds;
    reach.stray = acceleration * seconds * seconds / 2;
    if (std::isfinite(body.turningRadius))
        reach.stray += min(spin * seconds, 2) * body.turningRadius;
    else
        reach.tilt = spin * seconds;
    reach.total = reach.tilt > 0 ? infinity : length(reach.sweep) + reach.stray;
    reach.changed = true;
    return reach;
}

} // namespace ferretsim
