#include "collision/reach.hpp"

#include "collision/tolerances.hpp"

namespace ferretsim {
namespace {

/// In a pile a jolt counts only if it could take a body through a wall, in inner radii.
constexpr double leastJoltInPile = 0.6;

/// m/s or rad/s; about the most that a motor could add to its joint's speed.
double motorGain(const State& state, const Joint& joint, Index index, bool turns, double seconds) {
    const JointSettings& settings = state.settings.joints[index];
    if (settings.motorMode == MotorMode::Force)
        return infinity;
    double wanted = abs(settings.targetVelocity);
    if (settings.motorMode == MotorMode::Position) {
        const JointState& now = state.joints[index];
        const auto anchorOf = [&](Index body, const Pose& frame) {
            return body == noIndex ? frame.position : poseOf(state.bodies[body]) * frame.position;
        };
        const double away = turns ? settings.targetPosition - now.twist
                                  : abs(settings.targetPosition) - length(anchorOf(joint.bodyA, now.frameA) -
                                                                          anchorOf(joint.bodyB, now.frameB));
        wanted = min(wanted > 0 ? wanted : infinity, abs(away) / seconds + abs(settings.targetRate) +
                                                         abs(settings.targetAcceleration) * seconds);
    }
    const auto rateOf = [&](Index body) {
        return body == noIndex ? Vec3{}
               : turns         ? state.bodies[body].angularVelocity
                               : state.bodies[body].velocity;
    };
    return max(wanted - length(rateOf(joint.bodyA) - rateOf(joint.bodyB)), 0);
}

/// m; about the farthest that buoyancy and the flow could take a dynamic body off its course.
double strayInFluids(const Model& model, const State& state, Index index, double seconds) {
    const FluidBody& body = model.fluidBodies[index];
    const double mass = model.bodies[index].mass;
    const double gravity = length(state.settings.gravity);
    double most = 0;
    for (std::size_t i = 0; i < model.fluids.size(); ++i) {
        const Fluid& fluid = model.fluids[i];
        const double displaced = fluid.density * body.volume;
        const double speed = length(state.settings.currents[i] - state.bodies[index].velocity);
        // It carries half a ball's added mass, say, and shows at most half its surface.
        const double mobility = 1 / (mass + displaced / 4);
        const double rate =
            (fluid.density * body.surface / 4 * speed + fluid.viscosity * body.stokesDrag) * mobility;
        most = max(most, (gravity * displaced * mobility * seconds / 2 + speed * min(rate * seconds / 2, 1)) *
                             seconds);
    }
    return most;
}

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
                .pathLength = activity.pathLength,
                .meetsAnything = true};
    if (body.motion == Motion::Static || activity.asleep || !state.settings.bodies[index].enabled)
        return reach;

    double acceleration = 0;
    double spin = length(now.angularVelocity);
    if (body.motion == Motion::Dynamic) {
        const BodySettings& settings = state.settings.bodies[index];
        acceleration = length(state.settings.gravity * body.gravityScale +
                              scaled(body.response.inverseMass, settings.force));
        spin += length(settings.torque) * largest(body.response.inverseInertia) * seconds / 2;
    } else if (!state.accelerations.empty()) {
        acceleration = length(state.accelerations[index].linear);
        spin += length(state.accelerations[index].angular) * seconds / 2;
    }
    const double carried = body.motion == Motion::Dynamic && !model.fluids.empty()
                               ? strayInFluids(model, state, index, seconds)
                               : 0;
    if (const SoftBody* soft = model.softBodyAt(index)) {
        // A particle may be flung faster than any is moving now.
        reach.stray = (2 * topSpeedOf(*soft, state) + acceleration * seconds) * seconds +
                      largest(soft->mesh.spacing) / 4 + carried;
        reach.total = reach.stray;
        reach.changed = true;
        return reach;
    }
    reach.sweep = now.velocity * seconds;
    reach.stray = acceleration * seconds * seconds / 2 + carried;
    if (std::isfinite(body.turningRadius))
        reach.stray += min(spin * seconds, 2) * body.turningRadius;
    else
        reach.tilt = spin * seconds;
    reach.total = reach.tilt > 0 ? infinity : length(reach.sweep) + reach.stray;
    reach.changed = true;
    return reach;
}

void allowForMotors(const Model& model, const State& state, double seconds, std::span<Reach> reach) {
    for (Index index = 0; index < countOf(model.joints); ++index) {
        const Joint& joint = model.joints[index];
        const auto isOpen = [&](Index body) { return body < model.dynamicCount && reach[body].changed; };
        const JointSettings& settings = state.settings.joints[index];
        if ((!isOpen(joint.bodyA) && !isOpen(joint.bodyB)) || settings.motorMode == MotorMode::None ||
            !state.joints[index].built)
            continue;
        const bool turns = joint.kind == JointKind::Generic
                               ? joint.motorAxis >= 3
                               : joint.kind == JointKind::Hinge || joint.kind == JointKind::Ball;
        const double gain = motorGain(state, joint, index, turns, seconds);
        const double force = min(settings.maxForce, gain == infinity ? abs(settings.targetForce) : infinity);
        for (const auto& [body, anchor] : {std::pair(joint.bodyA, state.joints[index].frameA.position),
                                           std::pair(joint.bodyB, state.joints[index].frameB.position)}) {
            if (!isOpen(body))
                continue;
            const Body& own = model.bodies[body];
            const double free = largest(turns ? own.response.inverseInertia : own.response.inverseMass);
            const double mobility = free / (1 + free * settings.armature);
            const double travel = min(gain, force * mobility * seconds / 2) * seconds;
            const double distance = turns ? min(travel, 2) * (own.turningRadius + length(anchor)) : travel;
            reach[body].stray += distance;
            reach[body].total += distance;
        }
    }
}

} // namespace ferretsim
