// Collisions of concave shapes, which are made of convex pieces (see geometry/pieces.hpp).
#pragma once

#include "collision/manifold.hpp"
#include "geometry/pieces.hpp"

#include <vector>

namespace ferretsim {

/// A placed shape, or a part of one.
struct ShapePart {
    const Shape& shape;
    Pose pose;
    Index piece = noIndex; ///< noIndex for all of it
};

/// Like `collide`, which calls this for whole shapes. A manifold has one normal, so of several places where
/// the two meet it has the one that the sweep closes first.
Manifold collideParts(const ShapePart& a, const ShapePart& b, const CollisionQuery& query);

/// A manifold for each place within the margin where the two may touch. Neither is a plane or a mesh.
std::vector<Manifold> collideEverywhere(const ShapePart& a, const ShapePart& b, const CollisionQuery& query);

struct FacingPieces {
    PiecePair pieces;
    double separation = -infinity; ///< m; at most their distance
};

/// Appends pairs of pieces that cover both parts, and that need not be divided for that query. Neither part
/// is a plane, which cannot reach into a hollow.
void findFacingPieces(const ShapePart& a, const ShapePart& b, const CollisionQuery& query,
                      std::vector<FacingPieces>& found);

} // namespace ferretsim
