#include "geometry/mesh.hpp"

#include <utility>

namespace ferretsim {
namespace {

/// Whether the triangle is wide enough for its normal to be more than rounding.
bool hasArea(const Vec3& a, const Vec3& b, const Vec3& c) {
    constexpr double leastWidth = 1e-12; // as a share of the length
    return length(cross(b - a, c - a)) > leastWidth * max(lengthSquared(b - a), lengthSquared(c - a));
}

} // namespace

Mesh makeMesh(std::vector<Vec3> vertices, std::vector<std::array<Index, 3>> triangles) {
    std::erase_if(triangles, [&](const std::array<Index, 3>& corners) {
        return !hasArea(vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]);
    });
    TriangleMesh mesh;
    mesh.vertices = std::move(vertices);
    mesh.triangles = std::move(triangles);
    std::vector<Bounds> items(mesh.triangles.size());
    for (Index index = 0; index < countOf(items); ++index) {
        items[index] = boundsOfPoints(mesh.triangle(index).vertices);
        mesh.bounds = index == 0 ? items[0] : merged(mesh.bounds, items[index]);
    }
    mesh.tree.build(items);
    return {std::make_shared<const TriangleMesh>(std::move(mesh))};
}

} // namespace ferretsim
