#include "geometry/nearest_point.hpp"

#include "geometry/containment.hpp"
#include "geometry/facets.hpp"
#include "geometry/solid.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// The nearest to `point` of those that it is offered, and of several such the first.
struct NearestOffered {
    Vec3 point;
    Vec3 best{};
    double squared = infinity;

    void offer(const Vec3& candidate) {
        if (const double own = lengthSquared(candidate - point); own < squared) {
            best = candidate;
            squared = own;
        }
    }

    void offerSegment(const Vec3& from, const Vec3& to) {
        const Vec3 span = to - from;
        offer(from +
              span * std::clamp(dot(point - from, span) * inverseOrZero(lengthSquared(span)), 0.0, 1.0));
    }
};

Vec3 nearestPointOnFacets(const std::vector<Triangle>& facets, const Vec3& point) {
    NearestOffered nearest{point};
    for (const Triangle& facet : facets)
        nearest.offer(nearestPointOf(facet, point));
    return nearest.best;
}

} // namespace

Vec3 nearestPointOf(const Sphere& sphere, const Vec3& point) {
    const double distance = length(point);
    return distance > sphere.radius ? point * (sphere.radius / distance) : point;
}

Vec3 nearestPointOf(const Box& box, const Vec3& point) {
    return max(min(point, box.halfSize), -box.halfSize);
}

Vec3 nearestPointOf(const Plane& plane, const Vec3& point) {
    return point - plane.normal * max(dot(plane.normal, point) - plane.offset, 0);
}

Vec3 nearestPointOf(const Capsule& capsule, const Vec3& point) {
    const Vec3 core{0, std::clamp(point.y, -capsule.halfLength, capsule.halfLength), 0};
    return length(point - core) > capsule.radius ? core + nearestPointOf(Sphere{capsule.radius}, point - core)
                                                 : point;
}

Vec3 nearestPointOf(const Cylinder& cylinder, const Vec3& point) {
    return nearestPointOf(Sphere{cylinder.radius}, {point.x, 0, point.z}) +
           Vec3{0, std::clamp(point.y, -cylinder.halfLength, cylinder.halfLength), 0};
}

Vec3 nearestPointOf(const Hull& hull, const Vec3& point) {
    return holdsPoint(hull, point, 0) ? point : nearestPointOnFacets(facetsOf(hull), point);
}

Vec3 nearestPointOf(const Triangle& triangle, const Vec3& point) {
    const Vec3 normal = areaVectorOf(triangle);
    NearestOffered nearest{point};
    bool isOverFace = true;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& from = triangle.vertices[i];
        const Vec3& to = triangle.vertices[(i + 1) % 3];
        isOverFace = isOverFace && dot(cross(to - from, point - from), normal) > 0;
        nearest.offerSegment(from, to);
    }
    return isOverFace ? point - normal * (dot(point - triangle.vertices[0], normal) / lengthSquared(normal))
                      : nearest.best;
}

Vec3 nearestPointOf(const Mesh& mesh, const Vec3& point) {
    return nearestPointOnFacets(facetsOf(mesh), point);
}

Vec3 nearestPointOf(const Solid& solid, const Vec3& point) {
    return solid->holds(point) ? point : nearestPointOf(solid->surface, point);
}

Vec3 nearestPointOf(const Lathe& lathe, const Vec3& point) {
    NearestOffered nearest{inProfile(point)};
    if (lathe->holds(nearest.point))
        return point;
    for (const Band& band : lathe->bands)
        nearest.offer(band.nearestTo(nearest.point));
    return onMeridian(nearest.best, meridianOf(point));
}

Vec3 nearestPointOfShape(const Shape& shape, const Vec3& point) {
    return std::visit([&](const auto& solid) { return nearestPointOf(solid, point); }, shape);
}

} // namespace ferretsim
