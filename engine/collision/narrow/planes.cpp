// Any shape against a plane. A plane has no rim to pass by, so the sweep does not matter.
#include "collision/narrow/box_features.hpp"
#include "collision/narrow/outline.hpp"
#include "collision/narrow/pairs.hpp"

#include <algorithm>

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

/// A hull that rests on three corners may tip toward a fourth: the lowest other neighbour of its lowest one.
void addLowestNeighbour(Outline& outline, const Convex& shape, Index vertex, const PatchFrame& frame) {
    const Vec3 up = transposeTimes(shape.axes, frame.axes.z);
    const std::span<const Vec3> vertices = shape.hull->vertices;
    Index lowest = noIndex;
    for (const Polyhedron::Link& link : shape.hull->linksOf(vertex)) {
        const bool isNew = std::count(outline.vertices.begin(), outline.vertices.end(), link.vertex) == 0;
        if (isNew && (lowest == noIndex || dot(vertices[link.vertex] - vertices[lowest], up) < 0))
            lowest = link.vertex;
    }
    if (lowest != noIndex)
        outline.add(frame, shape.place(vertices[lowest]), lowest);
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

Manifold collideWithPlane(const Convex& a, const Plane& b, const Pose& poseB, const CollisionQuery& query) {
    const auto [normal, height] = elevationOf(a.origin, b, poseB);
    const Vertex lowest = a.support(-normal);
    Manifold manifold = apart(height + dot(lowest.position - a.origin, normal) - a.rounding);
    if (!(manifold.separation <= query.margin))
        return manifold;
    manifold.normal = normal;
    manifold.radiusA = a.radiusToward(-normal);

    const PatchFrame frame(a.origin - normal * height, normal);
    Outline outline;
    addIncidentOutline(outline, a, lowest, a.faceToward(-normal, lowest), frame);
    if (a.core == Convex::Core::Hull && outline.corners.size() == 3)
        addLowestNeighbour(outline, a, lowest.number, frame);
    for (const PatchCorner& corner : chooseCorners(outline.corners, outline, query.slop * tieShareOfSlop)) {
        const double gap = corner.z - a.rounding;
        manifold.points[manifold.count++] = {frame.origin + frame.axes * Vec3{corner.x, corner.y, 0.5 * gap},
                                             gap, outline.vertices[corner.id]};
    }
    manifold.separation = min(manifold.separation, leastGap(manifold));
    return manifold;
}

} // namespace ferretsim
