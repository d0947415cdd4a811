// How far apart two convex shapes are, or how deep in each other, and in which direction.
#pragma once

#include "collision/narrow/convex.hpp"
#include "state/contact.hpp"

namespace ferretsim {

struct NearestAxis {
    double gap = -infinity; ///< along the normal: the distance, or minus the depth
    Vec3 normal{0, 1, 0};   ///< unit, from b to a
    Vec3 onA;               ///< the point of a's core that is nearest to b, or deepest in it
    Witness witness{};      ///< its vertices are the farthest along the normal; empty if none are known
};

/// The length below which a pair's distances are noise: rounding, or for a cylinder, the error of the search.
inline double precisionOf(const Convex& a, const Convex& b) {
    const bool curved = a.isCurved() || b.isCurved();
    return (curved ? 1e-11 : 1e-14) * (a.size + b.size) + 1e-14 * largest(abs(a.origin) + abs(b.origin));
}

/// Lengths within this many times the precision are equal.
inline constexpr double noiseInPrecisions = 100;

/// Stops at the first direction with a gap beyond the margin, and then leaves `onA` unset. The hint is a unit
/// vector to try first, or zero; a witness is better still. If one shape is a sphere it is a, and if one is a
/// triangle it is b.
NearestAxis nearestAxisOf(const Convex& a, const Convex& b, double margin, const Vec3& hint,
                          const Witness& witness);

} // namespace ferretsim
