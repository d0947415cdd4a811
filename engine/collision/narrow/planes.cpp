// Any shape against a plane. A plane has no rim to pass by, so the sweep does not matter.
#include "collision/narrow/box_features.hpp"
#include "collision/narrow/pairs.hpp"

namespace ferretsim {
namespace {

/// The normal of a placed plane, and the height of a point over it.
struct Elevation {
    Vec3 normal;
    double height = 0;
};

Elevation elevationOf(const Vec3& point, const Plane& plane, const Pose& pose) {
    const Vec3 normal = rotate(pose.rotation, plane.normal);
    return {normal, dot(point - pose.position, normal) - plane.offset};
}

} // namespace

Manifold collidePair(const Sphere& a, const Pose& poseA, const Plane& b, const Pose& poseB,
                     const CollisionQuery& query) {
    const auto [normal, height] = elevationOf(poseA.position, b, poseB);
    Manifold manifold = apart(height - a.radius);
    if (manifold.separation > query.margin)
        return manifold;
    manifold.normal = normal;
    manifold.radiusA = a.radius;
    addPointOnA(manifold, poseA.position - normal * a.radius, manifold.separation, 0);
    return manifold;
}

Manifold collidePair(const Box& a, const Pose& poseA, const Plane& b, const Pose& poseB,
                     const CollisionQuery& query) {
    const auto [normal, height] = elevationOf(poseA.position, b, poseB);
    const Mat3 axes = axesOf(poseA.rotation);
    const Vec3 down = -transposeTimes(axes, normal);
    Manifold manifold = apart(height - dot(abs(down), a.halfSize));
    if (manifold.separation > query.margin)
        return manifold;
    manifold.normal = normal;
    for (const BoxCorner& corner : faceToward(down, {}, axes, a.halfSize)) {
        const double gap = height + dot(corner.position, normal);
        addPointOnA(manifold, poseA.position + corner.position, gap, corner.number);
        manifold.separation = min(manifold.separation, gap);
    }
    return manifold;
}

/// Half-spaces overlap without limit unless they are exactly opposed, and have no point to push on.
Manifold collidePair(const Plane& /*a*/, const Pose& /*poseA*/, const Plane& /*b*/, const Pose& /*poseB*/,
                     const CollisionQuery& /*query*/) {
    return apart(-infinity);
}

} // namespace ferretsim
