#include "gauges/sound/soft_obstacles.hpp"

#include "dynamics/soft/faces.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// From and to, in metres along a ray.
using Stretch = std::pair<double, double>;

SoftObstacle capsuleBetween(const Vec3& a, const Vec3& b, double radius) {
    // Either way round is the same capsule, and the one that points up needs at most a quarter turn.
    const Vec3 link = b.y < a.y ? a - b : b - a;
    const double span = length(link);
    const Quat turn = span > 0 ? normalized(Quat{link.z, 0, -link.x, span + link.y}) : Quat{};
    return {Capsule{radius, span / 2}, {(a + b) / 2, turn}};
}

std::vector<Stretch> stretchesInRope(std::span<const SoundObstacle* const> links, const Ray& ray) {
    std::vector<Stretch> stretches;
    for (const SoundObstacle* link : links)
        if (const std::optional<Chord> chord = chordOf(link->shape, link->pose, ray))
            stretches.emplace_back(chord->enter, chord->leave);
    return stretches;
}

/// A slanting ray has farther to go through the sheet, though never farther than the sheet is wide.
std::vector<Stretch> stretchesInCloth(const SoftGrid& grid, std::span<const SoundObstacle* const> triangles,
                                      const Ray& ray) {
    std::vector<Stretch> stretches;
    for (const SoundObstacle* triangle : triangles) {
        if (const std::optional<RayHit> hit = castRay(triangle->shape, {}, ray)) {
            const double half =
                min(grid.radius / abs(dot(hit->normal, ray.direction)), length(grid.size) / 2);
            stretches.emplace_back(hit->distance - half, hit->distance + half);
        }
    }
    return stretches;
}

/// Each way out ends a stretch from the crossing before it. A crossing on an edge is found twice, which adds
/// nothing.
std::vector<Stretch> stretchesInBox(std::span<const SoundObstacle* const> triangles, const Ray& ray) {
    std::vector<std::pair<double, bool>> crossings; // how far, and whether it is a way out
    for (const SoundObstacle* triangle : triangles)
        if (const std::optional<RayHit> hit = castRay(triangle->shape, {}, ray))
            crossings.emplace_back(hit->distance, !entersThrough(std::get<Triangle>(triangle->shape), ray));
    std::ranges::sort(crossings);
    std::vector<Stretch> stretches;
    double previous = 0;
    for (const auto& [distance, leaves] : crossings) {
        if (leaves)
            stretches.emplace_back(previous, distance);
        previous = distance;
    }
    return stretches;
}

} // namespace

std::vector<SoftObstacle> piecesOf(const SoftMesh& mesh, std::span<const Particle> particles) {
    std::vector<SoftObstacle> pieces;
    if (mesh.grid.kind == SoftKind::Rope)
        for (std::size_t i = 1; i < particles.size(); ++i)
            pieces.push_back(
                capsuleBetween(particles[i - 1].position, particles[i].position, mesh.grid.radius));
    forEachFace(mesh.grid, [&](const std::array<Index, 4>& corners) {
        const auto at = [&](std::size_t corner) { return particles[corners[corner]].position; };
        pieces.push_back({Triangle{{at(0), at(1), at(2)}}, {}});
        pieces.push_back({Triangle{{at(0), at(2), at(3)}}, {}});
    });
    return pieces;
}

bool entersThrough(const Triangle& triangle, const Ray& ray) {
    const auto& [a, b, c] = triangle.vertices;
    return dot(cross(b - a, c - a), ray.direction) < 0;
}

double lengthInsideSoft(const SoftMesh& mesh, std::span<const SoundObstacle* const> pieces, const Ray& ray,
                        double reach) {
    std::vector<Stretch> stretches = mesh.grid.kind == SoftKind::Rope ? stretchesInRope(pieces, ray)
                                     : mesh.grid.kind == SoftKind::Cloth
                                         ? stretchesInCloth(mesh.grid, pieces, ray)
                                         : stretchesInBox(pieces, ray);
    // Neighbouring pieces overlap, and what they share counts once.
    std::ranges::sort(stretches);
    double total = 0;
    double covered = 0;
    for (const auto& [from, to] : stretches) {
        total += Chord{max(from, covered), to}.lengthWithin(reach);
        covered = max(covered, to);
    }
    return total;
}

} // namespace ferretsim
