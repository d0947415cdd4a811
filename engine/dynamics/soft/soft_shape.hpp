// The space that a soft body takes up.
#pragma once

#include "geometry/shape.hpp"
#include "model/soft_body.hpp"

namespace ferretsim {

/// m. A box's size is that of its surface, so its particles stand off only enough to tell inside from
/// outside.
inline double skinOf(const SoftGrid& grid) {
    return grid.kind == SoftKind::Box ? grid.radius / 10 : grid.radius;
}

/// Of a capsule from `start` to `start + span`, which is not zero.
Pose poseOfSegment(const Vec3& start, const Vec3& span);

/// Whether a triangle with these two edges is wide enough to collide.
inline bool spanATriangle(const Vec3& u, const Vec3& v) {
    return lengthSquared(cross(u, v)) > 1e-12 * lengthSquared(u) * lengthSquared(v);
}

/// m; at most the distance from a convex shape to the soft body whose particles are at `places`, with its
/// segments or faces. It is negative if they overlap.
double softSeparation(const SoftGrid& grid, std::span<const Vec3> places, const Shape& shape,
                      const Pose& pose);

} // namespace ferretsim
