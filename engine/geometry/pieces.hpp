// What the two concave shapes have in common: a tree of convex pieces, each of which holds a part of the
// surface and a little of the solid behind it. A piece also bridges hollows, so what touches it need not
// touch the shape.
#pragma once

#include "math/vector.hpp"
#include "support/index.hpp"

namespace ferretsim {

/// The one that holds the whole shape.
inline constexpr Index rootPiece = 0;

/// The pieces that share a piece's part of the surface. A leaf has none.
struct Children {
    Index first = 0, count = 0;
};

/// How near, in metres, a point must be to count as on the surface.
struct Nearness {
    double aside = 0;
    double along = 0; ///< the direction that is asked about
};

/// The surface near a point, as seen from some direction.
struct SurfaceSpot {
    /// Whether something could touch it here from that direction. It could not if the surface rises that way.
    bool faces = false;
    Vec3 normal;     ///< of the face there that looks most that way
    double wall = 0; ///< m; how thick the solid is behind that face
};

/// A direction is a face's own within this cosine.
inline constexpr double faceCosine = 1 - 1e-6;

/// Tolerances are shares of a convex shape's inner radius. A concave one has its hull's, but at most this
/// many times its volume over its area, which is half the thickness of a wall. No overlap that a solver
/// leaves then comes near going through one.
inline constexpr double mostHalfWalls = 5;

} // namespace ferretsim
