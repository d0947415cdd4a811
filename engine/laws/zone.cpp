#include "laws/zone.hpp"

#include "geometry/hull.hpp"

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

/// Triangles have no inside.
bool holds(const OneOf<Mesh, Triangle> auto& /*sheet*/, const Vec3& /*point*/, double /*allowance*/) {
    return false;
}

} // namespace

bool zoneHolds(const Zone& zone, const Vec3& point, double allowance) {
    if (!overlap(zone.bounds, grown({point, point}, allowance)))
        return false;
    const Vec3 local = unrotate(zone.pose.rotation, point - zone.pose.position);
    return std::visit([&](const auto& shape) { return holds(shape, local, allowance); }, zone.shape);
}

} // namespace ferretsim
