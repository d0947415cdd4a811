// Slow, plain geometry for every kind of shape, which shares nothing with the searches that it checks.
#pragma once

#include "geometry/hull.hpp"
#include "manifold_reference.hpp"
#include "support/draws.hpp"

namespace ferretsim::reference {

enum class Kind : std::uint8_t { Sphere, Capsule, Box, Hull, Cylinder, Triangle, Plane };

inline Hull drawHull(Draws& draws, int count) {
    const Vec3 size = draws.vector(0.3, 1);
    const Vec3 offset = draws.vector(-0.2, 0.2);
    std::vector<Vec3> points(count);
    for (Vec3& point : points)
        point = offset + scaled(normalized(draws.vector(-1, 1)), size);
    return makeHull(points).value_or(Hull{});
}

inline Hull hullOf(const Box& box) {
    return makeHull(cornersOf({box, {}})).value_or(Hull{});
}

inline Shape drawShape(Draws& draws, Kind kind) {
    const Vec3 size = draws.vector(0.1, 1);
    switch (kind) {
    case Kind::Sphere:
        return Sphere{size.x};
    case Kind::Capsule:
        return Capsule{size.x / 2, size.y};
    case Kind::Box:
        return Box{size};
    case Kind::Hull:
        return drawHull(draws, static_cast<int>(draws.between(5, 12)));
    case Kind::Cylinder:
        return Cylinder{size.x, size.y};
    case Kind::Triangle:
        return Triangle{{draws.vector(-1, 1), draws.vector(-1, 1), draws.vector(-1, 1)}};
    default:
        return Plane{normalized(draws.vector(-1, 1)), size.x - 0.5};
    }
}

/// A solid as the convex hull of some points, or of discs about them, grown by a radius.
struct Skeleton {
    std::vector<Vec3> points;
    std::vector<Vec3> normals;              ///< of its flat faces
    std::vector<std::array<Vec3, 2>> edges; ///< a point and the way to the other end
    double rounding = 0;
    double discRadius = 0;
    Vec3 axis; ///< of the discs

    [[nodiscard]] double extent(const Vec3& direction) const {
        double farthest = -infinity;
        for (const Vec3& point : points)
            farthest = max(farthest, dot(point, direction));
        return farthest + rounding + discRadius * length(cross(direction, axis));
    }
};

inline Skeleton skeletonOf(const Solid& solid) {
    Skeleton s;
    s.axis = rotate(solid.pose.rotation, {0, 1, 0});
    const auto addPolygon = [&](const std::vector<Vec3>& corners) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            s.points.push_back(solid.pose * corners[i]);
            s.edges.push_back({s.points.back(),
                               rotate(solid.pose.rotation, corners[(i + 1) % corners.size()] - corners[i])});
        }
        if (corners.size() > 2)
            s.normals.push_back(cross(s.edges.back()[1], s.edges[s.edges.size() - 2][1]));
    };
    if (const auto* sphere = std::get_if<Sphere>(&solid.shape)) {
        addPolygon({{}});
        s.rounding = sphere->radius;
    } else if (const auto* capsule = std::get_if<Capsule>(&solid.shape)) {
        addPolygon({{0, -capsule->halfLength, 0}, {0, capsule->halfLength, 0}});
        s.rounding = capsule->radius;
    } else if (const auto* cylinder = std::get_if<Cylinder>(&solid.shape)) {
        addPolygon({{0, -cylinder->halfLength, 0}, {0, cylinder->halfLength, 0}});
        s.normals.push_back(s.axis);
        s.discRadius = cylinder->radius;
    } else if (const auto* triangle = std::get_if<Triangle>(&solid.shape)) {
        addPolygon({triangle->vertices.begin(), triangle->vertices.end()});
    } else {
        const auto* box = std::get_if<Box>(&solid.shape);
        const Hull hull = box != nullptr ? hullOf(*box) : std::get<Hull>(solid.shape);
        for (const Polyhedron::Face& face : hull->faces) {
            std::vector<Vec3> corners;
            for (const Index corner : hull->cornersOf(face))
                corners.push_back(hull->vertices[corner]);
            addPolygon(corners);
        }
    }
    return s;
}

inline double gapAlong(const Skeleton& a, const Skeleton& b, const Vec3& normal) {
    return -a.extent(-normal) - b.extent(normal);
}

struct Axis {
    Vec3 normal;
    double gap = -infinity;
};

/// The axis of widest gap, from every pair of features: exact but for a cylinder's rim. For that it also
/// tries random turns of the best axis, and so finds at least a lower bound.
inline Axis widestAxis(const Skeleton& a, const Skeleton& b) {
    Axis best;
    const auto consider = [&](const Vec3& direction) {
        if (length(direction) < 1e-9)
            return;
        for (const Vec3& normal : {normalized(direction), -normalized(direction)})
            if (const double gap = gapAlong(a, b, normal); gap > best.gap)
                best = {normal, gap};
    };
    for (const Skeleton* solid : {&a, &b})
        for (const Vec3& normal : solid->normals)
            consider(normal);
    for (const auto& [p, u] : a.edges)
        for (const auto& [q, v] : b.edges)
            consider(cross(u, v));
    if (best.gap < -(a.rounding + b.rounding) - 1e-9 && best.gap > -infinity &&
        a.discRadius + b.discRadius == 0 && a.normals.size() > 1 && b.normals.size() > 1)
        return best; // solid polyhedra that overlap need no more
    for (const auto& [p, u] : a.edges)
        for (const auto& [q, v] : b.edges)
            for (const Vec3& direction : {p - q, cross(u, cross(u, p - q)), cross(v, cross(v, p - q))})
                consider(direction);
    Draws draws(0);
    for (int i = 0; i < 2000 && a.discRadius + b.discRadius > 0; ++i)
        consider(best.normal + draws.vector(-1, 1) * std::ldexp(2.0, -i / 100));
    return best;
}

} // namespace ferretsim::reference
