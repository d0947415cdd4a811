// What a flow needs to know of a solid. Each Vec3 has a figure for each principal axis of its volume.
#pragma once

#include "geometry/silhouette.hpp"
#include "math/rotation.hpp"

namespace ferretsim {

struct FlowShape {
    Pose frame;             ///< the centroid and the principal axes, in the shape's own frame
    double volume = 0;      ///< m³; zero if it has no inside
    double surface = 0;     ///< m²
    double outerRadius = 0; ///< m; about the centroid
    Vec3 halfSize;          ///< m; of the box with the same second moments
    Vec3 areas;             ///< m²; its silhouettes
    /// The mean squared cosine between the axis and the normal, over the side that faces along the axis, and
    /// over the one that faces the other way. It is 1 for a flat face, and 1/2 for a ball.
    Vec3 bluntAhead, bluntBehind;
    Vec3 polarArea;  ///< m⁴; the surface's second moment about the axis
    Vec3 paddleArea; ///< m⁴; the integral of (r × n)² about the axis, which is zero where it is round
    Vec3 roundRadii; ///< m; its largest radius about an axis of revolution, and otherwise zero

    // These are exact for the ellipsoid with the same second moments.
    Vec3 addedMass;    ///< over the mass displaced
    Vec3 addedInertia; ///< m²; likewise
    Vec3 stokesDrag;   ///< m; the force of a creeping flow, over viscosity and speed

    SilhouetteTable
        silhouettes{}; ///< of a Solid or a Lathe, if they were asked for; in the shape's own frame

    [[nodiscard]] bool isBall() const { return smallest(roundRadii) > 0; }
};

/// Whether its silhouette will be needed from other sides than along its axes.
enum class Silhouettes : bool { AlongAxes, All };

FlowShape flowShapeOf(const Sphere& sphere, Silhouettes wanted);
FlowShape flowShapeOf(const Box& box, Silhouettes wanted);
FlowShape flowShapeOf(const Capsule& capsule, Silhouettes wanted);
FlowShape flowShapeOf(const Cylinder& cylinder, Silhouettes wanted);
FlowShape flowShapeOf(const Hull& hull, Silhouettes wanted);
FlowShape flowShapeOf(const Lathe& lathe, Silhouettes wanted);
FlowShape flowShapeOf(const Solid& solid, Silhouettes wanted);

FlowShape flowShapeOfShape(const Shape& shape, Silhouettes wanted);

} // namespace ferretsim
