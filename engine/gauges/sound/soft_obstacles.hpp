// Soft bodies as sound meets them, in the shape that their particles give them.
#pragma once

#include "gauges/sound/obstacles.hpp"
#include "model/soft_body.hpp"
#include "state/particle.hpp"

namespace ferretsim {

struct SoftObstacle {
    Shape shape;
    Pose pose; ///< in the world
};

/// A capsule for each link of a rope; triangles for a cloth and for the surface of a box.
std::vector<SoftObstacle> piecesOf(const SoftMesh& mesh, std::span<const Particle> particles);

/// Whether a ray that crosses this triangle of a box goes in.
bool entersThrough(const Triangle& triangle, const Ray& ray);

/// m of the ray within `reach` that are inside one soft body, given the pieces that the endless ray may meet.
double lengthInsideSoft(const SoftMesh& mesh, std::span<const SoundObstacle* const> pieces, const Ray& ray,
                        double reach);

} // namespace ferretsim
