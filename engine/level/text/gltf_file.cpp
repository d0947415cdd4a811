// The triangles of a glTF scene. tinygltf would only turn the JSON into structs: it leaves accessors, their
// bounds and the nodes to its caller, gives no lines, and is slow to compile. So our own JSON reader is used.
#include "level/text/gltf_data.hpp"
#include "math/rotation.hpp"

#include <algorithm>
#include <numeric>

namespace ferretsim::gltf_reading {
namespace {

// The values of a primitive's "mode". Those below triangles are points and lines.
constexpr std::size_t trianglesMode = 4;
constexpr std::size_t stripMode = 5;
constexpr std::size_t fanMode = 6;

/// A file that only offers compression also has plain data. Other extensions are about looks, but for
/// quantisation, which is read.
void refuseCompression(const Json& root) {
    for (const Json& extension : itemsIn(root, "extensionsRequired"))
        if (extension.text.ends_with("_draco_mesh_compression") ||
            extension.text.ends_with("_meshopt_compression"))
            throw MeshFault("its meshes are compressed by " + extension.text +
                            ", which is not read; export it again without compression");
}

/// Null if the node does not have it.
const Json* rowIn(const Json& node, std::string_view key, std::size_t width) {
    const Json* row = node.member(key);
    if (row != nullptr && !row->isRowOf(width))
        throw MeshFault(row->place.line, "expected " + std::to_string(width) + " numbers for " +
                                             std::string(key) + ", found " + summaryOf(*row));
    return row;
}

Vec3 vectorFrom(const Json& row, std::size_t first = 0) {
    return {row.items[first].number, row.items[first + 1].number, row.items[first + 2].number};
}

Affine transformOf(const Json& node) {
    if (const Json* columns = rowIn(node, "matrix", 16))
        return {{vectorFrom(*columns), vectorFrom(*columns, 4), vectorFrom(*columns, 8)},
                vectorFrom(*columns, 12)};
    Affine transform;
    if (const Json* translation = rowIn(node, "translation", 3))
        transform.origin = vectorFrom(*translation);
    if (const Json* rotation = rowIn(node, "rotation", 4)) {
        const Vec3 v = vectorFrom(*rotation);
        transform.axes = axesOf(normalized(Quat{v.x, v.y, v.z, rotation->items[3].number}));
    }
    const Json* scale = rowIn(node, "scale", 3);
    return scale != nullptr ? transform * Affine::scaling(vectorFrom(*scale)) : transform;
}

struct VertexRange {
    Index first = 0;
    Index count = 0;
};

VertexRange addVertices(const std::vector<double>& coordinates, TriangleSoup& soup) {
    const Index first = countOf(soup.vertices);
    for (std::size_t i = 0; i < coordinates.size(); i += 3)
        soup.vertices.push_back({coordinates[i], coordinates[i + 1], coordinates[i + 2]});
    return {first, countOf(soup.vertices) - first};
}

std::vector<Index> cornersOfPrimitive(GltfData& data, const Json& primitive, VertexRange range) {
    const Json* indices = primitive.member("indices");
    std::vector<Index> corners(indices == nullptr ? range.count : 0);
    std::iota(corners.begin(), corners.end(), range.first);
    if (indices == nullptr)
        return corners;
    for (const double index : data.numbersOf(*indices, 1)) {
        if (!std::isfinite(index) || index < 0 || index >= range.count)
            throw MeshFault(indices->place.line, "a primitive has an index that is out of range; there are " +
                                                     std::to_string(range.count) + " vertices");
        corners.push_back(range.first + static_cast<Index>(index));
    }
    return corners;
}

TriangleSoup soupOfMesh(GltfData& data, const Json& mesh) {
    TriangleSoup soup;
    std::map<Index, VertexRange> ranges; // by accessor, since primitives with indices often share one
    for (const Json& primitive : itemsIn(mesh, "primitives")) {
        const Json* positions = requiredIn(primitive, "attributes").member("POSITION");
        const std::size_t mode = wholeIn(primitive, "mode", trianglesMode);
        if (mode > fanMode)
            throw MeshFault(primitive.place.line, "this mode is not one of glTF's");
        if (positions == nullptr || mode < trianglesMode)
            continue;
        const auto [range, isNew] = ranges.try_emplace(data.indexInto("accessors", *positions));
        if (isNew || primitive.member("indices") == nullptr)
            range->second = addVertices(data.numbersOf(*positions, 3), soup);
        addTriangles(mode == stripMode ? Topology::Strip
                     : mode == fanMode ? Topology::Fan
                                       : Topology::Triangles,
                     cornersOfPrimitive(data, primitive, range->second), soup);
    }
    return soup;
}

/// Holds the file's chosen scene, or else its first, or else all the nodes that have no parent, or else its
/// bare meshes.
MeshScene::Node topNodeOf(const GltfData& data, const MeshScene& scene) {
    MeshScene::Node top;
    if (const std::span<const Json> scenes = itemsIn(data.root(), "scenes"); !scenes.empty()) {
        const Json* chosen = data.root().member("scene");
        for (const Json& node :
             itemsIn(chosen != nullptr ? data.entryOf("scenes", *chosen) : scenes.front(), "nodes"))
            top.children.push_back(data.indexInto("nodes", node));
        return top;
    }
    std::vector<bool> hasParent(scene.nodes.size());
    for (const MeshScene::Node& node : scene.nodes)
        for (const Index child : node.children)
            hasParent[child] = true;
    for (Index node = 0; node < countOf(scene.nodes); ++node)
        if (!hasParent[node])
            top.children.push_back(node);
    top.meshes.resize(scene.nodes.empty() ? scene.meshes.size() : 0);
    std::iota(top.meshes.begin(), top.meshes.end(), 0);
    return top;
}

MeshScene::Node nodeOf(const GltfData& data, const Json& entry) {
    if (const Json* extensions = entry.member("extensions");
        extensions != nullptr && extensions->member("EXT_mesh_gpu_instancing") != nullptr)
        throw MeshFault(extensions->place.line, "the copies that EXT_mesh_gpu_instancing makes are not read; "
                                                "export it again without GPU instances");
    MeshScene::Node node{transformOf(entry)};
    for (const Json& child : itemsIn(entry, "children"))
        node.children.push_back(data.indexInto("nodes", child));
    if (const Json* mesh = entry.member("mesh"))
        node.meshes.push_back(data.indexInto("meshes", *mesh));
    return node;
}

} // namespace
} // namespace ferretsim::gltf_reading

namespace ferretsim {

TriangleSoup parseGltf(const NamedFile& file, const CompanionReader& read) {
    gltf_reading::GltfData data(file, read);
    gltf_reading::refuseCompression(data.root());
    MeshScene scene;
    for (const Json& mesh : gltf_reading::itemsIn(data.root(), "meshes"))
        scene.meshes.push_back(gltf_reading::soupOfMesh(data, mesh));
    for (const Json& node : gltf_reading::itemsIn(data.root(), "nodes"))
        scene.nodes.push_back(gltf_reading::nodeOf(data, node));
    scene.nodes.push_back(gltf_reading::topNodeOf(data, scene));
    return flattened(scene, countOf(scene.nodes) - 1);
}

} // namespace ferretsim
