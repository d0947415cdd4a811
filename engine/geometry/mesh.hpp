#pragma once

#include "geometry/bounds_tree.hpp"

namespace ferretsim {

/// What a Mesh refers to. All is in the mesh's own frame.
struct TriangleMesh {
    std::vector<Vec3> vertices;
    std::vector<std::array<Index, 3>> triangles;
    Bounds bounds;
    BoundsTree tree; ///< its items are the triangles

    [[nodiscard]] Triangle triangle(Index index) const {
        const auto [a, b, c] = triangles[index];
        return {{vertices[a], vertices[b], vertices[c]}};
    }
};

/// Drops the triangles that have no area, which may leave none. Each index must name a vertex.
Mesh makeMesh(std::vector<Vec3> vertices, std::vector<std::array<Index, 3>> triangles);

} // namespace ferretsim
