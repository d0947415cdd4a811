// Searches of the Minkowski difference of two cores: the points of a minus the points of b. It holds the
// origin if they overlap, and the point of its surface nearest the origin gives their distance or depth.
#pragma once

#include "collision/narrow/nearest_axis.hpp"

namespace ferretsim {

struct DifferencePoint {
    Vec3 position;
    Vec3 onA; ///< the point of a that it comes from
    Witness::Couple couple{};
};

inline DifferencePoint differenceOf(const Vertex& ofA, const Vertex& ofB) {
    return {ofA.position - ofB.position,
            ofA.position,
            {static_cast<std::uint16_t>(ofA.number), static_cast<std::uint16_t>(ofB.number)}};
}

/// The point of the difference that is lowest along `normal`, of any length. Its height is the cores' gap on
/// that axis.
inline DifferencePoint lowestAlong(const Convex& a, const Convex& b, const Vec3& normal) {
    return differenceOf(a.support(-normal), b.support(normal));
}

/// The Gilbert–Johnson–Keerthi search, which hands over to searchDepth if the cores overlap. Gaps and the
/// margin are between the cores. The gap is always measured along the normal, so it is never too large.
NearestAxis searchDistance(const Convex& a, const Convex& b, double margin, const Vec3& hint,
                           const Witness& witness);

/// The expanding polytope algorithm, from one to four points that have the origin between them. `widest` is
/// the axis of widest gap so far.
NearestAxis searchDepth(const Convex& a, const Convex& b, std::span<const DifferencePoint> simplex,
                        const NearestAxis& widest);

} // namespace ferretsim
