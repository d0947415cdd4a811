// `collide` for each pair of shapes, with a no later than b in the list of shapes.
#pragma once

#include "collision/manifold.hpp"

namespace ferretsim {

Manifold collidePair(const Sphere& a, const Pose& poseA, const Sphere& b, const Pose& poseB,
                     const CollisionQuery& query);
Manifold collidePair(const Sphere& a, const Pose& poseA, const Box& b, const Pose& poseB,
                     const CollisionQuery& query);
Manifold collidePair(const Box& a, const Pose& poseA, const Box& b, const Pose& poseB,
                     const CollisionQuery& query);

Manifold collidePair(const Sphere& a, const Pose& poseA, const Plane& b, const Pose& poseB,
                     const CollisionQuery& query);
Manifold collidePair(const Box& a, const Pose& poseA, const Plane& b, const Pose& poseB,
                     const CollisionQuery& query);
Manifold collidePair(const Plane& a, const Pose& poseA, const Plane& b, const Pose& poseB,
                     const CollisionQuery& query);

/// The manifold of shapes that are beyond the margin.
inline Manifold apart(double separation) {
    Manifold manifold;
    manifold.separation = separation;
    return manifold;
}

/// Adds the point that lies `gap` from b's surface, given its place on a's.
inline void addPointOnA(Manifold& manifold, const Vec3& onA, double gap, std::uint32_t id) {
    manifold.points[manifold.count++] = {onA - manifold.normal * (0.5 * gap), gap, id};
}

} // namespace ferretsim
