#include "dynamics/sleep.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr double stillSpeed = 1e-3; // m/s
constexpr double secondsToSleep = 0.5;
constexpr double solverNoise = 1e-6; // m/s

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

// A body that gathers speed, however slowly, has loads that are not balanced, and its time starts again.
void sleepIfStill(const Island& island, double noise) {
    State& state = *island.state;
    double shortest = infinity;
    for (const Index body : island.bodies) {
        Activity& activity = state.activity[body];
        const double speed = surfaceSpeed(*island.model, state, body);
        if (speed < stillSpeed && speed <= activity.stillSpeed + noise) {
            activity.stillSeconds += island.seconds;
        } else {
            activity.stillSeconds = 0;
            activity.stillSpeed = min(speed, stillSpeed);
        }
        shortest = min(shortest, activity.stillSeconds);
    }
    if (shortest < secondsToSleep - island.seconds * 1e-6 || hasRunningMotor(island))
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
    sleepIfStill(island, solved ? solverNoise : 0);
}

void sleepIfStill(const Model& model, State& state, const Coast& coast, double seconds) {
    sleepIfStill({&model, &state, seconds, {&coast.body, 1}, {}, {}, {}}, 0);
}

bool staysLively(const Vec3& from, const Vec3& to) {
    return min(dot(from, to), dot(to, to)) > 2 * stillSpeed * length(to);
}

} // namespace ferretsim
