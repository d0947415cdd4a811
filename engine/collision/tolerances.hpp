// Distances at a contact, as shares of the smaller collider's inner radius, so that a bead and a
// boulder are treated alike.
#pragma once

namespace ferretsim::tolerance {

/// Pairs this close have a contact even at rest.
inline constexpr double margin = 0.04;

/// A pile's contact is kept as it is until its bodies have turned, or moved apart or across, this far.
inline constexpr double recycling = 0.02;

/// A pile leaves overlaps this shallow alone.
inline constexpr double pileSlop = 0.002;

/// Points this near count as touching: in a pile, and wherever a patch is chosen.
inline constexpr double touching = 2 * pileSlop;

/// The overlap that the exact driver leaves alone, and the gap at which an impact happens.
inline constexpr double exactSlop = 1e-4;

/// The exact driver collides a pair again once its bodies have moved this far.
inline constexpr double exactRecycling = 1e-6;

} // namespace ferretsim::tolerance
