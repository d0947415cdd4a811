// Collisions of concave shapes, which are made of convex pieces (see geometry/pieces.hpp).
#pragma once

#include "collision/manifold.hpp"

#include <vector>

namespace ferretsim {

/// A placed shape, or a part of one.
struct ShapePart {
    const Shape& shape;
    Pose pose;
    Index piece = noIndex; ///< noIndex for all of it
};

/// Like `collide`, which calls this for whole shapes. A manifold has one normal, so of several places where
/// the two meet it has the one that the sweep closes most.
Manifold collideParts(const ShapePart& a, const ShapePart& b, const CollisionQuery& query);

/// Appends pairs of pieces, in order, that have between them every contact that the query allows, and about
/// one each. A convex shape's piece is noIndex. Returns at most the distance between the shapes.
double findFacingPieces(const ShapePart& a, const ShapePart& b, const CollisionQuery& query,
                        std::vector<PiecePair>& found);

} // namespace ferretsim
