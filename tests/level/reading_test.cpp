#include "level/levels.hpp"
#include "support/read_file.hpp"

#include <random>

namespace ferretsim::test {

TEST_CASE("The stored version 1 level reads as written") {
    Diagnostics diagnostics;
    const Level level = loadLevel(storedLevel, {}, diagnostics);
    checkSays(diagnostics.text(), "friction.rollingScale: this has no effect");
    CHECK(level.gravity == Vec3{0, -1.62, 0});
    CHECK((level.time.seconds == 0.5 && level.time.rate == 120 && level.time.substeps == 2));
    CHECK((!level.sleep && level.restitutionThreshold == 0.25));
    CHECK(resolveMaterial(level.materials.at(0)) == Material{300, 0.9, 0.7, 0.1, 2, 3, 0.02, 0.03, 0.5, 0.8});
    CHECK(resolveMaterial(level.materials.at(1)) == Material{700, 0.3, 0.3, 0.4, 1, 5, 0, 0, 1, 0.1});
    CHECK(level.materialPairs.at(0).friction == 2.5);
    CHECK(level.materialFileContents.pairs.at(1).kineticFriction == 0.4);
    CHECK(
        (level.combine.friction == CombineRule::Geometric && level.combine.restitution == CombineRule::Max));
    CHECK((level.friction.scale == 0.9 && level.friction.rollingScale == 2 && level.friction.pivot == 0.01));

    CHECK(poseOf(level.zones.at(0)).position == Vec3{1, 0.5, 0});
    CHECK(std::get<Box>(shapeOf(level.zones.at(0))).halfSize == Vec3{2, 0.5, 2});
    CHECK(level.zones.at(1).name == "zone1");

    REQUIRE(level.bodies.size() == 4);
    CHECK((level.bodies[0].name == "body0" && typeOf(level.bodies[0]) == BodyType::Static));
    CHECK(std::get<Box>(shapeOf(level.bodies[1].shape)).halfSize == Vec3{0.5, 1, 1.5});
    const BodySpec& leg = level.bodies[2];
    CHECK((leg.mass == 2 && leg.inertia->zz == 2.5 && leg.inertia->xz == 0.2 && leg.centerOfMass->y == 0.1));
    CHECK((leg.velocity.x == 1 && leg.angularVelocity.y == 3 && leg.force.z == 4 && leg.torque.y == 5));
    CHECK((leg.linearDamping == 0.1 && leg.angularDamping == 0.2 && leg.gravityScale == -1));
    CHECK(leg.lockRotation == AxisLocks{true, false, true});
    CHECK(leg.friction->anisotropy.value_or(Anisotropy{}).frame == AnisotropyFrame::Body);
    CHECK(leg.source.of("velocity") == Place{37, 7});

    const BodySpec& crates = level.bodies[3];
    CHECK(copyCount(crates) == 6);
    CHECK(copyName(crates, 4) == "crate_4");
    CHECK(copyPosition(crates, 4) == Vec3{22, 3, 0});
}

TEST_CASE("Every form of rotation turns x to y") {
    const std::string form = GENERATE("[0, 0, 3, 3]", "[0, 0, 1e-200, 1e-200]", "[0, 0, 1e200, 1e200]",
                                      R"({"axis": [0, 0, 1e-300], "degrees": 90})",
                                      R"({"axis": [0, 0, -5], "degrees": 360000270})",
                                      R"({"axis": [0, 0, 1], "radians": 1.5707963267948966})");
    const Quat q = rotationOf(levelOf(ballWith(R"("rotation": )" + form)).bodies[0].rotation);
    CHECK(length(rotate(q, {1, 0, 0}) - Vec3{0, 1, 0}) < 1e-15);
}

TEST_CASE("A plane is the half-space that its normal and offset state") {
    const Level level = levelOf(R"({"bodies": [{"shape": "plane", "normal": [0, 4, 0], "offset": 2}]})");
    const auto plane = std::get<Plane>(shapeOf(level.bodies[0].shape));
    CHECK(plane.normal == Vec3{0, 1, 0});
    CHECK(plane.offset == 0.5);
}

TEST_CASE("A level as people save and type it reads the same") {
    const std::string variant = GENERATE(
        "\xEF\xBB\xBF{\r\n\"bodies\": [{\"shape\": \"sphere\", \"radius\": 2}]\r\n}\r\n",
        "// a ball\n{\"bodies\": [{\"shape\": \"sphere\", /* m */ \"radius\": 2/**/}]} // the end",
        R"({"BODIES": [{"Radius": 20E-1, "Shape": "SPHERE"}]})",
        R"({"wind": null, "time": null, "bodies": [{"shape": {"type": "sphere", "radius": 2.0}, "mass": null}]})",
        R"({"materials": {"description": "none"}, "bodies": [{"shape": "sphere", "radius": 2, "description": "x"}]})");
    CHECK(levelJson(levelOf(variant)) ==
          levelJson(levelOf(R"({"bodies": [{"shape": "sphere", "radius": 2}]})")));
}

TEST_CASE("A written level reads back to the same values without the disk") {
    const Level level = storedWith({"bodies.wall.position=[0.1, 1e-310, 1.7976931348623157e308]",
                                    R"(bodies.wall.name=a "b" \ é)", "materials.WOOD.friction=0.1"});
    const Level again = levelOf(levelJson(level), {}, namedFiles(level));
    CHECK(levelJson(again) == levelJson(level));
    CHECK(again.bodies[1].position == Vec3{0.1, 1e-310, 1.7976931348623157e308});
    CHECK(again.bodies[1].name == R"(a "b" \ é)");
    CHECK(again.bodies[2].rotation == RotationSpec{{0, 0, 2}, 90, RotationSpec::Form::Degrees});
    CHECK(again.bodies[2].inertia->yz == 0.3);
    CHECK(again.bodies[2].lockRotation == AxisLocks{true, false, true});
    CHECK(again.bodies[2].ignoreLayers == std::vector<std::string>{"walls"});
    CHECK(copyCount(again.bodies[3]) == 6);
    const NamedMaterials named(again);
    CHECK(named[named.find(again.bodies[3].material.name)].kineticFriction == 0.1);
}

TEST_CASE("Shapes, markers, wind and the timeline are written with all their keys") {
    const Level level = storedShapesWith();
    const Level again = levelOf(levelJson(level), {}, namedFiles(level));
    CHECK(levelJson(again) == levelJson(level));
    CHECK((*again.bodies[0].shape.heights)[1][2] == 5);
    CHECK((again.bodies[2].sensor && !again.bodies[2].enabled && again.bodies[3].asleep));
    CHECK(again.bodies[7].shapes.at(1).shape.size == Vec3{1, 2, 0.01});
    CHECK(again.markers.at(0).parent == "mast");
    CHECK((again.wind.at(0).maxSpeed == 20 && !again.wind.at(1).maxSpeed && !again.wind.at(1).bodies));
    CHECK(again.timeline.at(0).set.value_or(PathValues{}).size() == 5);
}

TEST_CASE(
    "A damaged level is refused with a line, or reads to something that can be written and read again") {
    const bool ofShapes = GENERATE(false, true);
    const std::string clean = readFile(ofShapes ? storedShapes : storedLevel, mostLevelBytes);
    const std::vector<NamedFile> files = namedFiles(ofShapes ? storedShapesWith() : storedWith());
    const std::array pieces{"", "0", "-", "null", "\"", ",", "[]", "{}", "[", "}", "x", "/*", "\n", "e9"};
    std::mt19937 random(1);
    for (int trial = 0; trial < 1000; ++trial) {
        std::string text = clean;
        const std::size_t at = random() % text.size();
        const std::size_t removed = random() % 4;
        text.replace(at, removed, pieces[random() % pieces.size()]);
        CAPTURE(text);
        std::string written;
        try {
            written = levelJson(levelOf(text, {}, files));
        } catch (const InputError& error) {
            REQUIRE(error.first().place.line > 0);
            continue;
        }
        REQUIRE(levelJson(levelOf(written, {}, files)) == written);
    }
}

} // namespace ferretsim::test
