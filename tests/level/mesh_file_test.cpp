#include "level/levels.hpp"
#include "level/text/mesh_file.hpp"
#include "support/text.hpp"

#include <bit>
#include <cmath>
#include <numbers>
#include <random>

namespace ferretsim::test {
namespace {

double areaOf(const TriangleSoup& soup) {
    double area = 0;
    for (const auto [a, b, c] : soup.triangles)
        area += length(cross(soup.vertices[b] - soup.vertices[a], soup.vertices[c] - soup.vertices[a])) / 2;
    return area;
}

/// One right triangle with these legs, under a header that looks like text.
std::string binaryStl(float leg, std::uint32_t count = 1) {
    std::string bytes = "solid part";
    bytes.resize(80, ' ');
    const auto append = [&](std::uint32_t word) {
        for (unsigned i = 0; i < 4; ++i)
            bytes += static_cast<char>(word >> (8 * i));
    };
    append(count);
    for (const float number : std::array<float, 12>{0, 0, 1, 0, 0, 0, leg, 0, 0, 0, leg, 0})
        append(std::bit_cast<std::uint32_t>(number));
    return bytes.append(2, '\0');
}

std::string levelWithFile(const std::string& type, const std::string& name) {
    return R"({"bodies": [{"shape": ")" + type + R"(", "file": ")" + name + R"("}]})";
}

} // namespace

TEST_CASE("OBJ is read as exporters write it") {
    const TriangleSoup soup =
        parseObj("\xEF\xBB\xBFv 0 0 0 1 0 0\r\nmtllib absent.mtl\r\no First\r\n"
                 "v 2.0e+0 0 0\r\nv\t+2 0 1 # a note\r\nv 0 0 1\r\nvt 0 0\r\nvn 0 1 0\r\n"
                 "usemtl None\r\ns off\r\nf 1/1/1 2/1/1 \\\r\n 3/1/1 4/1/1\r\nl 1 2\r\n"
                 "g Second\r\nv 0 0.3 0\r\nv 1 0.3 0\r\nv 0 0.3 1\r\nf -3//1 -2//1 -1//1 # end\r\n"
                 "f 1 1 2");
    CHECK(soup.triangles.size() == 4);
    CHECK(soup.vertices.at(4).y == 0.3);
    CHECK(areaOf(soup) == 2.5);
}

TEST_CASE("The triangles of a concave face cover just that face") {
    std::mt19937 random(1);
    for (int trial = 0; trial < 200; ++trial) {
        // A star about the origin, whose area is that of its sectors.
        const int corners = 4 + trial % 17;
        const double sector = (trial % 2 == 0 ? 2 : -2) * std::numbers::pi / corners;
        std::vector<double> radii(corners);
        for (double& radius : radii)
            radius = 0.1 + static_cast<double>(random() % 1000) / 500;
        std::string text;
        std::string face = "f";
        double area = 0;
        for (int i = 0; i < corners; ++i) {
            text += "v " + numberText(radii[i] * std::cos(i * sector)) + " 1 " +
                    numberText(radii[i] * std::sin(i * sector)) + '\n';
            face += ' ' + std::to_string(i + 1);
            area += radii[i] * radii[(i + 1) % corners] * std::abs(std::sin(sector)) / 2;
        }
        CHECK(std::abs(areaOf(parseObj(text + face)) - area) < 1e-12);
    }
}

TEST_CASE("STL is read as text and as binary, whatever its header says") {
    const std::string solid =
        "SOLID vertex\r\n facet normal nan nan nan\r\n  outer loop\r\n   vertex 0 0 0\r\n"
        "   vertex 2.000000E+000 0 0\r\n   vertex 0 2 0\r\n  endloop\r\n endfacet\r\nendsolid\r\n";
    CHECK(areaOf(parseStl(solid + solid)) == 4);
    CHECK(areaOf(parseStl(binaryStl(3))) == 4.5);
}

TEST_CASE("STL is read however its exporter ends it") {
    const std::string facet = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 2 0\n";
    for (const char* ending :
         {"endloop\nendfacet\nend solid part\n", "endloop\nendfacet\n", "endloop\nendfacet",
          "end loop\nend facet\nEND SOLID", "endloop\nendfacet\nend\n"})
        CHECK(areaOf(parseStl("solid part\n" + facet + ending)) == 2);
    CHECK(areaOf(parseStl(binaryStl(3, 0))) == 4.5);
}

TEST_CASE("A level gives back the bytes of its mesh files, once each") {
    const std::vector<NamedFile> files = namedFiles(levelOf(
        R"({"bodies": [{"shape": "mesh", "file": "a.STL"}, {"shapes": [{"type": "mesh", "file": "a.STL", "scale": 2}]}]})",
        {}, {{"a.STL", binaryStl(1)}}));
    REQUIRE(files.size() == 1);
    CHECK(files[0].contents == binaryStl(1));
}

TEST_CASE("A bad mesh file gets its name and the cause") {
    const std::string three = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    const std::string facet = "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n";
    const auto says = [](const std::string& name, const std::string& contents, const std::string& words) {
        checkSays(messagesOf(levelWithFile("mesh", name), {}, {{name, contents}}),
                  '"' + name + "\": " + words);
    };
    says("a.fbx", three, "expected a name that ends in .obj, .stl, .gltf, .glb or .dae");
    says("a.obj", "", "the file is empty");
    says("a.obj", "# nothing\n", "it has no vertices");
    says("a.obj", three, "it has no faces");
    says("a.obj", three + "v 1 2", "line 4: a vertex has 2 of its 3");
    says("a.obj", three + "v", "line 4: a vertex has 0 of its 3");
    says("a.obj", three + "v nan 0 0\n", R"(line 4: expected a finite number, found "nan")");
    says("a.obj", three + "v 1e999 0 0\n", "line 4: expected a finite number");
    says("a.obj", three + "v 0,5,0\n", R"(line 4: expected a finite number, found "0,5,0")");
    says("a.obj", three + "f 1 2 3\nf 1 2", "line 5: a face has 2 corners");
    CHECK(parseObj(three + "f 1 2\nf 1 2 3\nf 2 3").triangles.size() == 1); // loose edges
    says("a.obj", three + "f 1 2 3\nf", "line 5: a face has 0 corners");
    says("a.obj", three + "f 1 2 4\nf 1 2 3\n", "line 4: the index 4 is out of range");
    says("a.obj", three + "f 1 2 -4\n", "line 4: the index -4 is out of range");
    says("a.obj", three + "f 1 2 4294967299\n", "line 4: the index 4294967299 is out of range");
    says("a.obj", three + "f 1 2 -4294967297\n", "line 4: the index -4294967297 is out of range");
    says("a.obj", three + "f 1 2 18446744073709551619\n", "line 4: the index");
    says("a.obj", three + "f 0 1 2\n", "line 4: a face has an index that is 0");
    says("a.stl", three, "this is not STL");
    says("a.stl", facet, "line 5: the file is truncated");
    says("a.stl", facet + "endloop\nendfacet\n", "line 7: a facet has 2 vertices");
    says("a.stl", facet + "vertex inf 0 0\n", "line 6: expected a finite number");
    says("a.stl", binaryStl(1, 2), "the file is truncated: its header says 2 triangles, but it holds 1");
    says("a.stl", binaryStl(1, 0) + "spare", "its header says 0 triangles, but it holds 1");
    says("a.stl", binaryStl(1).substr(0, 83), "the file is truncated");
    says("a.stl", binaryStl(std::numeric_limits<float>::quiet_NaN()),
         "triangle 1 has a corner that is not finite");
    checkSays(messagesOf(levelWithFile("hull", "a.stl"), {}, {{"a.stl", binaryStl(1)}}),
              R"("a.stl": the hull is flat)");
}

} // namespace ferretsim::test
