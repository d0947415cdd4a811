#pragma once

#include "geometry/shape.hpp"
#include "support/index.hpp"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace ferretsim {

/// What a Hull refers to. All is in the hull's own frame, and in an order that depends on the shape alone.
struct Polyhedron {
    /// A convex polygon in the plane normal·p = offset. Where the surface is all but flat, neighbours can
    /// overlap.
    struct Face {
        Vec3 normal; ///< unit, outward
        double offset = 0;
        Index firstCorner = 0, cornerCount = 0;
    };

    /// An edge as it leaves a vertex, and the face on its left.
    struct Link {
        Index vertex = 0, face = 0;
    };

    using Doubles = double __attribute__((vector_size(16)));

    std::vector<Vec3> vertices;
    std::vector<Vector3<Doubles>>
        spokes; ///< from `middle` to the vertices, in twos; zeros make them up to eights
    std::vector<Face> faces;
    std::vector<Index> corners;
    std::vector<std::array<Index, 3>> triangles; ///< cover the surface just once; anticlockwise from outside
    std::vector<Link> links;
    std::vector<Index> firstLinks; ///< of each vertex, and then the end of the last one's
    std::vector<Index> landmarks;  ///< of a large hull: the farthest vertex toward each cell of a cube map
    Vec3 middle;                   ///< the mean of the vertices
    double innerRadius = 0;        ///< m; of the largest ball that fits inside
    double outerRadius = 0;        ///< m; about `middle`

    /// Up to this many vertices, trying them all is faster than a climb from neighbour to neighbour.
    static constexpr Index fewVertices = 32;

    /// Along each edge of the cube map.
    static constexpr int cells = 8;

    /// Of a large hull, a vertex near the one that lies farthest in a direction.
    [[nodiscard]] Index landmarkToward(const Vec3& direction) const {
        const Vec3 size = abs(direction);
        const int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        const auto cell = [&](int other) {
            const double place = (direction[other % 3] / size[axis] + 1) * (cells / 2.0);
            return place > 0 ? static_cast<int>(min(place, cells - 1)) : 0;
        };
        const int side = 2 * axis + (direction[axis] < 0 ? 1 : 0);
        return landmarks[(side * cells + cell(axis + 1)) * cells + cell(axis + 2)];
    }

    /// The vertex that lies farthest in a direction, by a climb from `start`.
    [[nodiscard]] Index climb(const Vec3& direction, Index start) const {
        Index best = start;
        double farthest = dot(vertices[best], direction);
        do {
            start = best;
            for (const Link& link : linksOf(start)) {
                const double reach = dot(vertices[link.vertex], direction);
                best = reach > farthest ? link.vertex : best;
                farthest = max(reach, farthest);
            }
        } while (best != start);
        return best;
    }

    /// The face's vertices, anticlockwise from outside.
    [[nodiscard]] std::span<const Index> cornersOf(const Face& face) const {
        return {corners.data() + face.firstCorner, face.cornerCount};
    }
    [[nodiscard]] std::span<const Link> linksOf(Index vertex) const {
        return {links.data() + firstLinks[vertex], links.data() + firstLinks[vertex + 1]};
    }
};

/// The convex hull, or nothing if the points are not finite or lie in one plane, to about 1e-5 of their
/// extent.
std::optional<Hull> makeHull(std::span<const Vec3> points);

} // namespace ferretsim
