#include "geometry/hull.hpp"
#include "geometry/mesh.hpp"
#include "level/check/check.hpp"
#include "level/keys/slot.hpp"
#include "level/levels.hpp"

namespace ferretsim::test {
namespace {

const TriangleMesh& meshAt(const Level& level, Index body) {
    return *std::get<Mesh>(level.bodies[body].shape.built->shape).data;
}

const Polyhedron* hullAt(const Level& level, Index body) {
    return std::get<Hull>(level.bodies[body].shape.built->shape).data.get();
}

} // namespace

TEST_CASE("A heightfield is centred, with x along its rows, and scenery is static by default") {
    const Level level = storedShapesWith();
    const TriangleMesh& hill = meshAt(level, 0);
    CHECK(hill.triangles.size() == 4);
    CHECK((hill.bounds.low == Vec3{-2, 0, -0.25} && hill.bounds.high == Vec3{2, 5, 0.25}));
    for (const Vec3& vertex : hill.vertices)
        CHECK(vertex.y == (vertex.x + 2) / 2 + (vertex.z > 0 ? 3 : 0));
    CHECK(meshAt(level, 1).bounds.high == Vec3{1, 2, 3});
    CHECK((typeOf(level.bodies[0]) == BodyType::Static && typeOf(level.bodies[1]) == BodyType::Kinematic));
    CHECK(std::get<Capsule>(shapeOf(level.bodies[5].shape)).halfLength == 0.5);
}

TEST_CASE("Paths reach points, heights and parts") {
    const Level level = storedShapesWith({"bodies.hill.heights[1][2]=9", "bodies.ramp.shape.vertices[3].y=4",
                                          "bodies.boat.shapes.sail.size.y=3", "bodies.shell.scale.x=2",
                                          "bodies.rock.points=[[0,0,0],[2,0,0],[0,2,0],[0,0,2],[2,2,2]]"});
    CHECK(meshAt(level, 0).bounds.high.y == 9);
    CHECK(meshAt(level, 1).bounds.high.y == 8);
    CHECK(meshAt(level, 2).bounds.high == Vec3{2000, 500, 200});
    CHECK(hullAt(level, 4)->vertices.size() == 5);
    CHECK(level.bodies[7].shapes[1].shape.size == Vec3{1, 3, 0.01});
}

TEST_CASE("Equal hulls are built once, and a copy of the level rebuilds only what was changed") {
    const std::string rock = R"({"shape": "hull", "points": [[0,0,0], [1,0,0], [0,1,0], [0,0,1]]})";
    Level base = levelOf(R"({"bodies": [)" + rock + ',' + rock + "]}");
    CHECK(hullAt(base, 0) == hullAt(base, 1));

    const Slot slot(base, "bodies[1].points[1].x", "--vary");
    Level copy = base;
    Diagnostics diagnostics;
    slot.set(copy, 5.0, diagnostics);
    checkLevel(copy, diagnostics);
    CHECK(hullAt(copy, 0) == hullAt(base, 0));
    CHECK(boundsOf(shapeOf(copy.bodies[1].shape), {}).high.x == 5);
    CHECK((*base.bodies[1].shape.points)[1][0] == 1);
}

TEST_CASE("Each mistake in a shape gets one message with its cause") {
    const std::string corners = R"("shape": "mesh", "vertices": [[0,0,0], [1,0,0], [0,0,1], [2,0,0]], )";
    for (const auto& [keys, words] : Mistakes{
             {R"("shape": "capsule", "radius": 1)", R"(a capsule needs "length")"},
             {R"("shape": {"type": "cylinder", "radius": 1, "height": 1})", R"(did you mean "length")"},
             {R"("shape": "hull")", R"(a hull needs "points" or "file")"},
             {R"("shape": "hull", "points": [[0,0,0], [1,0,0], [0,0,1], [1,0,1]])",
              "points: the hull is flat"},
             {R"("shape": "hull", "points": [[0,0,0], [1,0,0], [0,1], [1,0,1]])",
              "points[2]: expected a list of 3"},
             {R"("shape": "hull", "points": [[0,0], [1,0,0], [0,1,0], [1,0]])",
              "points[0]: expected a list of 3"},
             {R"("shape": "hull", "points": [0, 0, 0, 1, 0, 0])", "points[0]: expected a list of 3"},
             {R"("shape": "hull", "points": [[0,0,0], [1,0,0], [0,"one",0]])",
              "points[2][1]: expected a number"},
             {R"("shape": "hull", "points": [[0,0,0]], "file": "a.obj")", "found both"},
             {R"("shape": "hull", "points": [[0,0,1e300]], "scale": 1e300)", "too large"},
             {R"("shape": "hull", "file": "absent.obj")", R"(cannot read "absent.obj": No such file)"},
             {R"("shape": "hull", "file": "a.obj", "scale": 0)", "above 0"},
             {corners + R"("triangles": [[0,1,2], [0,1,4]])", "triangles[1]: the index 4 is out of range"},
             {corners + R"("triangles": [[0,1,1.5]])", "whole number from 0 to 3"},
             {corners + R"("triangles": [[0,1,3]])", "none of its triangles has any area"},
             {corners + R"("triangles": [[0,1,2]], "type": "dynamic")", "has a hole at the edge"},
             {R"("shape": "terrain", "heights": [[0,0], [0,0,0]])", "heights[1]: expected a list of 2"},
             {R"("shape": "terrain", "heights": [[0,0]])", "at least 2 rows"},
             {R"("shape": "terrain", "heights": [0, 0])", "put each row in"},
             {R"("shapes": [])", R"("shape" is missing)"},
             {R"("shape": "plane", "shapes": [{"type": "plane"}])", "found both"},
             {R"("radius": 1, "shapes": [{"type": "plane"}])", "belong to its parts"},
             {R"("shapes": [{"type": "box"}])", R"(bodies.body0.shapes[0]: a box needs "size")"},
             {R"("shapes": [{"name": "a", "type": "plane", "material": "Mdu"}])",
              "shapes.a.material: no material"},
             {R"("shapes": [{"name": "a", "type": "plane"}, {"name": "a", "type": "plane"}])", "is taken"},
             {R"("type": "dynamic", "shapes": [{"type": "plane"}])", "cannot be dynamic"},
         }) {
        const std::vector<NamedFile> files{{"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"}};
        checkSays(messagesOf(R"({"bodies": [{)" + keys + "}]}", {}, files), words);
    }
}

} // namespace ferretsim::test
