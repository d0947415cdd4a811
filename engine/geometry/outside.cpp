#include "geometry/outside.hpp"

#include "geometry/facets.hpp"
#include "geometry/solid.hpp"
#include "math/elementary.hpp"
#include "support/disjoint_sets.hpp"

#include <algorithm>
#include <map>
#include <numbers>

namespace ferretsim {
namespace {

/// Steradians, by Van Oosterom and Strackee's formula; positive from behind.
double solidAngleOfFacet(const Triangle& facet, const Vec3& eye) {
    const Vec3 a = facet.vertices[0] - eye;
    const Vec3 b = facet.vertices[1] - eye;
    const Vec3 c = facet.vertices[2] - eye;
    const Vec3 far{length(a), length(b), length(c)};
    return 2 * portable::atan2(dot(a, cross(b, c)),
                               far.x * far.y * far.z + dot(far, Vec3{dot(b, c), dot(a, c), dot(a, b)}));
}

/// Triangles that hang together. A cavity's has less than no volume.
struct MeshShell {
    std::vector<Index> triangles;
    Vec3 corner;
    double volume = 0;

    /// A closed surface fills the whole sky of a point inside, and on balance none of one outside.
    [[nodiscard]] bool surrounds(const TriangleMesh& mesh, const Vec3& point) const {
        double sky = 0;
        for (const Index triangle : triangles)
            sky += solidAngleOfFacet(mesh.triangle(triangle), point);
        return abs(sky) > 2 * std::numbers::pi;
    }
};

std::map<Index, MeshShell> meshShellsOf(const TriangleMesh& mesh) {
    DisjointSets sets;
    sets.reset(countOf(mesh.vertices));
    for (const auto& [a, b, c] : mesh.triangles) {
        sets.join(sets.rootOf(a), sets.rootOf(b));
        sets.join(sets.rootOf(a), sets.rootOf(c));
    }
    std::map<Index, MeshShell> shells;
    for (Index index = 0; index < countOf(mesh.triangles); ++index) {
        const Index root = sets.rootOf(mesh.triangles[index][0]);
        const Triangle facet = mesh.triangle(index);
        MeshShell& shell = shells[root];
        shell.triangles.push_back(index);
        shell.corner = mesh.vertices[root];
        shell.volume += dot(facet.vertices[0] - shell.corner, areaVectorOf(facet)) / 3;
    }
    return shells;
}

Shape filledIn(const Solid& solid) {
    const TriangleMesh& mesh = *solid->surface.data;
    const std::map<Index, MeshShell> shells = meshShellsOf(mesh);
    ClosedSurface outside{mesh.vertices, {}, 0};
    for (const auto& entry : shells) {
        const MeshShell& shell = entry.second;
        if (shell.volume <= 0 || std::ranges::any_of(shells, [&](const auto& other) {
                return other.second.volume < -shell.volume && other.second.surrounds(mesh, shell.corner);
            }))
            continue;
        outside.volume += shell.volume;
        for (const Index triangle : shell.triangles)
            outside.triangles.push_back(mesh.triangles[triangle]);
    }
    return outside.triangles.size() == mesh.triangles.size() ? solid
                                                             : makeSolid(std::move(outside)).value_or(solid);
}

/// The outside runs from its lowest point on the axis to its highest. Wherever the way back leaves the axis,
/// it goes round a cavity.
Shape filledIn(const Lathe& lathe) {
    const std::vector<ProfilePoint>& outline = lathe->outline;
    const std::size_t count = outline.size();
    std::size_t lowest = count;
    std::size_t highest = count;
    for (std::size_t i = 0; i < count; ++i) {
        if (outline[i].radius > 0)
            continue;
        lowest = lowest == count || outline[i].y < outline[lowest].y ? i : lowest;
        highest = highest == count || outline[i].y > outline[highest].y ? i : highest;
    }
    if (lowest == highest)
        return lathe;
    std::vector<ProfilePoint> outside{outline[lowest]};
    for (std::size_t i = lowest; i != highest;)
        outside.push_back(outline[i = (i + 1) % count]);
    return outside.size() == count ? lathe : makeLathe(std::move(outside)).value_or(lathe);
}

Shape filledIn(const OneOf<Sphere, Box, Plane, Capsule, Cylinder, Hull, Mesh, Triangle> auto& plain) {
    return plain;
}

} // namespace

Shape withoutCavities(const Shape& shape) {
    return std::visit([](const auto& kind) { return filledIn(kind); }, shape);
}

} // namespace ferretsim
