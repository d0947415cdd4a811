#include "geometry/facets.hpp"

#include "geometry/hull.hpp"
#include "geometry/mesh.hpp"
#include "math/elementary.hpp"

#include <numbers>

namespace ferretsim {

std::array<Triangle, 12> facetsOf(const Box& box) {
    const auto [x, y, z] = box.halfSize;
    const std::array<Vec3, 3> halves{Vec3{x, 0, 0}, Vec3{0, y, 0}, Vec3{0, 0, z}};
    std::array<Triangle, 12> facets;
    for (std::size_t face = 0; face < 6; ++face) {
        const double side = face < 3 ? 1 : -1;
        const Vec3 centre = halves[face % 3] * side;
        const Vec3 u = halves[(face + 1) % 3] * side;
        const Vec3& v = halves[(face + 2) % 3];
        facets[2 * face] = {{centre - u - v, centre + u - v, centre + u + v}};
        facets[2 * face + 1] = {{centre - u - v, centre + u + v, centre - u + v}};
    }
    return facets;
}

std::vector<Triangle> facetsOf(const Hull& hull) {
    std::vector<Triangle> facets;
    facets.reserve(hull->triangles.size());
    for (const auto& [a, b, c] : hull->triangles)
        facets.push_back({{hull->vertices[a], hull->vertices[b], hull->vertices[c]}});
    return facets;
}

std::vector<Triangle> facetsOf(const Mesh& mesh) {
    std::vector<Triangle> facets(mesh->triangles.size());
    for (Index index = 0; index < countOf(facets); ++index)
        facets[index] = mesh->triangle(index);
    return facets;
}

std::vector<Triangle> facetsOf(const Profile& profile, int sides) {
    std::vector<Triangle> facets;
    const auto at = [](const ProfilePoint& point, const Vec3& spoke) {
        return spoke * point.radius + Vec3{0, point.y, 0};
    };
    Vec3 spoke{1, 0, 0};
    for (int side = 1; side <= sides; ++side) {
        const double angle = 2 * std::numbers::pi * (side % sides) / sides;
        const Vec3 next{portable::cos(angle), 0, portable::sin(angle)};
        ProfilePoint from = profile.outline.back();
        for (const ProfilePoint& to : profile.outline) {
            if (to.radius > 0)
                facets.push_back({{at(from, spoke), at(to, spoke), at(to, next)}});
            if (from.radius > 0)
                facets.push_back({{at(from, spoke), at(to, next), at(from, next)}});
            from = to;
        }
        spoke = next;
    }
    return facets;
}

} // namespace ferretsim
