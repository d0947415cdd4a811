#include "collision/contact_update.hpp"

#include "collision/pieces.hpp"
#include "collision/tolerances.hpp"
#include "geometry/mesh.hpp"
#include "geometry/ray.hpp"
#include "laws/surface.hpp"
#include "support/prefetch.hpp"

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

/// Only zones and grain make a surface depend on the bodies' poses, and a change of settings disturbs them.
bool keepsSurface(const Model& model, const Pair& pair, const Contact& contact) {
    return pair.points > 0 && !pair.isForgotten() && model.zones.empty() &&
           contact.surface.gripAxis == Vec3{};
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
            .slop = tolerance::touching * pair.size,
            .sweep = (bodies.a.velocity - bodies.b.velocity) * seconds,
            .hint = hint};
}

/// The contact finder is content with rough pieces. The exact driver then collides them afresh, and a pile
/// moves too little in one interval to suffer much.
void allowRoughness(CollisionQuery& query, const Pair& pair, bool mayDivide) {
    if (pair.role == PairRole::Plain)
        return;
    query.coarseGap = tolerance::margin * pair.size;
    query.roughness = mayDivide ? Roughness::Undivided : Roughness::Allowed;
}

/// The pose of a collider, from its body's. They are mostly the same.
inline Pose placed(const Collider& collider, const Vec3& position, const Quat& rotation) {
    const Pose body{position, rotation};
    const bool isSame = collider.pose.position == Vec3{} && collider.pose.rotation.vector() == Vec3{};
    return isSame ? body : body * collider.pose;
}

/// Calls use(shapeA, poseA, shapeB, poseB), with the poses as they are seen from a's centre of mass.
template <class Use>
[[gnu::always_inline]] inline auto withShapes(const Model& model, const Pair& pair, const PairBodies& bodies,
                                              const Use& use) {
    const Collider& a = model.colliders[pair.colliderA];
    const Collider& b = model.colliders[pair.colliderB];
    const Pose poseA = placed(a, {}, bodies.a.rotation);
    const Pose poseB = placed(b, bodies.b.position - bodies.a.position, bodies.b.rotation);
    if (pair.triangle != noIndex)
        return use(a.shape, poseA, std::get<Mesh>(b.shape)->triangle(pair.triangle), poseB);
    return use(a.shape, poseA, b.shape, poseB);
}

Manifold collideShapes(const Model& model, const Pair& pair, const PairBodies& bodies,
                       const CollisionQuery& query) {
    return withShapes(
        model, pair, bodies, [&](const Shape& a, const Pose& poseA, const Shape& b, const Pose& poseB) {
            if (pair.isPart()) [[unlikely]]
                return collideParts({a, poseA, pair.pieces.a}, {b, poseB, pair.pieces.b}, query);
            return collide(a, poseA, b, poseB, query);
        });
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

void prefetchShapes(const Model& model, const State& state, const Pair& pair) {
    const Collider& b = model.colliders[pair.colliderB];
    if (pair.triangle == noIndex) {
        prefetch(b);
        prefetch(state.bodies[pair.bodyB]);
        return;
    }
    const Mesh& mesh = std::get<Mesh>(b.shape);
    for (const Index corner : mesh->triangles[pair.triangle])
        prefetch(mesh->vertices[corner]);
}

Manifold collidePair(const Model& model, const Pair& pair, const PairBodies& bodies, double margin,
                     double seconds, const Vec3& hint) {
    return collideShapes(model, pair, bodies, queryFor(pair, bodies, margin, seconds, hint));
}

Manifold collideIfNear(const Model& model, const State& state, Pair& pair, const PairBodies& bodies,
                       const Vec3& sweep, double stray, double seconds, bool mayDivide) {
    CollisionQuery query = queryFor(pair, bodies, stray + length(sweep), seconds, lastNormal(state, pair));
    query.stray = stray;
    allowRoughness(query, pair, mayDivide);
    if (pair.contact != noIndex)
        query.witness = state.contacts[pair.contact].witness;
    auto& [x, y, z] = pair.clearAxis;
    query.wasClear = pair.points == 0 && (x | y | z) != 0;
    if (query.wasClear)
        query.hint = normalized(Vec3{1.0 * x, 1.0 * y, 1.0 * z});
    query.cameAlongHint = !pair.isOfLesserPieces;
    const Manifold manifold = collideShapes(model, pair, bodies, query);
    const Vec3 axis = manifold.staysClear ? manifold.normal * 127 : Vec3{};
    const auto rounded = [](double value) {
        return static_cast<std::int8_t>(static_cast<int>(value + 128.5) - 128);
    };
    pair.clearAxis = {rounded(axis.x), rounded(axis.y), rounded(axis.z)};
    return manifold;
}

void findFacingPieces(const Model& model, const State& state, const Pair& pair, const Vec3& sweep,
                      std::vector<FacingPieces>& found) {
    CollisionQuery query{.slop = tolerance::touching * pair.size, .sweep = sweep};
    allowRoughness(query, pair, true);
    query.stray = query.coarseGap;
    query.margin = query.stray + length(sweep);
    withShapes(model, pair, {state.bodies[pair.bodyA], state.bodies[pair.bodyB]},
               [&](const Shape& a, const Pose& poseA, const Shape& b, const Pose& poseB) {
                   findFacingPieces({a, poseA, pair.pieces.a}, {b, poseB, pair.pieces.b}, query, found);
               });
}

Triangle placedTriangle(const Model& model, const Pair& pair, const PairBodies& bodies) {
    const Collider& mesh = model.colliders[pair.colliderB];
    const Pose pose = placed(mesh, bodies.b.position - bodies.a.position, bodies.b.rotation);
    Triangle triangle = std::get<Mesh>(mesh.shape)->triangle(pair.triangle);
    for (Vec3& vertex : triangle.vertices)
        vertex = pose * vertex;
    return triangle;
}

Manifold collideWith(const Plane& plane, const Model& model, const Pair& pair, const PairBodies& bodies) {
    const Collider& a = model.colliders[pair.colliderA];
    const Pose pose = placed(a, {}, bodies.a.rotation);
    const CollisionQuery query = queryFor(pair, bodies, infinity, 0, {});
    return pair.isPart() ? collideParts({a.shape, pose, pair.pieces.a}, {plane, {}}, query)
                         : collide(a.shape, pose, plane, {}, query);
}

bool runsInto(const Model& model, const Pair& pair, const PairBodies& bodies, const Vec3& travel) {
    if (travel == Vec3{})
        return false;
    const Ray ray{placed(model.colliders[pair.colliderA], {}, bodies.a.rotation).position,
                  normalized(travel)};
    if (pair.triangle != noIndex)
        return castRay(placedTriangle(model, pair, bodies), {}, ray, length(travel)).has_value();
    const Collider& b = model.colliders[pair.colliderB];
    const Pose pose = placed(b, bodies.b.position - bodies.a.position, bodies.b.rotation);
    return castRay(b.shape, pose, ray, length(travel)).has_value();
}

void updateContact(const Model& model, const Settings& settings, const PairBodies& bodies,
                   const Manifold& manifold, Pair& pair, Contact& contact) {
    const double touching = tolerance::touching * pair.size;
    if (manifold.count > 0 && !keepsSurface(model, pair, contact))
        contact.surface =
            surfaceOf(model, settings, pair, bodies, bodies.a.position + nearestPoint(manifold, touching));
    PerPoint<std::uint32_t> ids{};
    for (int i = 0; i < contactPoints; ++i)
        ids[i] = i < manifold.count ? manifold.points[i].id : 0;
    if (pair.points == 0 || manifold.count == 0)
        contact.load = {};
    else if (ids != contact.ids || manifold.count != pair.points)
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
        patch.arms[i] = i < manifold.count ? manifold.points[i].position : Vec3{};
        contact.load.gaps[i] = i < manifold.count ? manifold.points[i].gap : absentGap;
    }
    contact.ids = ids;
    contact.witness = manifold.witness;
    pair.points = static_cast<std::uint8_t>(manifold.count);
}

Vec3 refreshContact(const Model& model, State& state, Pair& pair, const PairBodies& bodies, double seconds) {
    CollisionQuery query = queryFor(pair, bodies, infinity, seconds, lastNormal(state, pair));
    query.witness = state.contacts[pair.contact].witness;
    query.cameAlongHint = !pair.isOfLesserPieces;
    if (pair.isPart())
        query.coarseGap =
            tolerance::margin * pair.size + length(state.settings.gravity) * square(seconds) / 2;
    const Manifold manifold = collideShapes(model, pair, bodies, query);
    pair.separation = manifold.separation;
    pair.isOfLesserPieces = manifold.isOfLesserPieces;
    pair.isRough = false;
    updateContact(model, state.settings, bodies, manifold, pair, state.contacts[pair.contact]);
    return partingAxis(state, pair);
}

} // namespace ferretsim
