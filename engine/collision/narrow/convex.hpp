// Any bounded convex shape, as the general algorithms see it.
#pragma once

#include "collision/narrow/box_features.hpp"
#include "geometry/hull.hpp"
#include "geometry/lathe.hpp"
#include "math/rotation.hpp"

namespace ferretsim {

/// A point of a core. Its number names it among the core's vertices; for a cylinder, it names the end, and
/// for a round core, the circle.
struct Vertex {
    Vec3 position;
    Index number = 0;
};

struct Edge {
    Vertex from, to;

    [[nodiscard]] Vec3 span() const { return to.position - from.position; }
};

struct FlatFace {
    Vec3 normal; ///< unit and outward, or zero if the shape has no flat face
    Vec3 point;  ///< in its plane
    Index number = 0;
    Index vertex = 0; ///< the one of its corners that it was found from
};

inline Vec3 boxCornerOf(const Vec3& half, Index number) {
    return {(number & 1) != 0 ? half.x : -half.x, (number & 2) != 0 ? half.y : -half.y,
            (number & 4) != 0 ? half.z : -half.z};
}

/// A placed shape: all that lies within `rounding` of its core. A sphere's core is a point, and a capsule's
/// a segment. It refers to the Shape that it was made from. Directions and results are in the frame that
/// the pose leads to.
struct Convex {
    enum class Core : std::uint8_t { Point, Segment, Box, Cylinder, Round, Wedge, Hull, Triangle };

    /// Takes any shape but a plane or a mesh. Of a concave one, it is the hull.
    Convex(const Shape& shape, const Pose& pose);

    void becomeHull(const Polyhedron& polyhedron);
    void becomeRound(std::span<const ProfilePoint> outerSide);

    /// The hull of some points as they are turned through a piece's azimuths. It has no faces or edges.
    void becomeWedge(std::span<const ProfilePoint> points, const LathePiece& piece);

    Core core = Core::Point;
    Vec3 origin;
    Mat3 axes; ///< for a triangle, its vertices from the origin
    Vec3 half; ///< the half size of a segment, a box or a cylinder; the normal of a triangle; the middle of a
               ///< wedge
    const Polyhedron* hull = nullptr;
    std::span<const ProfilePoint> chain; ///< a round core is this, turned about its y axis
    const LathePiece* wedge = nullptr;   ///< and a wedge, only through the azimuths of this
    double rounding = 0;                 ///< m
    double size = 0;                     ///< m; about the radius of a ball that holds it
    mutable Index recent = 0;            ///< the vertex that the next search of a large hull starts from

    [[nodiscard]] Vec3 place(const Vec3& local) const { return origin + axes * local; }
    [[nodiscard]] Vec3 middle() const {
        return core == Core::Hull    ? place(hull->middle)
               : core == Core::Round ? place({0, (chain.front().y + chain.back().y) / 2, 0})
               : core == Core::Wedge ? place(half)
                                     : origin;
    }

    /// Of a ball about the middle that holds it.
    [[nodiscard]] double outerRadius() const;

    [[nodiscard]] bool isCurved() const {
        return core == Core::Cylinder || core == Core::Round || core == Core::Wedge;
    }
    [[nodiscard]] bool isSlender() const { return core == Core::Point || core == Core::Segment; }

    [[nodiscard]] bool isSolid() const { return core == Core::Hull || core == Core::Box; }

    /// Whether the core is spanned by vertices whose numbers fit in a Witness.
    [[nodiscard]] bool hasVertices() const {
        return core == Core::Hull ? hull->vertices.size() <= UINT16_MAX : !isCurved();
    }

    /// For a core that has vertices.
    [[nodiscard]] Vertex vertex(Index number) const;

    /// The point of the core that lies farthest in a direction.
    [[nodiscard]] Vertex support(const Vec3& direction) const;

    /// Of the flat faces at `vertex`, which is the support in this direction, the one that looks most along
    /// it.
    [[nodiscard]] FlatFace faceToward(const Vec3& direction, const Vertex& vertex) const;

    /// Of the edges at `vertex`, the one most nearly across the direction. A cylinder's is a line of its
    /// side.
    [[nodiscard]] Edge edgeToward(const Vec3& direction, const Vertex& vertex) const;

    /// Whether a curved core shows more of its side than of its cap along a unit vector.
    [[nodiscard]] bool showsSide(const Vec3& direction) const {
        return core == Core::Round ? showsRoundSide(direction)
                                   : core == Core::Cylinder && square(dot(direction, axes.y)) < 0.5;
    }

    /// The radius that the surface rolls with where its outward normal is this unit vector, or 0.
    [[nodiscard]] double radiusToward(const Vec3& direction) const {
        if (!showsSide(direction))
            return rounding;
        const double radius = core == Core::Round ? chain[support(direction).number].radius : half.x;
        return radius > 0 ? radius / sqrt(1 - square(dot(direction, axes.y))) : 0;
    }

    /// Of a curved core.
    [[nodiscard]] double radiusOfCap(const FlatFace& cap) const {
        return core == Core::Round ? chain[cap.vertex].radius : half.x;
    }

    /// Calls visit(const FlatFace&) for the flat faces at a vertex, and for both of a cylinder's.
    template <class Visit>
    void forFacesAt(const Vertex& vertex, Visit&& visit) const;

private:
    [[nodiscard]] bool showsRoundSide(const Vec3& direction) const;
};

/// The gap between two shapes' shadows on a unit vector from b to a.
inline double gapAlong(const Convex& a, const Convex& b, const Vec3& normal) {
    return dot(a.support(-normal).position - b.support(normal).position, normal) - (a.rounding + b.rounding);
}

/// One id from the numbers of two features. Distinct pairs all but never share it.
constexpr std::uint32_t mixIds(std::uint32_t first, std::uint32_t second) {
    const std::uint32_t spread = (first + 1) * 0x9E3779B1U;
    return (spread ^ spread >> 15) * 0x85EBCA6BU + second;
}

inline Vertex Convex::vertex(Index number) const {
    switch (core) {
    case Core::Hull:
        return {place(hull->vertices[number]), number};
    case Core::Triangle:
        return {origin + axes[static_cast<int>(number)], number};
    case Core::Box:
        return {place(boxCornerOf(half, number)), number};
    default:
        return {origin + axes.y * (number == 0 ? -half.y : half.y), number};
    }
}

template <class Visit>
void Convex::forFacesAt(const Vertex& vertex, Visit&& visit) const {
    const Index number = vertex.number;
    switch (core) {
    case Core::Hull:
        for (const Polyhedron::Link& link : hull->linksOf(number)) {
            const Polyhedron::Face& face = hull->faces[link.face];
            visit(FlatFace{axes * face.normal, vertex.position, link.face, number});
        }
        break;
    case Core::Box:
        for (int axis = 0; axis < 3; ++axis) {
            const Index side = number >> axis & 1;
            visit(FlatFace{side == 1 ? axes[axis] : -axes[axis], vertex.position, 2 * axis + side, number});
        }
        break;
    case Core::Cylinder:
        visit(FlatFace{-axes.y, origin - axes.y * half.y, 0, 0});
        visit(FlatFace{axes.y, origin + axes.y * half.y, 1, 1});
        break;
    case Core::Round:
        if (number == 0 && chain[number].radius > 0)
            visit(FlatFace{-axes.y, place({0, chain[number].y, 0}), 0, number});
        if (number + 1 == chain.size() && chain[number].radius > 0)
            visit(FlatFace{axes.y, place({0, chain[number].y, 0}), 1, number});
        break;
    case Core::Triangle:
        visit(FlatFace{-half, vertex.position, 0, number});
        visit(FlatFace{half, vertex.position, 1, number});
        break;
    default:
        break;
    }
}

} // namespace ferretsim
