#include "collision/contact_update.hpp"

#include "collision/tolerances.hpp"
#include "geometry/mesh.hpp"
#include "laws/surface.hpp"

#include <utility>

namespace ferretsim {
namespace {

static_assert(Manifold::capacity == contactPoints);

/// A point keeps the force of the old point with its id. What is left over is shared among the touching
/// points that are new, so that a change of features does not drop the load.
PerPoint<double> inheritedForces(const Contact& old, int oldCount, const Manifold& manifold,
                                 double touching) {
    PerPoint<double> forces{};
    PerPoint<double> unclaimed = old.load.normalForces;
    PerPoint<bool> isHeir{};
    int heirs = 0;
    for (int i = 0; i < manifold.count; ++i) {
        int match = 0;
        while (match < oldCount && old.ids[match] != manifold.points[i].id)
            ++match;
        if (match < oldCount) {
            forces[i] = std::exchange(unclaimed[match], 0.0);
        } else if (manifold.points[i].gap <= touching) {
            isHeir[i] = true;
            ++heirs;
        }
    }
    for (int i = 0; i < manifold.count; ++i)
        if (isHeir[i])
            forces[i] = (unclaimed[0] + unclaimed[1] + unclaimed[2] + unclaimed[3]) / heirs;
    return forces;
}

double shareOfTurning(NormalSource source, NormalSource ownFace) {
    return source == ownFace ? 1 : source == NormalSource::Edges ? 0.5 : 0;
}

ContactSurface<double> surfaceOf(const Model& model, const Settings& settings, const Pair& pair,
                                 const PairBodies& bodies, const Vec3& point) {
    const Surface surface = surfaceAt(model, settings, model.colliders[pair.colliderA], bodies.a.rotation,
                                      model.colliders[pair.colliderB], bodies.b.rotation, point);
    const PairCoefficients& coefficients = surface.coefficients;
    return {.staticFriction = coefficients.staticFriction,
            .kineticFriction = coefficients.kineticFriction,
            .restitution = coefficients.restitution,
            .rollingFriction = coefficients.rollingFriction,
            .pivotFriction = coefficients.pivotFriction,
            .softness = coefficients.softness,
            .gripAxis = surface.gripAxis,
            .gripAcross = surface.gripAcross,
            .surfaceVelocity =
                settings.bodies[pair.bodyA].surfaceVelocity - settings.bodies[pair.bodyB].surfaceVelocity};
}

CollisionQuery queryFor(const Pair& pair, const PairBodies& bodies, double margin, double seconds,
                        const Vec3& hint) {
    return {.margin = margin,
            .slop = 2 * tolerance::pileSlop * pair.size,
            .sweep = (bodies.a.velocity - bodies.b.velocity) * seconds,
            .hint = hint};
}

Manifold collideShapes(const Model& model, const Pair& pair, const PairBodies& bodies,
                       const CollisionQuery& query) {
    const Collider& a = model.colliders[pair.colliderA];
    const Collider& b = model.colliders[pair.colliderB];
    const Pose poseA = Pose{{}, bodies.a.rotation} * a.pose;
    const Pose poseB = Pose{bodies.b.position - bodies.a.position, bodies.b.rotation} * b.pose;
    if (pair.triangle != noIndex)
        return collide(a.shape, poseA, std::get<Mesh>(b.shape)->triangle(pair.triangle), poseB, query);
    return collide(a.shape, poseA, b.shape, poseB, query);
}

} // namespace

Vec3 nearestPoint(const Manifold& manifold, double within) {
    double least = infinity;
    for (int i = 0; i < manifold.count; ++i)
        least = min(least, manifold.points[i].gap);
    Vec3 sum;
    double count = 0;
    for (int i = 0; i < manifold.count; ++i) {
        if (manifold.points[i].gap <= max(least, 0) + within) {
            sum += manifold.points[i].position;
            ++count;
        }
    }
    return sum * (1 / count);
}

Manifold collidePair(const Model& model, const Pair& pair, const PairBodies& bodies, double margin,
                     double seconds, const Vec3& hint) {
    return collideShapes(model, pair, bodies, queryFor(pair, bodies, margin, seconds, hint));
}

Manifold collideIfNear(const Model& model, const State& state, Pair& pair, const PairBodies& bodies,
                       const Vec3& sweep, double stray, double seconds) {
    CollisionQuery query = queryFor(pair, bodies, stray + length(sweep), seconds, lastNormal(state, pair));
    query.stray = stray;
    if (pair.contact != noIndex)
        query.witness = state.contacts[pair.contact].witness;
    auto& [x, y, z] = pair.clearAxis;
    query.wasClear = pair.points == 0 && (x | y | z) != 0;
    if (query.wasClear)
        query.hint = normalized(Vec3{1.0 * x, 1.0 * y, 1.0 * z});
    const Manifold manifold = collideShapes(model, pair, bodies, query);
    for (int axis = 0; axis < 3; ++axis) {
        const double scaled = manifold.staysClear ? 127 * manifold.normal[axis] : 0;
        pair.clearAxis[axis] = static_cast<std::int8_t>(scaled + (scaled < 0 ? -0.5 : 0.5));
    }
    return manifold;
}

void updateContact(const Model& model, const Settings& settings, const PairBodies& bodies,
                   const Manifold& manifold, Pair& pair, Contact& contact) {
    const double touching = 2 * tolerance::pileSlop * pair.size;
    if (manifold.count > 0)
        contact.surface =
            surfaceOf(model, settings, pair, bodies, bodies.a.position + nearestPoint(manifold, touching));
    if (pair.points == 0 || manifold.count == 0)
        contact.load = {};
    else
        contact.load.normalForces = inheritedForces(contact, pair.points, manifold, touching);

    ContactPatch<double>& patch = contact.patch;
    patch.normal = manifold.normal;
    patch.spacing = bodies.a.position - bodies.b.position;
    patch.radiusA = manifold.radiusA;
    patch.radiusB = manifold.radiusB;
    patch.turnsWithA = shareOfTurning(manifold.source, NormalSource::FaceOfA);
    patch.turnsWithB = shareOfTurning(manifold.source, NormalSource::FaceOfB);
    patch.size = pair.size;
    for (int i = 0; i < contactPoints; ++i) {
        const ManifoldPoint point = i < manifold.count ? manifold.points[i] : ManifoldPoint{{}, absentGap, 0};
        patch.arms[i] = point.position;
        contact.load.gaps[i] = point.gap;
        contact.ids[i] = point.id;
    }
    contact.witness = manifold.witness;
    pair.points = static_cast<std::int16_t>(manifold.count);
}

void refreshContact(const Model& model, State& state, Pair& pair, const PairBodies& bodies, double seconds) {
    CollisionQuery query = queryFor(pair, bodies, infinity, seconds, lastNormal(state, pair));
    query.witness = state.contacts[pair.contact].witness;
    const Manifold manifold = collideShapes(model, pair, bodies, query);
    pair.separation = manifold.separation;
    updateContact(model, state.settings, bodies, manifold, pair, state.contacts[pair.contact]);
}

} // namespace ferretsim
