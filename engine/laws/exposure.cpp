// Cuts each shape into the spheres, capsules and triangles that the air pushes on.
#include "laws/exposure.hpp"

#include "geometry/hull.hpp"
#include "geometry/lathe.hpp"
#include "geometry/solid.hpp"
#include "laws/zone.hpp"

namespace ferretsim {
namespace {

/// The cosines of 0 to 8 thirty-seconds of a turn.
constexpr std::array<double, 9> prismCosines{1,
                                             0.9807852804032304,
                                             0.9238795325112867,
                                             0.8314696123025452,
                                             0.7071067811865476,
                                             0.5555702330196022,
                                             0.3826834323650898,
                                             0.19509032201612828,
                                             0};

constexpr std::size_t prismSides = 32;

/// The corners of the prism that stands for a cylinder, in the plane of its cap, on the unit circle.
constexpr std::array<Vec3, prismSides> prismCorners = [] {
    std::array<Vec3, prismSides> corners;
    for (std::size_t i = 0; i < prismSides; ++i)
        corners[i] = i < 8 ? Vec3{prismCosines[i], 0, prismCosines[8 - i]}
                           : Vec3{-corners[i - 8].z, 0, corners[i - 8].x};
    return corners;
}();

/// One wind on one shape. It calls `take(wind, point, flow, push)` for each push, in world axes about the
/// body's centre of mass.
template <class Take>
struct WindOnShape {
    const WindSettings& wind;
    Vec3 velocity;
    Vec3 spin;
    Vec3 origin; ///< of the shape
    Mat3 axes;
    const Take& take;

    [[nodiscard]] Vec3 airAt(const Vec3& point) const {
        return wind.velocity - (velocity + cross(spin, point)) * wind.drag;
    }

    /// A convex face as a fan about the mean of its corners, all in the shape's frame.
    template <class CornerAt>
    void face(const Vec3& ownNormal, std::size_t count, const CornerAt& cornerAt) const {
        Vec3 centre;
        for (std::size_t i = 0; i < count; ++i)
            centre += cornerAt(i);
        centre = centre / static_cast<double>(count);
        const Vec3 normal = axes * ownNormal;
        Vec3 from = cornerAt(count - 1) - centre;
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3 to = cornerAt(i) - centre;
            const Vec3 centroid = origin + axes * (centre + (from + to) * (1.0 / 3));
            const Vec3 air = airAt(centroid);
            if (dot(normal, air) < 0) {
                const Airflow flow = airflowOf(air, wind.maxSpeed);
                const double area = abs(dot(cross(from, to), ownNormal)) / 2;
                take(wind, centroid, flow, pushOnTriangle(flow, wind.lift, normal, area));
            }
            from = to;
        }
    }

    void rectangle(const Vec3& normal, const Vec3& centre, const Vec3& a, const Vec3& b) const {
        const std::array corners{centre + a + b, centre - a + b, centre - a - b, centre + a - b};
        face(normal, corners.size(), [&](std::size_t i) { return corners[i]; });
    }

    void operator()(const Sphere& sphere) const {
        const Airflow flow = airflowOf(airAt(origin), wind.maxSpeed);
        take(wind, origin, flow, pushOnSphere(flow, sphere.radius));
    }

    void operator()(const Capsule& capsule) const {
        const Airflow flow = airflowOf(airAt(origin), wind.maxSpeed);
        take(wind, origin, flow,
             pushOnCapsule(flow, wind.lift, axes.y, capsule.radius, 2 * capsule.halfLength));
    }

    void operator()(const Box& box) const {
        const Mat3 unit{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        const auto half = [&](int axis) { return unit[axis % 3] * box.halfSize[axis % 3]; };
        for (int axis = 0; axis < 3; ++axis) {
            rectangle(unit[axis], half(axis), half(axis + 1), half(axis + 2));
            rectangle(-unit[axis], -half(axis), half(axis + 1), half(axis + 2));
        }
    }

    void operator()(const Cylinder& cylinder) const {
        const Vec3 top{0, cylinder.halfLength, 0};
        const auto rim = [&](std::size_t i) { return prismCorners[i % prismSides] * cylinder.radius; };
        face({0, 1, 0}, prismSides, [&](std::size_t i) { return rim(i) + top; });
        face({0, -1, 0}, prismSides, [&](std::size_t i) { return rim(i) - top; });
        for (std::size_t i = 0; i < prismSides; ++i) {
            const Vec3 middle = (rim(i) + rim(i + 1)) * 0.5;
            rectangle(normalized(middle), middle, rim(i) - middle, top);
        }
    }

    void operator()(const Hull& hull) const {
        for (const Polyhedron::Face& polygon : hull->faces) {
            const std::span<const Index> corners = hull->cornersOf(polygon);
            face(polygon.normal, corners.size(), [&](std::size_t i) { return hull->vertices[corners[i]]; });
        }
    }

    /// No face shelters another.
    void operator()(const Mesh& closed) const {
        for (Index index = 0; index < countOf(closed->triangles); ++index) {
            const std::array<Vec3, 3> corners = closed->triangle(index).vertices;
            face(normalized(cross(corners[1] - corners[0], corners[2] - corners[0])), corners.size(),
                 [&](std::size_t i) { return corners[i]; });
        }
    }

    void operator()(const Solid& solid) const { (*this)(solid->surface); }
    void operator()(const Lathe& lathe) const { (*this)(lathe->facets); }

    // These are never dynamic.
    void operator()(const Plane& /*plane*/) const {}
    void operator()(const Triangle& /*triangle*/) const {}
};

/// In the shape's own frame.
Vec3 middleOf(const Shape& shape) {
    if (hasPieces(shape)) {
        const Bounds bounds = boundsOf(shape, {});
        return (bounds.low + bounds.high) * 0.5;
    }
    const Hull* hull = std::get_if<Hull>(&shape);
    return hull != nullptr ? hull->data->middle : Vec3{};
}

template <class Take>
void forEachPush(const Exposure& exposure, const Vec3& velocity, const Vec3& spin, const Take& take) {
    const Model& model = *exposure.model;
    const Body& body = model.bodies[exposure.body];
    for (Index part = body.firstCollider; part < body.firstCollider + body.colliderCount; ++part) {
        const Collider& collider = model.colliders[part];
        const Vec3 origin = rotate(exposure.pose.rotation, collider.pose.position);
        const Mat3 axes = axesOf(exposure.pose.rotation * collider.pose.rotation);
        const Vec3 centre = exposure.pose.position + origin + axes * middleOf(collider.shape);
        for (const WindSettings& wind : exposure.settings->winds) {
            const Zone* zone = model.zoneOf(wind);
            if (exposure.counts(wind) && model.windSelects(wind, collider) &&
                (zone == nullptr || zoneHolds(*zone, centre)))
                std::visit(WindOnShape<Take>{wind, velocity, spin, origin, axes, take}, collider.shape);
        }
    }
}

} // namespace

AirLoad Exposure::loadAt(const Vec3& velocity, const Vec3& spin, bool withResistance) const {
    AirLoad load(withResistance);
    forEachPush(*this, velocity, spin,
                [&](const WindSettings& wind, const Vec3& point, const Airflow& flow, const AirPush& push) {
                    load.add(point, wind.drag, flow, push);
                });
    return load;
}

bool Exposure::isCappedByDefaultAt(const Vec3& velocity, const Vec3& spin) const {
    bool capped = false;
    forEachPush(*this, velocity, spin,
                [&](const WindSettings& wind, const Vec3& /*point*/, const Airflow& flow,
                    const AirPush& /*push*/) { capped = capped || (flow.capped && wind.maxSpeedIsDefault); });
    return capped;
}

} // namespace ferretsim
