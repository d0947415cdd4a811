// Where straight lines meet shapes.
#pragma once

#include "geometry/shape.hpp"
#include "math/rotation.hpp"

#include <optional>

namespace ferretsim {

struct Ray {
    Vec3 origin;
    Vec3 direction; ///< unit

    [[nodiscard]] constexpr Vec3 at(double distance) const { return origin + direction * distance; }
};

/// A direction that no edge of a model is likely to line up with.
inline constexpr Vec3 askew{0.5413276409138512, 0.6731843216502764, 0.5037730185975642};

/// The stretch of a ray's whole line that is in a solid, in metres from its origin. In a plane it is endless.
struct Chord {
    double enter = -infinity;
    double leave = infinity;
    Vec3 normal{}; ///< unit and outward, where it enters

    /// How much of it lies between the origin and `reach`.
    [[nodiscard]] constexpr double lengthWithin(double reach) const {
        return max(min(leave, reach) - max(enter, 0), 0);
    }
};

struct RayHit {
    double distance = 0; ///< m
    Vec3 normal;         ///< unit, on the side that the ray comes from
};

/// Nothing if the line misses the shape or only grazes it, and for any shape but a convex solid.
std::optional<Chord> chordOf(const Shape& shape, const Pose& pose, const Ray& ray);

/// How many metres of the ray, up to `reach`, are inside a solid.
double lengthInside(const Shape& shape, const Pose& pose, const Ray& ray, double reach);

/// Where the ray first enters a solid or crosses a triangle, if that is within `reach`. A ray that starts
/// inside a solid leaves it without a hit. None slips between triangles that share an edge.
std::optional<RayHit> castRay(const Shape& shape, const Pose& pose, const Ray& ray, double reach = infinity);

} // namespace ferretsim
