#include "dynamics/islands/sleep.hpp"

#include "dynamics/settings.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr const SolverSettings::Sleep& sleepSettings = solverSettings.sleep;

double surfaceSpeed(const Model& model, const State& state, Index index) {
    const Body& body = model.bodies[index];
    if (body.soft != noIndex)
        return model.softBodyAt(index) != nullptr ? topSpeedOf(model.softBodies[body.soft], state) : 0;
    const double radius = max(body.turningRadius, model.colliders[body.firstCollider].innerRadius);
    return length(state.bodies[index].velocity) + length(state.bodies[index].angularVelocity) * radius;
}

bool hasRunningMotor(const Island& island) {
    return std::ranges::any_of(island.joints, [&](Index joint) {
        const JointSettings& settings = island.state->settings.joints[joint];
        return settings.motorMode == MotorMode::Velocity && settings.targetVelocity != 0 &&
               settings.maxForce > 0;
    });
}

/// m; how far a body may seem to move while it is really at rest.
double creepOf(const Model& model, const State& state, Index body) {
    const bool isRough = state.activity[body].inPile || model.softBodyAt(body) != nullptr;
    return model.isProxy(body) ? infinity
           : isRough           ? sleepSettings.creepRadii * sizeOf(model, body)
                               : sleepSettings.noise * sleepSettings.seconds;
}

/// A ball's path length does not count its spin.
bool spinsOn(const Model& model, const State& state, Index body, double speed) {
    return model.bodies[body].turningRadius == 0 && model.bodies[body].soft == noIndex &&
           speed * sleepSettings.seconds > creepOf(model, state, body);
}

// Being slow is not enough. A body that gathers speed has loads that are not balanced, and one that creeps
// would go on creeping, so for either the time starts again.
void sleepIfStill(const Island& island, double noise) {
    State& state = *island.state;
    double shortest = infinity;
    for (const Index body : island.bodies) {
        Activity& activity = state.activity[body];
        const double speed = surfaceSpeed(*island.model, state, body);
        const double gain = activity.inPile ? sleepSettings.speed : noise;
        if (speed < sleepSettings.speed && speed <= activity.stillSpeed + gain &&
            !spinsOn(*island.model, state, body, speed) &&
            (activity.stillSeconds == 0 ||
             activity.pathLength - activity.stillPathLength <= creepOf(*island.model, state, body))) {
            activity.stillPathLength =
                activity.stillSeconds == 0 ? activity.pathLength : activity.stillPathLength;
            activity.stillSeconds += island.seconds;
        } else {
            activity.stillSeconds = 0;
            activity.stillSpeed = min(speed, sleepSettings.speed);
        }
        shortest = min(shortest, activity.stillSeconds);
    }
    if (shortest < sleepSettings.seconds - island.seconds * 1e-6 || hasRunningMotor(island))
        return;
    for (const Index body : island.bodies) {
        state.activity[body].asleep = true;
        state.bodies[body].velocity = state.bodies[body].angularVelocity = {};
        if (const SoftBody* soft = island.model->softBodyAt(body))
            for (Index i = 0; i < countOf(soft->mesh.places); ++i)
                state.particles[soft->firstParticle + i].velocity = {};
    }
}

} // namespace

void sleepIfStill(const Island& island) {
    const bool solved = !island.pairs.empty() || !island.joints.empty() || !island.softPairs.empty();
    sleepIfStill(island, solved ? sleepSettings.noise : 0);
}

void sleepIfStill(const Model& model, State& state, const ClosedForm& form, double seconds) {
    sleepIfStill({&model, &state, seconds, {&form.body, 1}, {}, {}, {}}, 0);
}

bool staysLively(const Vec3& from, const Vec3& to) {
    return min(dot(from, to), dot(to, to)) > 2 * sleepSettings.speed * length(to);
}

} // namespace ferretsim
