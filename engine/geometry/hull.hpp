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
    Vec3 middle;                   ///< the mean of the vertices
    double innerRadius = 0;        ///< m; of the largest ball that fits inside
    double outerRadius = 0;        ///< m; about `middle`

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
