// The patch where two faces meet: one face, clipped to the sides of the other, the reference face.
#pragma once

#include "collision/manifold.hpp"

#include <span>

namespace ferretsim {

/// A corner of a convex polygon, in a frame where the reference face lies in z = 0 and looks along z.
/// It has no initialisers because the arrays of them are scratch space in the hottest loop.
struct PatchCorner {
    double x, y, z;
    std::uint16_t id;  ///< under 256 for a corner of the face; else made of the two edges that cross here
    std::uint8_t edge; ///< the edge or side that leads to the next corner; under 255
};

/// A later choice must be this much larger, so that rounding does not decide between equals.
inline constexpr double clearlyLarger = 1.001;

/// Twice the signed area of a triangle, seen along z.
inline double doubleArea(const PatchCorner& a, const PatchCorner& b, const PatchCorner& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Keeps the points with normalX·x + normalY·y ≤ offset.
struct PatchSide {
    double normalX = 0, normalY = 0, offset = 0;
    std::uint8_t edge = 0; ///< differs from all edges of the clipped face
};

/// Writes what is left of `patch` to `clipped`, which needs room for two more corners, and returns that part
/// of it. A corner within `tolerance` of the side is on it: it stays as it is and no crossing is made next
/// to it, so edges that coincide give neither doubled points nor changing ids.
inline std::span<PatchCorner> clip(std::span<const PatchCorner> patch, const PatchSide& side,
                                   double tolerance, std::span<PatchCorner> clipped) {
    const auto excess = [&](const PatchCorner& p) {
        return side.normalX * p.x + side.normalY * p.y - side.offset;
    };
    // Each corner and each crossing is written, and then counted or not, since no branch could be predicted.
    std::size_t count = 0;
    double start = patch.empty() ? 0 : excess(patch[0]);
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const PatchCorner& from = patch[i];
        const PatchCorner& to = patch[i + 1 < patch.size() ? i + 1 : 0];
        const double end = excess(to);
        const std::array edges{from.edge, side.edge};
        const std::size_t leaves = end > tolerance ? 1 : 0;
        const std::size_t isOnSide = start >= -tolerance ? 1 : 0;
        clipped[count] = {from.x, from.y, from.z, from.id, edges[leaves & isOnSide]};
        count += start <= tolerance ? 1 : 0;
        const double t = start / (start - end);
        clipped[count] = {from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t,
                          from.z + (to.z - from.z) * t,
                          static_cast<std::uint16_t>((from.edge + 1) << 8 | side.edge), edges[leaves]};
        count += min(-min(start, end), max(start, end)) > tolerance ? 1 : 0;
        start = end;
    }
    return clipped.first(count);
}

/// Whether the patch, seen along z, is no wider than about `width`.
bool isSliver(std::span<const PatchCorner> patch, double width);

/// Moves at most four corners to the front and returns them: the deepest, and those that span the largest
/// area with it. Corners within `tolerance` of the least z are all deepest, so a level patch gives the same
/// four however it trembles, and a symmetric one a symmetric four.
std::span<PatchCorner> reduce(std::span<PatchCorner> patch, double tolerance);

} // namespace ferretsim
