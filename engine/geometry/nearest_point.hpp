// The point of a solid that is nearest to a given one, which is that one itself if it is inside. Both are in
// the shape's own frame.
#pragma once

#include "geometry/shape.hpp"

namespace ferretsim {

Vec3 nearestPointOf(const Sphere& sphere, const Vec3& point);
Vec3 nearestPointOf(const Box& box, const Vec3& point);
Vec3 nearestPointOf(const Plane& plane, const Vec3& point);
Vec3 nearestPointOf(const Capsule& capsule, const Vec3& point);
Vec3 nearestPointOf(const Cylinder& cylinder, const Vec3& point);
Vec3 nearestPointOf(const Hull& hull, const Vec3& point);
Vec3 nearestPointOf(const Triangle& triangle, const Vec3& point);
Vec3 nearestPointOf(const Mesh& mesh, const Vec3& point);
Vec3 nearestPointOf(const Solid& solid, const Vec3& point);

/// From a point of the axis a whole ring may be nearest. This is then its point on the side of +x.
Vec3 nearestPointOf(const Lathe& lathe, const Vec3& point);

Vec3 nearestPointOfShape(const Shape& shape, const Vec3& point);

} // namespace ferretsim
