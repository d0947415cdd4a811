#include "files/gltf/surface.hpp"

#include "geometry/facets.hpp"
#include "geometry/hull.hpp"
#include "geometry/lathe.hpp"
#include "geometry/solid.hpp"
#include "math/elementary.hpp"
#include "model/soft_surface.hpp"

#include <fmt/format.h>

#include <numbers>

namespace ferretsim {
namespace {

constexpr Index drawnSides = 32;

DrawnSurface fromFacets(std::span<const Triangle> facets) {
    DrawnSurface surface;
    for (const Triangle& facet : facets) {
        for (const Vec3& vertex : facet.vertices) {
            surface.corners.push_back(countOf(surface.vertices));
            surface.vertices.push_back(vertex);
        }
    }
    return surface;
}

DrawnSurface fromIndexed(const auto& shape) {
    DrawnSurface surface{{shape->vertices.begin(), shape->vertices.end()}, {}};
    for (const auto& triangle : shape->triangles)
        surface.corners.insert(surface.corners.end(), triangle.begin(), triangle.end());
    return surface;
}

/// Each ring is a radius and a height, from the bottom up.
DrawnSurface revolved(std::span<const std::array<double, 2>> rings) {
    DrawnSurface surface;
    for (Index ring = 0; ring < countOf(rings); ++ring) {
        for (Index side = 0; side < drawnSides; ++side) {
            const double angle = 2 * std::numbers::pi * side / drawnSides;
            surface.vertices.push_back({rings[ring][0] * portable::sin(angle), rings[ring][1],
                                        rings[ring][0] * portable::cos(angle)});
            const Index here = ring * drawnSides + side;
            const Index next = ring * drawnSides + (side + 1) % drawnSides;
            if (ring > 0 && rings[ring - 1][0] > 0)
                surface.corners.insert(surface.corners.end(), {here - drawnSides, next - drawnSides, next});
            if (ring > 0 && rings[ring][0] > 0)
                surface.corners.insert(surface.corners.end(), {here - drawnSides, next, here});
        }
    }
    return surface;
}

DrawnSurface rounded(double radius, double halfLength) {
    constexpr int quarter = drawnSides / 4;
    std::vector<std::array<double, 2>> rings;
    for (const int end : {-1, 1}) {
        for (int step = end > 0 && halfLength == 0 ? 1 : 0; step <= quarter; ++step) {
            const int latitude = end < 0 ? step - quarter : step;
            const double angle = std::numbers::pi / 2 * latitude / quarter;
            rings.push_back({std::abs(latitude) == quarter ? 0 : radius * portable::cos(angle),
                             end * halfLength + radius * portable::sin(angle)});
        }
    }
    return revolved(rings);
}

struct Drawing {
    double planeReach;

    DrawnSurface operator()(const Sphere& sphere) const { return rounded(sphere.radius, 0); }
    DrawnSurface operator()(const Capsule& capsule) const {
        return rounded(capsule.radius, capsule.halfLength);
    }
    DrawnSurface operator()(const Box& box) const { return fromFacets(facetsOf(box)); }
    DrawnSurface operator()(const Triangle& triangle) const { return fromFacets({&triangle, 1}); }
    DrawnSurface operator()(const Hull& hull) const { return fromIndexed(hull); }
    DrawnSurface operator()(const Mesh& mesh) const { return fromIndexed(mesh); }
    DrawnSurface operator()(const Solid& solid) const { return (*this)(solid->surface); }
    DrawnSurface operator()(const Lathe& lathe) const { return (*this)(lathe->facets); }

    DrawnSurface operator()(const Cylinder& cylinder) const {
        const double end = cylinder.halfLength;
        return revolved(std::to_array<std::array<double, 2>>(
            {{0, -end}, {cylinder.radius, -end}, {cylinder.radius, end}, {0, end}}));
    }

    DrawnSurface operator()(const Plane& plane) const {
        const Vec3 u =
            normalized(cross(plane.normal, abs(plane.normal.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0})) *
            planeReach;
        const Vec3 v = cross(plane.normal, u);
        const Vec3 origin = plane.normal * plane.offset;
        return {{origin - u - v, origin + u - v, origin + u + v, origin - u + v}, {0, 1, 2, 0, 2, 3}};
    }
};

std::string identityText(const Vec3& v) {
    return fmt::format("{} {} {} ", v.x, v.y, v.z);
}

} // namespace

DrawnSurface drawnSurfaceOf(const Shape& shape, double planeReach) {
    return std::visit(Drawing{planeReach}, shape);
}

DrawnSurface drawnSurfaceOf(const SoftMesh& mesh) {
    DrawnSurface surface{mesh.places, {}};
    for (const SoftFacet& facet : surfaceOf(mesh.grid).facets) {
        const auto [a, b, c, d] = facet.corners;
        if (mesh.grid.kind == SoftKind::Rope)
            surface.corners.insert(surface.corners.end(), {std::min(a, c), std::max({a, b, c, d})});
        else
            surface.corners.insert(surface.corners.end(), {a, b, c, a, c, d});
    }
    return surface;
}

std::string identityOfShape(const Shape& shape) {
    const auto dimensions = [](const auto& each) -> std::string {
        if constexpr (requires { each.data; })
            return fmt::format("{}", fmt::ptr(each.data.get()));
        else if constexpr (requires { each.halfLength; })
            return identityText({each.radius, each.halfLength, 0});
        else if constexpr (requires { each.radius; })
            return identityText({each.radius, 0, 0});
        else if constexpr (requires { each.halfSize; })
            return identityText(each.halfSize);
        else if constexpr (requires { each.normal; })
            return identityText(each.normal) + identityText({each.offset, 0, 0});
        else
            return identityText(each.vertices[0]) + identityText(each.vertices[1]) +
                   identityText(each.vertices[2]);
    };
    return fmt::format("{}: {}", shape.index(), std::visit(dimensions, shape));
}

} // namespace ferretsim
