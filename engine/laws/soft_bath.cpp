#include "laws/soft_bath.hpp"

#include "laws/drag.hpp"
#include "laws/fluid_region.hpp"

#include <numbers>

namespace ferretsim {
namespace {

/// One cell of a grid as it lies: a stretched cube, or for a rope a stretched cylinder.
struct GridCell {
    std::array<Index, 8> corners{};
    std::array<Vec3, 8> sides{}; ///< of each corner: 1 or −1 along each axis that the grid spans, else 0
    std::size_t count = 0;
    Particle mean;
    Mat3 edges;
    Mat3 axes; ///< of unit length and at right angles, as near to those as may be
};

/// The unit vector along `v`, or the other if it has no length.
Vec3 directionOr(const Vec3& v, const Vec3& otherwise) {
    const double size = length(v);
    return size > 0 ? v / size : otherwise;
}

/// The corners of the first cell. A rope's x is its cell's y.
GridCell firstCellOf(const SoftGrid& grid) {
    GridCell cell;
    cell.count = 1;
    Index stride = 1;
    for (int axis = 0; axis < 3; stride *= grid.counts[axis++]) {
        if (grid.counts[axis] == 1)
            continue;
        const int own = grid.kind == SoftKind::Rope ? 1 : axis;
        for (std::size_t i = 0; i < cell.count; ++i) {
            cell.corners[cell.count + i] = cell.corners[i] + stride;
            cell.sides[cell.count + i] = cell.sides[i];
            cell.sides[cell.count + i][own] = 1;
            cell.sides[i][own] = -1;
        }
        cell.count *= 2;
    }
    return cell;
}

void layCell(const SoftGrid& grid, std::span<const Particle> particles, GridCell& cell) {
    const double share = 1 / static_cast<double>(cell.count);
    cell.mean = {};
    Mat3& edges = cell.edges = {};
    for (std::size_t i = 0; i < cell.count; ++i) {
        const Particle& corner = particles[cell.corners[i]];
        cell.mean = {cell.mean.position + corner.position * share,
                     cell.mean.velocity + corner.velocity * share};
        const Vec3 offset = (corner.position - particles[0].position) * (2 * share);
        edges = {edges.x + offset * cell.sides[i].x, edges.y + offset * cell.sides[i].y,
                 edges.z + offset * cell.sides[i].z};
    }
    const Vec3 y = directionOr(grid.kind == SoftKind::Rope ? edges.y : cross(edges.z, edges.x), {0, 1, 0});
    const Vec3 x = directionOr(across(edges.x, y), perpendicular(y));
    cell.axes = {x, y, cross(x, y)};
    if (grid.kind == SoftKind::Rope)
        edges = {x * grid.radius, edges.y, cell.axes.z * grid.radius};
    if (grid.kind == SoftKind::Cloth)
        edges.y = y * (2 * grid.radius);
}

class SoftBather {
public:
    SoftBather(const Model& model, const Settings& settings, const SoftBody& soft, double seconds)
        : model_(model), settings_(settings), grid_(soft.mesh.grid), own_(model.fluidBodies[soft.body]),
          solid_(model.immersibles[own_.firstShape]), up_(upwardOf(settings.gravity)),
          gravity_(length(settings.gravity)), seconds_(seconds),
          unit_(grid_.kind == SoftKind::Rope ? Shape(Cylinder{1, 0.5}) : Shape(Box{{0.5, 0.5, 0.5}})),
          portions_(model.fluids.size()) {}

    SoftBath bathe(std::span<const Particle> particles) {
        SoftBath bath{std::vector<ParticleBath>(particles.size()), std::vector<double>(portions_.size())};
        const auto cellsAlong = [&](int axis) { return std::max<Index>(grid_.counts[axis] - 1, 1); };
        cellShare_ = 1.0 / (cellsAlong(0) * cellsAlong(1) * cellsAlong(2));
        GridCell cell = firstCellOf(grid_);
        for (Index z = 0; z < cellsAlong(2); ++z) {
            for (Index y = 0; y < cellsAlong(1); ++y) {
                for (Index x = 0; x < cellsAlong(0); ++x) {
                    const Index first = x + grid_.counts[0] * (y + grid_.counts[1] * z);
                    layCell(grid_, particles.subspan(first), cell);
                    addCell(cell, particles.subspan(first), std::span(bath.particles).subspan(first),
                            bath.shares);
                }
            }
        }
        return bath;
    }

private:
    void addCell(const GridCell& cell, std::span<const Particle> particles, std::span<ParticleBath> baths,
                 std::span<double> shares) {
        const double radius = length(abs(cell.edges.x) + abs(cell.edges.y) + abs(cell.edges.z));
        const double volume = grid_.kind == SoftKind::Rope ? std::numbers::pi : 1;
        divideAmongFluids(model_, up_, {&unit_, volume, {}, cell.mean.position, cell.edges, radius, {}},
                          portions_);
        for (Index index = 0; index < countOf(portions_); ++index) {
            if (portions_[index].share <= 0)
                continue;
            shares[index] += portions_[index].share * cellShare_;
            addPortion(cell, index, particles, baths);
        }
    }

    void addPortion(const GridCell& cell, Index index, std::span<const Particle> particles,
                    std::span<ParticleBath> baths) const {
        const Portion& portion = portions_[index];
        const Fluid& fluid = model_.fluids[index];
        const double share = portion.share * cellShare_;
        Wetting wet{&solid_,

                    &fluid,
                    own_.dragCoefficient,
                    share,
                    fluid.density * solid_.volume * share,
                    transposeTimes(cell.axes, up_)};
        wet.meetSurface(portion.waterline * cellShare_, gravity_, 0);
        const auto flowAt = [&](const Particle& particle) {
            return transposeTimes(cell.axes, particle.velocity - settings_.currents[index]);
        };
        Resistance resistance = wet.resistanceAt(flowAt(cell.mean), {});
        // As it sinks at v, its buoyancy grows by stiffness·v·t.
        resistance.heave += wet.stiffness * seconds_ / 2;
        // Drag goes with the square of the speed at the most, so its slope is within twice the coefficient.
        const double slope =
            2 * largest(resistance.along) + max(resistance.heave, 0) + wet.stiffness * seconds_ / 2;
        // A particle's mass is the same in all directions. A sheet carries far more than it displaces when it
        // moves broadside, but would then be as sluggish edge on.
        const double addedMass = wet.displaced * min(largest(solid_.addedMass), 1);
        const Vec3 offset = portion.moment / portion.share;
        for (std::size_t i = 0; i < cell.count; ++i) {
            // These weights keep the centre of buoyancy.
            const Vec3 nearness = Vec3{1, 1, 1} + scaled(cell.sides[i], offset) * 2.0;
            const double weight =
                max(nearness.x * nearness.y * nearness.z, 0) / static_cast<double>(cell.count);
            ParticleBath& bath = baths[cell.corners[i]];
            bath.buoyancy -= settings_.gravity * (wet.displaced * weight);
            bath.drag += cell.axes * resistance.forceAt(flowAt(particles[cell.corners[i]])) * weight;
            bath.slope += slope * weight;
            bath.bluntness += fluid.density / 2 * largest(solid_.dragAhead) * share * weight;
            bath.addedMass += addedMass * weight;
        }
    }

    const Model& model_;
    const Settings& settings_;
    const SoftGrid& grid_;
    const FluidBody& own_;
    const Immersible& solid_;
    Vec3 up_;
    double gravity_;
    double seconds_;
    Shape unit_; ///< a cell in its own frame
    std::vector<Portion> portions_;
    double cellShare_ = 0;
};

} // namespace

SoftBath bathOf(const Model& model, const Settings& settings, const SoftBody& soft,
                std::span<const Particle> particles, double seconds) {
    return SoftBather(model, settings, soft, seconds).bathe(particles);
}

} // namespace ferretsim
