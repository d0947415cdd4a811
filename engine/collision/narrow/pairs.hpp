// `collide` for each family of pairs, and what the families share.
#pragma once

#include "collision/manifold.hpp"

namespace ferretsim {

Manifold collidePair(const Sphere& a, const Pose& poseA, const Sphere& b, const Pose& poseB,
                     const CollisionQuery& query);
Manifold collidePair(const Sphere& a, const Pose& poseA, const Box& b, const Pose& poseB,
                     const CollisionQuery& query);
Manifold collidePair(const Sphere& a, const Pose& poseA, const Triangle& b, const Pose& poseB,
                     const CollisionQuery& query);
Manifold collidePair(const Box& a, const Pose& poseA, const Box& b, const Pose& poseB,
                     const CollisionQuery& query);

Manifold collidePair(const Sphere& a, const Pose& poseA, const Plane& b, const Pose& poseB,
                     const CollisionQuery& query);
Manifold collidePair(const Box& a, const Pose& poseA, const Plane& b, const Pose& poseB,
                     const CollisionQuery& query);

/// Whether the functions here take these two in this order.
bool areInOrder(const Shape& a, const Shape& b);

/// The same as the other shape sees it.
CollisionQuery swapped(CollisionQuery query);
Manifold swapped(const Manifold& seen);

struct Convex;

/// For the pairs that have no function of their own. A sphere comes first, and a triangle second.
Manifold collideConvex(const Convex& a, const Convex& b, const CollisionQuery& query);
Manifold collideWithPlane(const Convex& a, const Plane& b, const Pose& poseB, const CollisionQuery& query);

/// Edges whose normal is within this cosine of a face's are about to lie flat, and get the whole patch.
inline constexpr double nearlyFlat = 0.98;

/// A face within this cosine of the normal may lend it its own, and is not one that the shapes slide along.
inline constexpr double facingCosine = 0.9;

/// Faces, or corners, whose gaps differ by less than this share of the slop are tied.
inline constexpr double tieShareOfSlop = 0.1;

inline double leastGap(const Manifold& manifold) {
    double gap = infinity;
    for (int i = 0; i < manifold.count; ++i)
        gap = min(gap, manifold.points[i].gap);
    return gap;
}

/// The manifold of shapes that are beyond the margin.
inline Manifold apart(double separation) {
    Manifold manifold;
    manifold.separation = separation;
    return manifold;
}

/// Moves points that were found after that share of the sweep back to where those of a are now.
inline void takeBack(Manifold& manifold, const Vec3& sweep, double arrival) {
    const Vec3 travel = sweep * arrival;
    const double closed = -dot(travel, manifold.normal);
    manifold.arrival = arrival;
    for (int i = 0; i < manifold.count; ++i) {
        manifold.points[i].position -= travel + manifold.normal * (0.5 * closed);
        manifold.points[i].gap += closed;
    }
}

/// Adds the point that lies `gap` from b's surface, given its place on a's.
inline void addPointOnA(Manifold& manifold, const Vec3& onA, double gap, std::uint32_t id) {
    manifold.points[manifold.count++] = {onA - manifold.normal * (0.5 * gap), gap, id};
}

} // namespace ferretsim
