// The points of a manifold between any two convex shapes, once its normal is known.
#pragma once

#include "collision/manifold.hpp"
#include "collision/narrow/nearest_axis.hpp"

namespace ferretsim {

/// What a shape turns to the other one.
struct Facing {
    Facing(const Convex& convex, const Vec3& toward, const Vertex& farthest)
        : shape(convex), vertex(farthest), face(convex.faceToward(toward, farthest)),
          cosine(dot(face.normal, toward)) {}

    const Convex& shape;
    Vertex vertex; ///< the farthest
    FlatFace face;
    double cosine; ///< between the face's normal and the contact's; 0 without a face
};

/// Adds the corners of the patch where the facing feature of `incident` lies over the face of `reference`,
/// seen along the manifold's normal. Returns whether the patch is wider than the slop.
bool addFacePoints(Manifold& manifold, const Facing& reference, const Facing& incident, bool referenceIsA,
                   double slop);

/// Adds both ends of the stretch along which two edges, or lines of round sides, lie side by side, if they
/// do.
void addParallelPoints(Manifold& manifold, const Convex& a, const Edge& edgeA, const Convex& b,
                       const Edge& edgeB, double slop);

} // namespace ferretsim
