// What the contact of two pieces' hulls says about the shapes themselves.
#pragma once

#include "collision/concave/placed_piece.hpp"

namespace ferretsim {

struct PieceContact {
    enum class Divide : std::uint8_t { Neither, A, B };

    /// The shapes' own, unless one piece must be divided to tell. It is then that of the hulls.
    Manifold manifold;
    Divide divide = Divide::Neither;

    /// That of the contact, or of the hulls if a neighbour hides it. Infinite if they do not meet on the
    /// surface.
    double leisure = infinity;
};

/// m; the less it is, the sooner a gap along that normal needs its contact. It is what the sweep leaves of
/// the gap, or if that is nothing, minus the length of the sweep that is still to go when the gap closes.
inline double leisureOf(double gap, const Vec3& normal, const CollisionQuery& query) {
    const double closing = max(-dot(query.sweep, normal), 0);
    if (gap - closing >= -query.slop)
        return gap - closing;
    return gap > 0 ? (gap / closing - 1) * length(query.sweep) : gap - length(query.sweep);
}

/// What a contact is asked for.
enum class Purpose : std::uint8_t {
    Solving,
    Listing ///< only whether it must be divided, and how far apart it is
};

/// If one is a sphere it is a, and if one is a triangle it is b.
PieceContact contactOf(PlacedPiece a, PlacedPiece b, const CollisionQuery& query, Purpose purpose);

} // namespace ferretsim
