// glTF and COLLADA.
#include "level/levels.hpp"
#include "level/text/mesh_file.hpp"

#include <fmt/format.h>

namespace ferretsim::test {
namespace {

void checkSoupVertices(const TriangleSoup& soup, const std::vector<Vec3>& expected) {
    REQUIRE(soup.vertices.size() == expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i)
        CHECK(length(soup.vertices[i] - expected[i]) < 1e-12);
}

void checkSceneFault(const NamedFile& file, std::string_view words) {
    std::string message;
    try {
        parseMeshFile(file);
    } catch (const MeshFault& fault) {
        message = fault.what();
    }
    CAPTURE(message, words);
    CHECK(message.find(words) != std::string::npos);
}

using SoupTriangles = std::vector<std::array<Index, 3>>;

/// A unit square in signed bytes, with one to spare after each vertex; then the indices 1 2 3, and the vertex
/// [0, 0, -127].
constexpr std::string_view squareBytes("\0\0\0x\1\0\0x\0\1\0x\1\1\0x\1\2\3x\0\0\x81x", 24);
constexpr const char* squareUri =
    R"(, "uri": "data:application/octet-stream;base64,AAAAeAEAAHgAAQB4AQEAeAECA3gAAIF4")";

struct SquareGltf {
    std::string primitive = R"(, "mode": 5)";
    std::string accessor{};
    std::string nodes = R"({"mesh": 0})";
    std::string buffer = squareUri;
    std::string more{};

    [[nodiscard]] NamedFile file() const {
        return {"meshes/a.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [)" +
                                     nodes + R"(],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0})" +
                                     primitive + R"(}]}],
            "accessors": [{"bufferView": 0, "componentType": 5120, "count": 4, "type": "VEC3")" +
                                     accessor + R"(},
                          {"bufferView": 1, "componentType": 5121, "count": 3, "type": "SCALAR"}],
            "bufferViews": [{"buffer": 0, "byteLength": 16, "byteStride": 4}, {"buffer": 0, "byteOffset": 16, "byteLength": 8}],
            "buffers": [{"byteLength": 24)" +
                                     buffer + "}]" + more + '}'};
    }
};

std::string colladaWith(std::string_view faces, std::string_view nodes, std::string_view asset = "") {
    return fmt::format(R"(<COLLADA><asset>{}</asset><library_geometries><geometry id="g"><mesh>
        <source id="s"><float_array>0 0 0 9  1 0 0 9  1 1 0 9  0 1 0 9</float_array>
        <technique_common><accessor count="4" stride="4"/></technique_common></source>
        <vertices id="v"><input semantic="POSITION" source="#s"/></vertices>{}</mesh></geometry></library_geometries>
        <library_nodes><node id="lifted"><translate>0 0 1</translate><instance_geometry url="#g"/></node></library_nodes>
        <library_visual_scenes><visual_scene>{}</visual_scene></library_visual_scenes></COLLADA>)",
                       asset, faces, nodes);
}

} // namespace

TEST_CASE("glTF gives strips, fans and indexed triangles") {
    checkSoupVertices(parseMeshFile(SquareGltf{}.file()), {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}});
    CHECK(parseMeshFile(SquareGltf{}.file()).triangles == SoupTriangles{{0, 1, 2}, {1, 3, 2}});
    CHECK(parseMeshFile(SquareGltf{R"(, "mode": 6)"}.file()).triangles ==
          SoupTriangles{{0, 1, 2}, {0, 2, 3}});
    CHECK(parseMeshFile(SquareGltf{R"(, "indices": 1)"}.file()).triangles == SoupTriangles{{1, 2, 3}});
}

TEST_CASE("glTF positions may be normalised and sparse") {
    const SquareGltf gltf{.accessor = R"(, "normalized": true, "sparse": {"count": 1,
        "indices": {"bufferView": 1, "byteOffset": 1, "componentType": 5121}, "values": {"bufferView": 1, "byteOffset": 4}})"};
    constexpr double k = 1.0 / 127;
    checkSoupVertices(parseMeshFile(gltf.file()), {{0, 0, 0}, {k, 0, 0}, {0, 0, -1}, {k, k, 0}});
}

TEST_CASE("a glTF node scales, then turns, then moves, within its parent") {
    const SquareGltf gltf{.nodes = R"({"matrix": [1,0,0,0, 0,1,0,0, 0,0,2,0, 0,0,5,1], "children": [1]},
        {"mesh": 0, "scale": [2, 3, 1], "rotation": [0, 0, 1, 1], "translation": [1, 0, 1]}, {"mesh": 0})"};
    checkSoupVertices(parseMeshFile(gltf.file()), {{1, 0, 7}, {1, 2, 7}, {-2, 0, 7}, {-2, 2, 7}});
}

TEST_CASE("a glTF buffer may be a chunk, or a file that the level keeps") {
    const auto sized = [](std::size_t size) {
        return std::string{static_cast<char>(size % 256), static_cast<char>(size / 256), 0, 0};
    };
    const std::string json = SquareGltf{.buffer = ""}.file().contents;
    const std::string chunks =
        sized(json.size()) + "JSON" + json + sized(24) + "BIN" + '\0' + std::string(squareBytes);
    const std::string glb = "glTF" + sized(2) + sized(12 + chunks.size()) + chunks;
    CHECK(parseMeshFile({"a.glb", glb}).triangles.size() == 2);
    for (std::size_t size = 4; size < glb.size(); ++size)
        CHECK_THROWS_AS(parseMeshFile({"a.glb", glb.substr(0, size)}), MeshFault);

    const std::vector<NamedFile> files{SquareGltf{.buffer = R"(, "uri": "a.bin")"}.file(),
                                       {"meshes/a.bin", std::string(squareBytes)}};
    const std::vector<NamedFile> kept =
        namedFiles(levelOf(R"({"bodies": [{"shape": "mesh", "file": "meshes/a.gltf"}]})", {}, files));
    REQUIRE(kept.size() == 2);
    CHECK(kept[1].name == "meshes/a.bin");
}

TEST_CASE("bad glTF is refused with its cause") {
    checkSceneFault(SquareGltf{.nodes = R"({"children": [1]}, {"children": [0]})"}.file(), "contains itself");
    checkSceneFault(SquareGltf{.nodes = R"({"mesh": 3})"}.file(), "line 1: the index 3 is out of range");
    checkSceneFault(SquareGltf{.accessor = R"(, "byteOffset": 2)"}.file(), "line 3: an accessor ends after");
    checkSceneFault(SquareGltf{.buffer = R"(, "uri": "https://example.invalid/a.bin")"}.file(),
                    "is not fetched");
    checkSceneFault(SquareGltf{.more = R"(, "extensionsRequired": ["KHR_draco_mesh_compression"])"}.file(),
                    "without compression");
    std::string doubling;
    for (int i = 1; i < 100; ++i)
        doubling += fmt::format(R"({{"children": [{0}, {0}]}},)", i);
    checkSceneFault(SquareGltf{.nodes = doubling + R"({"mesh": 0})"}.file(), "past the limit");
}

TEST_CASE("COLLADA gives each kind of face") {
    const std::string inputs =
        R"(<input semantic="NORMAL" offset="0"/><input semantic="VERTEX" offset="1"/>)";
    for (const std::string kind : {"triangles", "polylist", "polygons", "trifans", "tristrips"}) {
        const std::string faces =
            fmt::format("<{0}>{1}<vcount>4</vcount><p>7 0 7 1 7 2 7 3</p></{0}>", kind, inputs);
        const TriangleSoup soup =
            parseCollada(colladaWith(faces, R"(<node><instance_geometry url="#g"/></node>)"));
        CHECK(soup.triangles.size() == (kind == "triangles" ? 1 : 2));
    }
}

TEST_CASE("COLLADA applies its nodes in order, then its unit and its up axis") {
    const std::string nodes =
        R"(<node><matrix>1 0 0 5  0 1 0 0  0 0 1 0  0 0 0 1</matrix><rotate>0 0 1 90</rotate>
        <scale>2 1 1</scale><instance_node url="#lifted"/></node>)";
    checkSoupVertices(parseCollada(colladaWith("", nodes, R"(<unit meter="0.5"/><up_axis>Z_UP</up_axis>)")),
                      {{2.5, 0.5, 0}, {2.5, 0.5, -1}, {2, 0.5, -1}, {2, 0.5, 0}});
}

TEST_CASE("bad COLLADA is refused with its cause") {
    const char* use = R"(<node><instance_geometry url="#g"/></node>)";
    checkSceneFault({"a.dae", colladaWith("<triangles><p>0 1 4</p></triangles>", use)},
                    "line 4: the index 4");
    checkSceneFault({"a.dae", colladaWith("", R"(<node id="n"><instance_node url="#n"/></node>)")},
                    "contains itself");
    checkSceneFault({"a.dae", colladaWith("", R"(<node><instance_node url="b.dae#n"/></node>)")},
                    "other files are not read");
    checkSceneFault({"a.dae", "<COLLADA>\n<asset"}, "line 2: this is not well-formed");
}

} // namespace ferretsim::test
