// The part of a solid that lies under a plane, as under water. All is in the shape's own frame.
#pragma once

#include "geometry/shape.hpp"

namespace ferretsim {

struct Displacement {
    double volume = 0;     ///< m³
    Vec3 moment;           ///< m⁴; the volume times its centroid
    double waterplane = 0; ///< m²; the area of the cut
};

/// The water is the plane's solid side, and its normal is of unit length.
Displacement displacementOf(const Sphere& sphere, const Plane& water);
Displacement displacementOf(const Box& box, const Plane& water);
Displacement displacementOf(const Capsule& capsule, const Plane& water);
Displacement displacementOf(const Cylinder& cylinder, const Plane& water);
Displacement displacementOf(const Hull& hull, const Plane& water);
Displacement displacementOf(const Solid& solid, const Plane& water);
Displacement displacementOf(const Lathe& lathe, const Plane& water);

/// Nothing for a plane, a mesh or a triangle.
Displacement displacementOfShape(const Shape& shape, const Plane& water);

/// The least and the most of direction·p over a solid.
struct Heights {
    double low = infinity;
    double high = -infinity;
};

/// The direction is of unit length.
Heights heightsOf(const Lathe& lathe, const Vec3& direction);
Heights heightsOfShape(const Shape& shape, const Vec3& direction);

} // namespace ferretsim
