#include "laws/immersion.hpp"

#include "geometry/mass.hpp"
#include "laws/bath.hpp"
#include "laws/soft_bath.hpp"

namespace ferretsim {
namespace {

Immersion immersionOfSoft(const Model& model, const State& state, const SoftBody& soft) {
    const std::span<const Particle> particles = particlesOf(soft, state);
    SoftBath bath = bathOf(model, state.settings, soft, particles, 0);
    Immersion immersion{{}, {}, std::move(bath.shares)};
    for (std::size_t i = 0; i < particles.size(); ++i) {
        const Vec3 force = bath.particles[i].buoyancy + bath.particles[i].drag;
        immersion.force += force;
        immersion.torque += cross(particles[i].position - state.bodies[soft.body].position, force);
    }
    return immersion;
}

/// The model has the flow shapes of dynamic bodies only.
std::vector<double> sharesOfRigid(const Model& model, const State& state, Index index) {
    const Body& body = model.bodies[index];
    std::vector<double> shares(model.fluids.size());
    std::vector<Portion> portions(shares.size());
    double volume = 0;
    for (Index part = 0; part < body.colliderCount; ++part) {
        const Collider& collider = model.colliders[body.firstCollider + part];
        const Pose pose = poseOf(state.bodies[index]) * collider.pose;
        const auto add = [&](const Shape& shape, double own, const Vec3& centre, double radius) {
            divideAmongFluids(model, upwardOf(state.settings.gravity),
                              {&shape, own, centre, pose * centre, axesOf(pose.rotation), radius, {}},
                              portions);
            volume += own;
            for (std::size_t fluid = 0; fluid < shares.size(); ++fluid)
                shares[fluid] += portions[fluid].share * own;
        };
        if (index < model.dynamicCount) {
            const Immersible& solid = model.immersibles[model.fluidBodies[index].firstShape + part];
            add(solid.shape, solid.volume, solid.frame.position, solid.outerRadius);
        } else if (const MassProperties solid = massOf(collider.shape, {}, 1); solid.mass > 0) {
            const Bounds bounds = boundsOf(collider.shape, {-solid.centre, {}});
            add(collider.shape, solid.mass, solid.centre, length(max(-bounds.low, bounds.high)));
        }
    }
    for (double& share : shares)
        share = volume > 0 ? share / volume : 0;
    return shares;
}

} // namespace

Immersion immersionOf(const Model& model, const State& state, Index body) {
    if (model.fluids.empty() || !state.settings.bodies[body].enabled || model.isProxy(body))
        return {{}, {}, std::vector<double>(model.fluids.size())};
    if (const SoftBody* soft = model.softBodyAt(body))
        return immersionOfSoft(model, state, *soft);
    Vec6 load{};
    if (body < model.dynamicCount) {
        const BodyState& now = state.bodies[body];
        Bath bath;
        bath.hold(model, state.settings, body);
        bath.place(now);
        load = bath.loadAt(stacked(now.velocity, now.angularVelocity));
    }
    return {linearPart(load), angularPart(load), sharesOfRigid(model, state, body)};
}

double submergedShareOf(const Model& model, const Immersion& immersion) {
    double densest = 0;
    for (const Fluid& fluid : model.fluids)
        densest = max(densest, fluid.density);
    double share = 0;
    for (std::size_t i = 0; i < model.fluids.size(); ++i)
        share += model.fluids[i].density == densest ? immersion.shares[i] : 0;
    return min(share, 1);
}

} // namespace ferretsim
