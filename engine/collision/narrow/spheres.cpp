// A sphere against a sphere, box or triangle: one point, on the line from its centre to b.
#include "collision/narrow/convex.hpp"
#include "collision/narrow/pairs.hpp"

#include <optional>

namespace ferretsim {
namespace {

/// Whether a solver, which takes the surface for flat, would stop a that has not yet arrived.
bool wouldBeStopped(const Manifold& manifold, const CollisionQuery& query) {
    return manifold.separation >= -query.slop &&
           manifold.separation + dot(query.sweep, manifold.normal) < -query.slop;
}

/// The least length of offset + t·sweep for t from 0 to 1. The sweep must approach.
double closestApproach(const Vec3& offset, const Vec3& sweep) {
    return length(offset + sweep * min(-dot(offset, sweep) / lengthSquared(sweep), 1.0));
}

/// Whether a moving point stays outside one face of the box. All is in the box's frame.
bool staysOutside(const Vec3& point, const Vec3& sweep, const Vec3& halfSize) {
    const Vec3 end = point + sweep;
    return largest(max(min(point, end), -max(point, end)) - halfSize) >= 0;
}

/// From the nearest point of a triangle's rim to a point, or nothing if that is over or under the triangle,
/// which is anticlockwise about `up`. The nearest point is on an edge that has the point outside it.
std::optional<Vec3> offsetFromRim(const Triangle& triangle, const Vec3& up, const Vec3& point) {
    std::optional<Vec3> shortest;
    const auto tryEdge = [&](const Vec3& from, const Vec3& to) {
        const Vec3 edge = to - from;
        const Vec3 out = point - from;
        if (dot(cross(edge, out), up) >= 0)
            return;
        const Vec3 offset = out - edge * max(min(dot(out, edge) / lengthSquared(edge), 1), 0);
        if (!shortest || lengthSquared(offset) < lengthSquared(*shortest))
            shortest = offset;
    };
    const auto& [p, q, r] = triangle.vertices;
    tryEdge(p, q);
    tryEdge(q, r);
    tryEdge(r, p);
    return shortest;
}

} // namespace

Manifold collidePair(const Sphere& a, const Pose& poseA, const Sphere& b, const Pose& poseB,
                     const CollisionQuery& query) {
    const Vec3 offset = poseA.position - poseB.position;
    const double distance = length(offset);
    const double reach = a.radius + b.radius;
    Manifold manifold = apart(distance - reach);
    if (manifold.separation > query.margin)
        return manifold;
    manifold.normal = distance > 0 ? offset / distance : Vec3{0, 1, 0};
    manifold.source = NormalSource::Centres;
    manifold.radiusA = a.radius;
    manifold.radiusB = b.radius;
    const bool passes =
        wouldBeStopped(manifold, query) && closestApproach(offset, query.sweep) >= reach - query.slop;
    if (!passes)
        addPointOnA(manifold, poseA.position - manifold.normal * a.radius, manifold.separation, 0);
    return manifold;
}

Manifold collidePair(const Sphere& a, const Pose& poseA, const Box& b, const Pose& poseB,
                     const CollisionQuery& query) {
    const Mat3 axes = axesOf(poseB.rotation);
    const Vec3 centre = transposeTimes(axes, poseA.position - poseB.position);
    const Vec3 beyondFaces = abs(centre) - b.halfSize;
    const Vec3 outside = max(beyondFaces, Vec3{});
    const double height = largest(beyondFaces);
    // With room for rounding, so that a ball on the seam of two tiles is over a face of one at least.
    const bool overFace = outside.x + outside.y + outside.z <= max(height, 0.0) + 1e-8 * a.radius;
    const double distance = overFace ? height : length(outside);
    Manifold manifold = apart(distance - a.radius);
    if (manifold.separation > query.margin)
        return manifold;

    manifold.radiusA = a.radius;
    if (overFace) {
        const int axis = largestAxis(beyondFaces);
        manifold.normal = axes[axis] * signOf(centre[axis]);
    } else {
        const Vec3 signs{signOf(centre.x), signOf(centre.y), signOf(centre.z)};
        manifold.normal = axes * (scaled(outside, signs) / distance);
        manifold.source = NormalSource::Centres;
        // A ball that rolls toward a flush tile must not feel its rim.
        const Vec3 reach = b.halfSize + Vec3{1, 1, 1} * (a.radius - query.slop);
        if (wouldBeStopped(manifold, query) && staysOutside(centre, transposeTimes(axes, query.sweep), reach))
            return manifold;
    }
    addPointOnA(manifold, poseA.position - manifold.normal * a.radius, manifold.separation, 0);
    return manifold;
}

Manifold collidePair(const Sphere& a, const Pose& poseA, const Triangle& b, const Pose& poseB,
                     const CollisionQuery& query) {
    const bool isTurned = poseB.rotation.vector() != Vec3{}; // as terrain seldom is
    const Vec3 spacing = poseA.position - poseB.position;
    const Vec3 centre = isTurned ? unrotate(poseB.rotation, spacing) : spacing;
    const auto& [p, q, r] = b.vertices;
    const Vec3 area = cross(q - p, r - p);
    const Vec3 up = normalized(area);
    const double height = dot(centre - p, up);
    const std::optional<Vec3> offset = offsetFromRim(b, area, centre);
    const double distance = offset ? length(*offset) : abs(height);
    Manifold manifold = apart(distance - a.radius);
    if (manifold.separation > query.margin)
        return manifold;

    // With room for rounding, so that a ball on the seam of two triangles is over a face.
    const bool facesUp = !offset || distance - abs(height) <= 1e-14 * a.radius;
    const Vec3 normal = facesUp ? up * signOf(height) : *offset * (1 / distance);
    manifold.normal = isTurned ? rotate(poseB.rotation, normal) : normal;
    manifold.source = facesUp ? NormalSource::FaceOfB : NormalSource::Centres;
    manifold.radiusA = a.radius;
    // Whether it hits or passes, or only slides along the plane, is a question for the general routine.
    const bool maySlideAlong =
        abs(height) <= facingCosine * distance && abs(abs(height) - a.radius) <= query.slop;
    if (maySlideAlong || wouldBeStopped(manifold, query)) {
        manifold = collideConvex(Convex(a, poseA), Convex(b, poseB), query);
        manifold.points[0].id = 0;
    } else {
        addPointOnA(manifold, poseA.position - manifold.normal * a.radius, manifold.separation, 0);
    }
    return manifold;
}

} // namespace ferretsim
