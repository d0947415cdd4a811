// Shapes as triangles to draw.
#pragma once

#include "geometry/shape.hpp"
#include "model/soft_body.hpp"

namespace ferretsim {

struct DrawnSurface {
    std::vector<Vec3> vertices;
    std::vector<Index> corners; ///< three for each triangle, or for a rope two for each line
};

/// A plane is a square that reaches this far from its origin.
DrawnSurface drawnSurfaceOf(const Shape& shape, double planeReach);

/// Its vertices are the particles, at rest.
DrawnSurface drawnSurfaceOf(const SoftMesh& mesh);

/// Equal for two shapes that are drawn alike. It means nothing in another run.
std::string identityOfShape(const Shape& shape);

} // namespace ferretsim
