// What the contact of two pieces' hulls says about the shapes themselves.
#pragma once

#include "collision/concave/placed_piece.hpp"

namespace ferretsim {

struct PieceContact {
    enum class Divide : std::uint8_t { Neither, A, B };

    /// The shapes' own, unless one piece must be divided to tell. It is then that of the hulls.
    Manifold manifold;
    Divide divide = Divide::Neither;

    /// m; the least gap that the sweep leaves the hulls, or infinity if they do not meet on the surface.
    double leastToCome = infinity;
};

/// A point may be off the surface by this share of its gap, where it will be looked at again before it
/// touches.
inline constexpr double shareOfGap = 0.25;

/// If one is a sphere it is a, and if one is a triangle it is b. `leeway` is the share of their gap by
/// which even the nearest point may be off the surface.
PieceContact contactOf(PlacedPiece a, PlacedPiece b, const CollisionQuery& query, double leeway);

} // namespace ferretsim
