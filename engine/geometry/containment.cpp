#include "geometry/containment.hpp"

#include "geometry/hull.hpp"
#include "geometry/lathe.hpp"
#include "geometry/solid.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

bool holds(const Sphere& sphere, const Vec3& point, double allowance) {
    return lengthSquared(point) <= square(sphere.radius + allowance);
}

bool holds(const Box& box, const Vec3& point, double allowance) {
    return largest(abs(point) - box.halfSize) <= allowance;
}

bool holds(const Plane& plane, const Vec3& point, double allowance) {
    return dot(plane.normal, point) - plane.offset <= allowance;
}

bool holds(const Capsule& capsule, const Vec3& point, double allowance) {
    return holds(Sphere{capsule.radius}, {point.x, max(abs(point.y) - capsule.halfLength, 0), point.z},
                 allowance);
}

bool holds(const Cylinder& cylinder, const Vec3& point, double allowance) {
    return abs(point.y) <= cylinder.halfLength + allowance &&
           holds(Sphere{cylinder.radius}, {point.x, 0, point.z}, allowance);
}

bool holds(const Hull& hull, const Vec3& point, double allowance) {
    return std::all_of(hull->faces.begin(), hull->faces.end(), [&](const Polyhedron::Face& face) {
        return holds(Plane{face.normal, face.offset}, point, allowance);
    });
}

bool holds(const Solid& solid, const Vec3& point, double allowance) {
    return solid->holds(point) || (allowance > 0 && solid->isOnSurface(point, {}, {allowance}));
}

bool holds(const Lathe& lathe, const Vec3& point, double allowance) {
    return lathe->holds(inProfile(point)) ||
           (allowance > 0 && lathe->spotAt(inProfile(point), {}, {allowance}, 0));
}

/// Triangles have no inside.
bool holds(const OneOf<Mesh, Triangle> auto& /*sheet*/, const Vec3& /*point*/, double /*allowance*/) {
    return false;
}

} // namespace

bool holdsPoint(const Shape& shape, const Vec3& point, double allowance) {
    return std::visit([&](const auto& kind) { return holds(kind, point, allowance); }, shape);
}

} // namespace ferretsim
