#pragma once

#include "geometry/shape.hpp"
#include "math/rotation.hpp"

#include <span>

namespace ferretsim {

/// A box along the axes.
struct Bounds {
    Vec3 low, high;
};

/// Overlaps nothing, and adds nothing when it is merged.
inline constexpr Bounds nowhere{{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}};

constexpr bool overlap(const Bounds& a, const Bounds& b) {
    return smallest(min(a.high - b.low, b.high - a.low)) >= 0;
}

constexpr bool contains(const Bounds& outer, const Bounds& inner) {
    return smallest(min(inner.low - outer.low, outer.high - inner.high)) >= 0;
}

constexpr Bounds merged(const Bounds& a, const Bounds& b) {
    return {min(a.low, b.low), max(a.high, b.high)};
}

constexpr Bounds grown(const Bounds& bounds, double margin) {
    return {bounds.low - Vec3{margin, margin, margin}, bounds.high + Vec3{margin, margin, margin}};
}

/// All that `bounds` covers while it moves by `travel`.
constexpr Bounds swept(const Bounds& bounds, const Vec3& travel) {
    return merged(bounds, {bounds.low + travel, bounds.high + travel});
}

/// Of points in the frame `pose`.
Bounds boundsOfPoints(std::span<const Vec3> points, const Pose& pose = {});

/// The tightest bounds, but for a turned mesh. A plane is bounded only if it looks along an axis, and only
/// on that side.
Bounds boundsOf(const Shape& shape, const Pose& pose);

/// The radius of the largest ball that fits inside: the scale of the shape's tolerances. Infinite for a
/// plane, a mesh or a triangle, which leave the scale to the shape that they meet. For a concave shape, see
/// mostHalfWalls.
double innerRadius(const Shape& shape);

/// How far the surface can advance for each radian that the shape, standing at `pose`, turns about the
/// origin. Zero for a ball on the origin, infinite for a plane.
double turningRadius(const Shape& shape, const Pose& pose);

} // namespace ferretsim
