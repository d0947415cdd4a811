// The features of a convex shape as polygons in the frame of a patch.
#pragma once

#include "collision/narrow/convex.hpp"
#include "collision/narrow/patch.hpp"
#include "collision/narrow/scratch.hpp"

namespace ferretsim {

/// A right-handed frame whose z axis is the normal of a contact.
struct PatchFrame {
    PatchFrame(const Vec3& point, const Vec3& normal)
        : origin(point), axes{perpendicular(normal), {}, normal} {
        axes.y = cross(normal, axes.x);
    }

    Vec3 origin;
    Mat3 axes;
};

/// A convex polygon or a segment. The id and the edge of each corner are its place in the list.
struct Outline {
    /// A face with more corners is stood in for by some of them.
    static constexpr std::size_t capacity = 34;
    /// A cylinder's cap is stood in for by this many points of its rim.
    static constexpr std::size_t rimPoints = 16;

    Scratch<PatchCorner, capacity> corners;
    Scratch<Index, capacity> vertices; ///< the number of each corner in its shape
    Index face = noIndex;              ///< its number, if this is a face
    bool isRim = false;

    void add(const PatchFrame& frame, const Vec3& position, Index vertex) {
        const Vec3 p = transposeTimes(frame.axes, position - frame.origin);
        const auto place = static_cast<std::uint8_t>(corners.size());
        corners.add({p.x, p.y, p.z, place, place});
        vertices.add(vertex);
    }
};

/// Adds the corners of a face, in order round it. They include the one that lies farthest along `toward`.
void addOutline(Outline& outline, const Convex& shape, const FlatFace& face, const Vec3& toward,
                const PatchFrame& frame);

/// Adds what the core shows to a flat face that lies in the frame's plane: a face, or a line of a capsule or
/// of a cylinder's side. `vertex` is its support toward that plane, and `face` the face there.
void addIncidentOutline(Outline& outline, const Convex& shape, const Vertex& vertex, const FlatFace& face,
                        const PatchFrame& frame);

/// Like `reduce`, for a patch of any size that was cut from `outline`. A whole rim gives a square.
std::span<PatchCorner> chooseCorners(std::span<PatchCorner> patch, const Outline& outline, double tolerance);

} // namespace ferretsim
