// Slow, plain geometry that the manifolds are checked against.
#pragma once

#include "collision/manifold.hpp"

#include <span>
#include <vector>

namespace ferretsim::reference {

struct Solid {
    Shape shape;
    Pose pose;
};

inline Manifold collide(const Solid& a, const Solid& b, const CollisionQuery& query) {
    return collide(a.shape, a.pose, b.shape, b.pose, query);
}

inline std::span<const ManifoldPoint> pointsOf(const Manifold& manifold) {
    return std::span(manifold.points).first(manifold.count);
}

inline double leastGapOf(const Manifold& manifold) {
    double gap = infinity;
    for (const ManifoldPoint& point : pointsOf(manifold))
        gap = min(gap, point.gap);
    return gap;
}

/// The signed distance of a point from the surface.
inline double heightOver(const Solid& solid, const Vec3& point) {
    const Vec3 local = inverse(solid.pose) * point;
    if (const auto* sphere = std::get_if<Sphere>(&solid.shape))
        return length(local) - sphere->radius;
    if (const auto* plane = std::get_if<Plane>(&solid.shape))
        return dot(local, plane->normal) - plane->offset;
    const Vec3 beyond = abs(local) - std::get<Box>(solid.shape).halfSize;
    return largest(beyond) > 0 ? length(max(beyond, Vec3{})) : largest(beyond);
}

inline std::vector<Vec3> cornersOf(const Solid& box) {
    std::vector<Vec3> corners;
    for (const double x : {-1, 1})
        for (const double y : {-1, 1})
            for (const double z : {-1, 1})
                corners.push_back(box.pose * scaled(std::get<Box>(box.shape).halfSize, {x, y, z}));
    return corners;
}

/// How far a sphere or a box extends along a unit vector; for a plane, along its own normal.
inline double extent(const Solid& solid, const Vec3& direction) {
    if (!std::holds_alternative<Box>(solid.shape))
        return dot(solid.pose.position, direction) - heightOver(solid, solid.pose.position);
    double farthest = -infinity;
    for (const Vec3& corner : cornersOf(solid))
        farthest = max(farthest, dot(corner, direction));
    return farthest;
}

inline double gapAlong(const Solid& a, const Solid& b, const Vec3& normal) {
    return -extent(a, -normal) - extent(b, normal);
}

/// Minus the depth of shapes that overlap. If they do not, their distance, or for two boxes the widest gap
/// along the normal of a face or of two edges.
inline double separationOf(const Solid& a, const Solid& b) {
    if (a.shape.index() > b.shape.index())
        return separationOf(b, a);
    if (const auto* sphere = std::get_if<Sphere>(&a.shape))
        return heightOver(b, a.pose.position) - sphere->radius;
    if (const auto* plane = std::get_if<Plane>(&b.shape))
        return gapAlong(a, b, rotate(b.pose.rotation, plane->normal));
    const Mat3 axesA = axesOf(a.pose.rotation);
    const Mat3 axesB = axesOf(b.pose.rotation);
    double widest = -infinity;
    for (int i = 0; i < 3; ++i)
        for (const Vec3& axis : {axesA[i], axesB[i], cross(axesA[i], axesB.x), cross(axesA[i], axesB.y),
                                 cross(axesA[i], axesB.z)})
            if (length(axis) > 1e-9)
                widest =
                    max(widest, max(gapAlong(a, b, normalized(axis)), gapAlong(a, b, -normalized(axis))));
    return widest;
}

} // namespace ferretsim::reference
