// The scene graph that glTF and COLLADA have in common.
#pragma once

#include "level/text/mesh_file.hpp"

#include <span>

namespace ferretsim {

/// Takes points from a node's frame to its parent's. It may stretch, shear and mirror.
struct Affine {
    Mat3 axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    Vec3 origin{};

    static Affine scaling(const Vec3& k) { return {{{k.x, 0, 0}, {0, k.y, 0}, {0, 0, k.z}}}; }
    static Affine moving(const Vec3& offset) { return {.origin = offset}; }

    Vec3 operator*(const Vec3& point) const { return axes * point + origin; }
    Affine operator*(const Affine& child) const {
        return {{axes * child.axes.x, axes * child.axes.y, axes * child.axes.z}, *this * child.origin};
    }
};

/// A node may be the child of several, and a mesh may be on several nodes.
struct MeshScene {
    struct Node {
        Affine transform{};
        std::vector<Index> children{};
        std::vector<Index> meshes{};
    };

    std::vector<Node> nodes;
    std::vector<TriangleSoup> meshes;
};

enum class Topology : std::uint8_t { Triangles, Strip, Fan };

void addTriangles(Topology topology, std::span<const Index> corners, TriangleSoup& soup);

// These throw MeshFault.

/// Each use of a mesh under `root`, where its nodes put it. The uses are counted before any is made.
TriangleSoup flattened(const MeshScene& scene, Index root);

/// Counts the vertices and corners that a reader decodes, since a small file can use the same ones many
/// times.
class DecodingBudget {
public:
    void spend(std::size_t count);

private:
    std::size_t spent_ = 0;
};

} // namespace ferretsim
