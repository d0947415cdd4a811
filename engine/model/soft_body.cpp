#include "model/soft_body.hpp"

#include "model/model.hpp"

#include <numbers>
#include <numeric>

namespace ferretsim {

double volumeOf(const SoftGrid& grid) {
    if (grid.kind == SoftKind::Rope)
        return std::numbers::pi * grid.radius * grid.radius * grid.size.x;
    return grid.size.x * grid.size.z * (grid.kind == SoftKind::Cloth ? 2 * grid.radius : grid.size.y);
}

SoftMesh meshOf(const SoftGrid& grid) {
    const auto [nx, ny, nz] = grid.counts;
    const auto gapOf = [](double size, Index count) { return count > 1 ? size / (count - 1) : 0; };
    const auto offsetOf = [](Index i, Index count) { return i - 0.5 * (count - 1); };
    // A particle at an end stands for half a cell.
    const auto shareOf = [](Index i, Index count) {
        return count == 1 ? 1 : (i == 0 || i == count - 1 ? 0.5 : 1) / (count - 1);
    };
    const Vec3 gap{gapOf(grid.size.x, nx), gapOf(grid.size.y, ny), gapOf(grid.size.z, nz)};
    SoftMesh mesh{grid, gap, {}, {}};
    for (Index z = 0; z < nz; ++z) {
        for (Index y = 0; y < ny; ++y) {
            for (Index x = 0; x < nx; ++x) {
                mesh.places.push_back(
                    {offsetOf(x, nx) * gap.x, offsetOf(y, ny) * gap.y, offsetOf(z, nz) * gap.z});
                mesh.masses.push_back(grid.mass * shareOf(x, nx) * shareOf(y, ny) * shareOf(z, nz));
            }
        }
    }
    return mesh;
}

double shortestSpacingOf(const SoftMesh& mesh) {
    double shortest = infinity;
    for (int axis = 0; axis < 3; ++axis)
        if (mesh.grid.counts[axis] > 1)
            shortest = min(shortest, mesh.spacing[axis]);
    return shortest;
}

double boundingRadiusOf(const SoftMesh& mesh) {
    return length(mesh.grid.size) / 2 + mesh.grid.radius;
}

Vec3 centreOf(const SoftMesh& mesh, std::span<const Index> particles) {
    Vec3 moment;
    double mass = 0;
    for (const Index particle : particles) {
        moment += mesh.places[particle] * mesh.masses[particle];
        mass += mesh.masses[particle];
    }
    return moment * (1 / mass);
}

Vec3 restingInertiaOf(const SoftMesh& mesh) {
    Vec3 spread;
    for (std::size_t i = 0; i < mesh.places.size(); ++i)
        spread += scaled(mesh.places[i], mesh.places[i]) * mesh.masses[i];
    return {spread.y + spread.z, spread.x + spread.z, spread.x + spread.y};
}

Body standInFor(const SoftMesh& mesh, std::span<const Index> particles) {
    std::vector<Index> all(particles.empty() ? mesh.places.size() : 0);
    std::iota(all.begin(), all.end(), Index{0});
    if (particles.empty())
        particles = all;
    const Vec3 centre = centreOf(mesh, particles);
    Body body;
    double moment = 0;
    for (const Index particle : particles) {
        const double reach = length(mesh.places[particle] - centre);
        body.mass += mesh.masses[particle];
        moment += mesh.masses[particle] * (reach * reach * 2 / 3 + 0.4 * mesh.grid.radius * mesh.grid.radius);
        body.turningRadius = max(body.turningRadius, reach + mesh.grid.radius);
    }
    // The mean about all axes. The solver takes the true inertia from the particles as they move.
    const Vec3 ones{1, 1, 1};
    body.inertia = ones * moment;
    body.response = {ones * (1 / body.mass), ones * (1 / moment), ones};
    return body;
}

} // namespace ferretsim
