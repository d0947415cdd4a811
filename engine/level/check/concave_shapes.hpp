// Builds concave shapes, or says why they cannot be built.
#pragma once

#include "geometry/shape.hpp"
#include "level/text/mesh_file.hpp"

#include <span>

namespace ferretsim {

// These two throw MeshFault.

Solid solidOf(TriangleSoup soup);

/// From the points of its profile, as they lie in the xy plane.
Lathe latheOf(std::span<const Vec3> profile);

/// The share of a hull that the triangles which it was made from leave empty, or 0 if they enclose nothing.
double hollowShareOf(const Shape& hull, TriangleSoup soup);

} // namespace ferretsim
