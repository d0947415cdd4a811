#include "level/text/mesh_scene.hpp"

#include "level/limits.hpp"

namespace ferretsim {
namespace {

/// What a node comes to with all that is under it. These are doubles, since each level may multiply them.
struct SceneTotals {
    double uses = 0; ///< of nodes and meshes
    double vertices = 0;
    double triangles = 0;
};

SceneTotals totalsAt(const MeshScene& scene, const MeshScene::Node& node,
                     const std::vector<SceneTotals>& known) {
    SceneTotals sum{1};
    const auto add = [&](const SceneTotals& more) {
        sum = {sum.uses + more.uses, sum.vertices + more.vertices, sum.triangles + more.triangles};
    };
    for (const Index child : node.children)
        add(known[child]);
    for (const Index mesh : node.meshes)
        add({1, static_cast<double>(scene.meshes[mesh].vertices.size()),
             static_cast<double>(scene.meshes[mesh].triangles.size())});
    return sum;
}

SceneTotals totalsUnder(const MeshScene& scene, Index root) {
    std::vector<SceneTotals> totals(scene.nodes.size());
    std::vector<Index> childrenDone(scene.nodes.size(), noIndex); // until the node is entered
    childrenDone[root] = 0;
    for (std::vector trail{root}; !trail.empty();) {
        const Index at = trail.back();
        const MeshScene::Node& node = scene.nodes[at];
        if (childrenDone[at] == node.children.size()) {
            totals[at] = totalsAt(scene, node, totals);
            trail.pop_back();
        } else if (const Index child = node.children[childrenDone[at]++]; childrenDone[child] == noIndex) {
            childrenDone[child] = 0;
            trail.push_back(child);
        } else if (totals[child].uses == 0) {
            throw MeshFault("a node contains itself");
        }
    }
    return totals[root];
}

void addPlacedMesh(const TriangleSoup& mesh, const Affine& transform, TriangleSoup& soup) {
    const Index first = countOf(soup.vertices);
    for (const Vec3& vertex : mesh.vertices)
        if (!isFinite(soup.vertices.emplace_back(transform * vertex)))
            throw MeshFault("a vertex is not finite");
    for (const auto& [a, b, c] : mesh.triangles)
        soup.triangles.push_back({first + a, first + b, first + c});
}

} // namespace

void addTriangles(Topology topology, std::span<const Index> corners, TriangleSoup& soup) {
    const std::size_t step = topology == Topology::Triangles ? 3 : 1;
    for (std::size_t i = 0; i + 2 < corners.size(); i += step) {
        std::array triangle{corners[topology == Topology::Fan ? 0 : i], corners[i + 1], corners[i + 2]};
        if (topology == Topology::Strip && i % 2 == 1)
            std::swap(triangle[1], triangle[2]);
        soup.triangles.push_back(triangle);
    }
}

TriangleSoup flattened(const MeshScene& scene, Index root) {
    const SceneTotals totals = totalsUnder(scene, root);
    const double triangles = max(totals.triangles, max(totals.uses, totals.vertices / 3));
    refuseTooManyTriangles(static_cast<std::size_t>(min(triangles, mostTriangles + 1)));
    TriangleSoup soup;
    soup.vertices.reserve(static_cast<std::size_t>(totals.vertices));
    soup.triangles.reserve(static_cast<std::size_t>(totals.triangles));
    for (std::vector pending{std::pair{root, Affine{}}}; !pending.empty();) {
        const MeshScene::Node& node = scene.nodes[pending.back().first];
        const Affine transform = pending.back().second * node.transform;
        pending.pop_back();
        for (const Index mesh : node.meshes)
            addPlacedMesh(scene.meshes[mesh], transform, soup);
        for (const Index child : node.children)
            pending.emplace_back(child, transform);
    }
    return soup;
}

// A triangle needs at most three vertices and three corners.
void DecodingBudget::spend(std::size_t count) {
    spent_ += count;
    refuseTooManyTriangles(spent_ / 6);
}

} // namespace ferretsim
