#include "model/compile_soft.hpp"

#include "level/spec/soft_bodies.hpp"
#include "support/text.hpp"
#include "tables/path.hpp"

#include <fmt/format.h>

namespace ferretsim {
namespace {

/// In the order of SoftType.
constexpr std::array softKinds{SoftKind::Rope, SoftKind::Cloth, SoftKind::Box};

SoftGrid gridOf(const SoftBodySpec& entry, double density) {
    SoftGrid grid{.kind = softKinds[static_cast<std::size_t>(entry.type.value_or(SoftType::Rope))],
                  .size = extentOf(entry),
                  .counts = particleCountsOf(entry),
                  .radius = entry.radius,
                  .youngModulus = youngModulusOf(entry),
                  .poissonRatio = entry.poissonRatio,
                  .bendStiffness = entry.bendStiffness};
    grid.mass = entry.mass.value_or(density * volumeOf(grid));
    return grid;
}

/// Whether the lightest particle, the smallest cell and the whole all have ordinary numbers and inverses.
bool canComputeWith(const SoftMesh& mesh) {
    const auto isOrdinary = [](double value) { return std::isnormal(value) && std::isnormal(1 / value); };
    const double lightest = mesh.masses.front();
    for (int axis = 0; axis < 3; ++axis)
        if (mesh.grid.counts[axis] > 1 && !isOrdinary(lightest * square(mesh.spacing[axis])))
            return false;
    return isOrdinary(lightest) && isOrdinary(lightest * square(mesh.grid.radius)) &&
           isOrdinary(volumeOf(mesh.grid)) && isOrdinary(mesh.grid.mass * square(boundingRadiusOf(mesh)));
}

/// 1/s; how often a wave of stretching crosses the shortest cell. Each crossing takes an inner step or two.
double stretchingRate(const SoftMesh& mesh, double cell) {
    const SoftGrid& grid = mesh.grid;
    const double nu = grid.poissonRatio;
    const double confinement = grid.kind == SoftKind::Box     ? (1 - nu) / ((1 + nu) * (1 - 2 * nu))
                               : grid.kind == SoftKind::Cloth ? 1 / (1 - nu * nu)
                                                              : 1;
    return sqrt(grid.youngModulus * confinement * volumeOf(grid) / grid.mass) / cell;
}

/// The same for a wave of bending.
double bendingRate(const SoftMesh& mesh, double cell) {
    const SoftGrid& grid = mesh.grid;
    if (grid.kind == SoftKind::Box)
        return 0;
    const double extent = grid.size.x * (grid.kind == SoftKind::Cloth ? grid.size.z : 1);
    return 2 * sqrt(grid.bendStiffness * extent / grid.mass) / square(cell);
}

void checkInnerSteps(const Level& level, const SoftBodySpec& entry, const SoftMesh& mesh,
                     Diagnostics& diagnostics) {
    constexpr double mostInRun = 1e9;
    constexpr double mostInSubstep = 1e5;
    const double cell = shortestSpacingOf(mesh);
    const double stretching = stretchingRate(mesh, cell);
    const double rate = max(stretching, bendingRate(mesh, cell));
    const double inRun = rate * level.time.seconds;
    const double inSubstep = rate / (level.time.rate * level.time.substeps);
    if (inRun <= mostInRun && inSubstep <= mostInSubstep)
        return;
    const char* key = rate > stretching ? "bendStiffness" : "youngModulus";
    const std::string need =
        inRun > mostInRun
            ? fmt::format("{:.2g} inner steps in the run, and the limit is 1,000,000,000", inRun)
            : fmt::format("{:.2g} inner steps in a substep, and the limit is 100,000", inSubstep);
    diagnostics.add(diagnosticAt(level, Severity::Error, entry.source.of(key),
                                 pathTo("softBodies", entry.name),
                                 fmt::format("too stiff for its mass and cells: it needs about {}; lower its "
                                             "{} or resolution, or make it rigid",
                                             need, key)));
}

/// Writes the soft body's own body, or a proxy, whose centre of mass is at `centre` in the soft body's frame.
void placeStandIn(const Level& level, Index soft, Index index, Body body, const Vec3& centre, Model& model) {
    const SoftBodySpec& entry = level.softBodies[soft];
    const Pose pose{entry.position, rotationOf(entry.rotation)};
    body.soft = soft;
    body.layer = model.layers.filterOf(countOf(level.bodies) + soft);
    body.firstCollider = model.bodies[index].firstCollider;
    model.bodies[index] = body;
    model.initialBodies[index] = {pose * centre, pose.rotation, entry.velocity, {}};
    model.initialSettings.bodies[index] = {{}, {}, withUnitAxis(entry.friction)};
}

} // namespace

std::vector<Index> meshSoftBodies(const Level& level, UsedMaterials& materials, Model& model) {
    model.softBodies.clear();
    Diagnostics diagnostics;
    std::vector<Index> used;
    Index particles = 0;
    for (const SoftBodySpec& entry : level.softBodies) {
        SoftBody& soft = model.softBodies.emplace_back();
        soft.firstParticle = particles;
        used.push_back(materials.use(entry.material));
        soft.mesh = meshOf(gridOf(entry, materials[used.back()].density));
        soft.selfCollides = entry.selfCollide;
        if (entry.selfCollide || level.softBodies.size() > 1)
            soft.surface = surfaceOf(soft.mesh.grid);
        particles += countOf(soft.mesh.places);
        while (model.particleNames.size() < soft.mesh.places.size())
            model.particleNames.push_back(std::to_string(model.particleNames.size()));
        if (!canComputeWith(soft.mesh))
            diagnostics.add(
                diagnosticAt(level, Severity::Error, entry.source.place, pathTo("softBodies", entry.name),
                             inQuotes(entry.name) + " is too large or small to compute with; check "
                                                    "its mass, and its size, which is in metres"));
        else
            checkInnerSteps(level, entry, soft.mesh, diagnostics);
    }
    diagnostics.throwIfErrors();
    return used;
}

void placeSoftBodies(const Level& level, std::span<const Index> materials, Model& model) {
    for (Index i = 0; i < countOf(level.softBodies); ++i) {
        const SoftBodySpec& entry = level.softBodies[i];
        const SoftBody& soft = model.softBodies[i];
        Body whole = standInFor(soft.mesh);
        whole.colliderCount = 1;
        whole.response.linearDamping = entry.linearDamping;
        placeStandIn(level, i, soft.body, whole, {}, model);
        model.colliders[model.bodies[soft.body].firstCollider] = {.shape =
                                                                      Sphere{boundingRadiusOf(soft.mesh)},
                                                                  .pose = {},
                                                                  .body = soft.body,
                                                                  .material = materials[i],
                                                                  .innerRadius = entry.radius};
        for (const SoftRegion& region : soft.regions)
            placeStandIn(level, i, region.proxy, standInFor(soft.mesh, region.particles),
                         centreOf(soft.mesh, region.particles), model);
    }
}

} // namespace ferretsim
