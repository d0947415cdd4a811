#include "dynamics/advance/closed_form.hpp"

#include "collision/manifold.hpp"
#include "collision/tolerances.hpp"
#include "dynamics/advance/steadiness.hpp"
#include "dynamics/nodes/free_rotation.hpp"
#include "dynamics/nodes/loads.hpp"
#include "dynamics/settings.hpp"
#include "laws/wind.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr double leftOverSpeed = solverSettings.steady.leftOverSpeed;

bool isOneSolid(const Model& model, const Body& body) {
    return body.colliderCount == 1 && !model.colliders[body.firstCollider].sensor;
}

/// Whether the body lies on the plane so that it cannot begin to turn.
bool sitsFirmly(const Body& body, const Contact& contact) {
    const double slop = tolerance::exactSlop * contact.patch.size;
    int loaded = 0;
    for (int i = 0; i < contactPoints; ++i) {
        const bool isLoaded = contact.load.normalForces[i] > 0;
        if (contact.load.gaps[i] < -2 * slop || (isLoaded && contact.load.gaps[i] > slop))
            return false;
        loaded += isLoaded ? 1 : 0;
    }
    return loaded >= (body.response.freeRotation == Vec3{} ? 1 : 3);
}

struct StraightMotion {
    Vec3 velocity;
    Vec3 acceleration;
};

/// By Coulomb's law, for a body on a plane whose loads alone would give it the acceleration `load`. Empty if
/// its path would bend, or it is between rest and sliding.
std::optional<StraightMotion> motionOnPlane(const Contact& contact, const Vec3& velocity, const Vec3& load) {
    const double pressing = -dot(load, contact.patch.normal);
    const Vec3 pull = across(load, contact.patch.normal);
    if (length(velocity) < leftOverSpeed) {
        const bool held = length(pull) < contact.surface.staticFriction * pressing;
        return held ? std::optional(StraightMotion{}) : std::nullopt;
    }
    constexpr double roundingShare = 1e-14;
    const bool pulled = length(pull) > roundingShare * pressing;
    const Vec3 line = pulled ? pull : across(velocity, contact.patch.normal);
    if (line == Vec3{})
        return std::nullopt;
    const Vec3 heading = normalized(dot(line, velocity) < 0 ? -line : line);
    if (dot(velocity, heading) <= slidingSpeed || length(across(velocity, heading)) >= leftOverSpeed)
        return std::nullopt;
    return StraightMotion{heading * dot(velocity, heading),
                          heading * (dot(pull, heading) - contact.surface.kineticFriction * pressing)};
}

ClosedForm closedFormFrom(double time, const State& state, Index body, Index support,
                          const Vec3& acceleration) {
    return {.body = body,
            .support = support,
            .acceleration = acceleration,
            .time = time,
            .position = state.bodies[body].position,
            .velocity = state.bodies[body].velocity,
            .pathLength = state.activity[body].pathLength,
            .turned = state.activity[body].turned};
}

/// The solver must have found the same forces, which shows that they do not tip the body.
std::optional<ClosedForm> closedFormOn(const Island& island, const Pair& pair, const Vec3& load,
                                       double time) {
    const Body& body = island.model->bodies[pair.bodyA];
    const Contact& contact = island.state->contacts[pair.contact];
    BodyState& now = island.state->bodies[pair.bodyA];
    const bool plainFriction = island.model->zones.empty() && contact.surface.gripAxis == Vec3{} &&
                               contact.surface.surfaceVelocity == Vec3{};
    if (!island.state->activity[pair.bodyA].steady || !plainFriction ||
        smallest(body.response.inverseMass) == 0 || !sitsFirmly(body, contact) ||
        length(now.angularVelocity) * body.turningRadius >= leftOverSpeed)
        return std::nullopt;
    const std::optional<StraightMotion> motion = motionOnPlane(contact, now.velocity, load);
    if (!motion)
        return std::nullopt;
    const Vec3 force = contact.patch.normal * normalForceOf(contact) + contact.load.friction;
    if (!(length(load + force / body.mass - motion->acceleration) <=
          solverSettings.steady.forceTolerance * length(load)))
        return std::nullopt;
    now.velocity = motion->velocity;
    now.angularVelocity = {};
    return closedFormFrom(time, *island.state, pair.bodyA, pair.colliderB, motion->acceleration);
}

void turnFreely(BodyState& body, const MassAndDrag<double>& response, double seconds) {
    const Spin<double> end =
        rotateFreely(Spin<double>{body.rotation, body.angularVelocity}, response, seconds, infinity);
    body.rotation = end.rotation;
    body.angularVelocity = end.angularVelocity;
}

/// The most that free turning accelerates a point: by ω²·r, and by the wobble that Euler's equations allow.
double turningAcceleration(const Body& body, const Vec3& spin) {
    const Vec3& moments = body.inertia;
    const double middle = max(min(moments.x, moments.y), min(max(moments.x, moments.y), moments.z));
    const double wobble = (largest(moments) - smallest(moments)) / middle;
    return (1 + wobble) * lengthSquared(spin) * body.turningRadius;
}

// A height whose second derivative is at most k dips no more than k·t²/8 below the lower of its ends.
bool staysClearOf(const Model& model, const State& state, const ClosedForm& form, const BodyState& next,
                  const Collider& ground, double seconds) {
    const Body& body = model.bodies[form.body];
    const Collider& own = model.colliders[body.firstCollider];
    const BodyState& now = state.bodies[form.body];
    const auto& plane = std::get<Plane>(ground.shape);
    const Pose pose = poseOf(state.bodies[ground.body]) * ground.pose;
    const Vec3 normal = rotate(pose.rotation, plane.normal);
    const auto leastHeight = [&](double curvature) {
        return tolerance::margin * own.innerRadius + max(curvature, 0) * square(seconds) / 8;
    };
    // Doubled, so that clearing a long stretch leaves room for the test of each step within it.
    const double rising = dot(form.acceleration, normal) + max(dot(form.acceleration, normal), 0);
    const auto ballIsClear = [&](const BodyState& at) {
        return dot(at.position - pose.position, normal) - plane.offset >
               body.turningRadius + own.innerRadius + leastHeight(rising);
    };
    if (ballIsClear(now) && ballIsClear(next))
        return true;
    const double least = leastHeight(rising + turningAcceleration(body, now.angularVelocity));
    const auto shapeIsClear = [&](const BodyState& at) {
        const CollisionQuery onlySeparation{.margin = -infinity, .sweep = {}};
        return collide(own.shape, poseOf(at) * own.pose, ground.shape, pose, onlySeparation).separation >
               least;
    };
    return shapeIsClear(next) && shapeIsClear(now);
}

} // namespace

bool isGround(const Model& model, const State& state, Index collider) {
    const Collider& plane = model.colliders[collider];
    return std::holds_alternative<Plane>(plane.shape) && !plane.sensor &&
           model.bodies[plane.body].motion == Motion::Static && !isMoving(state, plane.body);
}

bool meetsOnlyGround(const Island& island) {
    return island.bodies.size() == 1 && island.joints.empty() && !island.hasSoftBodies &&
           std::ranges::all_of(island.pairs, [&](Index pair) {
               return isGround(*island.model, *island.state, island.state->pairs[pair].colliderB);
           });
}

bool fliesFreely(const Island& island) {
    return island.pairs.empty() && mayBeSteady(island);
}

Outcome fly(const Island& island) {
    const Index index = island.bodies.front();
    const Body& body = island.model->bodies[index];
    BodyState& now = island.state->bodies[index];
    Activity& activity = island.state->activity[index];
    const double tau = island.seconds;
    const Vec3 halfKick = steadyLoadOn(*island.model, island.state->settings, index).acceleration * (tau / 2);
    const double turned = length(now.angularVelocity) * min(body.turningRadius, absentGap) * tau;
    now.velocity += halfKick;
    now.position += now.velocity * tau;
    activity.pathLength += length(now.velocity) * tau + turned;
    activity.turned += turned;
    turnFreely(now, body.response, tau);
    now.velocity += halfKick;
    activity.steady = true;
    activity.balanced = activity.inPile = false;
    return {tau, {.finestStep = tau, .shortfall = {}}};
}

std::optional<ClosedForm> closedFormOf(const Island& island, double time) {
    const Model& model = *island.model;
    const State& state = *island.state;
    const Index body = island.bodies.front();
    if (!meetsOnlyGround(island) || !isOneSolid(model, model.bodies[body]) ||
        !hasPlainLoads(model, state, body) || isInFlow(island, body))
        return std::nullopt;
    const Vec3 load = steadyLoadOn(model, state.settings, body).acceleration;
    for (const Index index : island.pairs)
        if (const Pair& pair = state.pairs[index]; normalForceOf(state.contacts[pair.contact]) > 0)
            return closedFormOn(island, pair, load, time);
    if (state.bodies[body].angularVelocity != Vec3{} && !turnsExactly(model.bodies[body].response))
        return std::nullopt;
    return closedFormFrom(time, state, body, noIndex, load);
}

std::optional<BodyState> bodyAt(const Model& model, const State& state, const ClosedForm& form,
                                double endTime) {
    if (!state.settings.winds.empty() && windBlowsOn(model, state.settings, state.time, form.body))
        return std::nullopt;
    const Body& body = model.bodies[form.body];
    const BodyState& now = state.bodies[form.body];
    BodyState next = now;
    const double seconds = endTime - state.time;
    const double elapsed = endTime - form.time;
    next.position = form.position + (form.velocity + form.acceleration * (elapsed / 2)) * elapsed;
    next.velocity = form.velocity + form.acceleration * elapsed;
    const bool slides = form.support != noIndex && now.velocity != Vec3{};
    if (slides &&
        (dot(now.velocity, next.velocity) <= 0 || lengthSquared(next.velocity) <= square(slidingSpeed)))
        return std::nullopt;
    if (now.angularVelocity != Vec3{})
        turnFreely(next, body.response, seconds);

    for (const Index index : model.planes) {
        const Collider& plane = model.colliders[index];
        if (index != form.support && isGround(model, state, index) &&
            state.settings.bodies[plane.body].enabled &&
            model.layersCollide(body.layer, model.bodies[plane.body].layer) &&
            !staysClearOf(model, state, form, next, plane, seconds))
            return std::nullopt;
    }
    return next;
}

} // namespace ferretsim
