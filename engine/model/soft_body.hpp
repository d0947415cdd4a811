// Soft bodies as the solver sees them: particles, the elements between them, and the regions that joints
// hold.
#pragma once

#include "math/rotation.hpp"
#include "model/soft_surface.hpp"
#include "support/index.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace ferretsim {

struct Body;

enum class SoftKind : std::uint8_t { Rope, Cloth, Box };

/// A regular grid of particles, centred on its frame, and what it is made of.
struct SoftGrid {
    SoftKind kind = SoftKind::Rope;
    Vec3 size;                            ///< m; a rope's is (length, 0, 0) and a cloth's (x, 0, z)
    std::array<Index, 3> counts{1, 1, 1}; ///< of particles: at least 2 along an axis with a size, else 1
    double radius = 0.005;                ///< m
    double mass = 1;                      ///< kg
    double youngModulus = 0;              ///< Pa; 0 for a rope or cloth that does not stretch
    double poissonRatio = 0.3;            ///< above −1 and below 0.5
    double bendStiffness = 0;             ///< N·m² for a rope, N·m for a cloth
};

/// From a particle to the next along each axis.
constexpr std::array<Index, 3> stridesOf(const SoftGrid& grid) {
    return {1, grid.counts[0], grid.counts[0] * grid.counts[1]};
}

/// m³: a rope is a cylinder, and a cloth a sheet two radii thick.
double volumeOf(const SoftGrid& grid);

/// The elements are the grid's cells, so they need no list.
struct SoftMesh {
    SoftGrid grid;
    Vec3 spacing;               ///< m between neighbours; 0 along an axis without a size
    std::vector<Vec3> places;   ///< m; at rest, in the body's frame. x runs fastest, then y, then z.
    std::vector<double> masses; ///< kg
};

SoftMesh meshOf(const SoftGrid& grid);

/// m; along the axes that have a size.
double shortestSpacingOf(const SoftMesh& mesh);

/// Some of a soft body's particles, which a joint holds. A dynamic body without colliders stands in for
/// them as the joint's end. It starts at centreOf() them, with the soft body's rotation and velocity.
/// Joints that hold the same particles share one region. A Whole region needs none: its joint's end is the
/// soft body itself.
struct SoftRegion {
    Index proxy = 0;              ///< in Model::bodies
    std::vector<Index> particles; ///< in the mesh, ascending; not empty
    std::vector<Index> clamps; ///< the Fixed joints that chose it as a Box: while one is built, it is rigid
};

/// It is also a dynamic body, which follows the particles' centre of mass and mean rotation. That has one
/// collider, a sphere of boundingRadiusOf() at its centre, which gives its material and is paired with other
/// colliders by the particles' bounds, but never has a contact.
struct SoftBody {
    Index body = 0; ///< in Model::bodies
    Index firstParticle =
        0; ///< in State::particles, where soft bodies follow each other in the model's order
    SoftMesh mesh;
    SoftSurface surface; ///< empty if it can meet no soft body, not even itself
    bool selfCollides = true;
    std::vector<SoftRegion> regions;
};

/// m; of the whole mesh at rest, with the particles' radius.
double boundingRadiusOf(const SoftMesh& mesh);

/// kg·m²; of the particles at rest, about the body's own axes, which are principal by symmetry.
Vec3 restingInertiaOf(const SoftMesh& mesh);

/// The particles' centre of mass at rest, in the soft body's frame.
Vec3 centreOf(const SoftMesh& mesh, std::span<const Index> particles);

/// The body that stands for those particles, or for all if none are named. Its inertial frame is the level's
/// frame. Left to the caller: `soft`, the layer, the colliders, and the soft body's own linear damping.
Body standInFor(const SoftMesh& mesh, std::span<const Index> particles = {});

} // namespace ferretsim
