// Markers, wind and the timeline.
#include "level/levels.hpp"

namespace ferretsim::test {
namespace {

std::string sceneWith(const std::string& keys) {
    return R"({"zones": [{"name": "duct", "shape": "sphere", "radius": 1}],
               "bodies": [{"name": "floor", "shape": "plane"},
                          {"name": "ball", "shape": "sphere", "radius": 1, "repeat": {"count": [2, 1, 1]}}], )" +
           keys + '}';
}

} // namespace

TEST_CASE("Each mistake in markers, wind or timeline entries gets one message with its cause") {
    for (const auto& [keys, words] : Mistakes{
             {R"("markers": [{"name": "ball_1"}])", "taken by a copy"},
             {R"("markers": [{"name": "floor"}])", "taken by the body on line 2"},
             {R"("markers": [{"name": "a"}, {"name": "a"}])", "is taken"},
             {R"("markers": [{"parent": "flor"}])", R"(did you mean "floor")"},
             {R"("markers": [{"parent": "ball"}])", R"(such as "ball_0")"},
             {R"("markers": [{"parent": "a"}, {"name": "a", "parent": "b"}, {"name": "b", "parent": "a"}])",
              R"(cycle: "a" on "b" on "a")"},
             {R"("wind": [5, 0, 0])", R"(write it as {"velocity")"},
             {R"("wind": {"drag": -1})", "wind.drag: expected a number, 0 or more"},
             {R"("wind": {"bodies": ["floor"]})", R"("floor", which has a plane)"},
             {R"("wind": {"bodies": ["ball_2"]})", "no body is named"},
             {R"("wind": {"shapes": ["sail"]})", "no part of a compound is named"},
             {R"("wind": {"zone": "Duct"})", R"(did you mean "duct")"},
             {R"("wind": {"from": 2, "until": 1})", "2 is after"},
             {R"("wind": {"velocity": [1e200, 0, 0], "maxSpeed": 1e200})", "would overflow"},
             {R"("wind": [{"name": "a"}, {"name": "a"}])", "taken by the wind"},
             {R"("timeline": [{"time": 1}])",
              R"(expected "set", "impulse", "setMotor", "explosion" or "stop")"},
             {R"("timeline": [{"set": {}}])", R"("time" is missing)"},
             {R"("timeline": [{"time": -1, "set": {}}])", "0 or more"},
             {R"("timeline": [{"time": 1, "setMotor": {}}])", R"("joint" is missing)"},
             {R"("timeline": [{"time": 1, "impulse": {"body": "bal", "impulse": [1, 0, 0]}}])",
              R"(did you mean "ball")"},
             {R"("timeline": [{"time": 1, "impulse": {"body": "floor", "impulse": [1, 0, 0]}}])", "warning"},
         })
        checkSays(messagesOf(sceneWith(keys)), words);
}

TEST_CASE("A path that the timeline cannot set is refused when the level is read") {
    for (
        const auto& [member, words] : Mistakes{
            {R"("bodies.ball.mass": 1)",
             R"(level.json:4:1: error: timeline[0].set["bodies.ball.mass"]: the timeline cannot set "mass")"},
            {R"("time.rate": 1)", R"(cannot set "time")"},
            {R"("zones.duct.radius": 1)", R"(cannot set "radius")"},
            {R"("wind.name": "gale")", R"(cannot set "name")"},
            {R"("wind.zone": "Duct")", R"(set["wind.zone"]: no zone is named "Duct")"},
            {R"("wind.bodies": ["ball", "floor"])", R"("floor", which has a plane)"},
            {R"("wind.shapes": ["sail"])", "no part of a compound is named"},
            {R"("bodies.ball": {})", "as a whole"},
            {R"("bodies": [])", "as a whole"},
            {R"("joints.door.enabled": true)", R"(no joint is named "door")"},
            {R"("bodies.ball.velocty": [0, 0, 0])", R"(did you mean "velocity")"},
            {R"("bodies.x*.enabled": true)", "no body fits"},
            {R"("bodies.ball.velocity.w": 1)", "x, y or z"},
            {R"("bodies.ball.velocity": 1)", "expected [x, y, z]"},
            {R"("bodies.ball.rotation": [0, 0, 0, 0])", "all zeros"},
            {R"("bodies.floor.velocity.x": 1)", "is static"},
            {R"("friction.anisotropy": {"axis": [0, 0, 0], "across": 2})", "expected a direction"},
            {R"("gravity..y": 1)", "error"},
            {R"("gravity.y": 1, "gravity.y": 2)", "given twice"},
            {R"("wind.maxSpeed": 1e200, "wind.velocity.x": 1e200)", "would overflow"},
        })
        checkSays(
            messagesOf(sceneWith("\"wind\": {}, \"timeline\": [{\"time\": 1, \"set\": {\n" + member + "}}]")),
            words);
}

TEST_CASE("Paths reach a lone wind, named winds, markers and the timeline") {
    CHECK(levelOf("{}", {"wind.velocity.x=3"}).wind.at(0).velocity == Vec3{3, 0, 0});
    const Level level =
        storedShapesWith({"wind.*.drag=2", "wind[1].lift=3", "markers.flag.position.y=4",
                          "timeline[1].impulse.impulse.z=5", R"(timeline[0].set["gravity.y"]=-6)"});
    CHECK((level.wind[0].drag == 2 && level.wind[1].drag == 2 && level.wind[1].lift == 3));
    CHECK((level.markers[0].position.y == 4 && level.timeline[1].impulse->impulse.z == 5));
    CHECK(level.timeline[0].set.value_or(PathValues{}).at(0).number == -6);
    checkSays(messagesOf(R"({"wind": [{}, {}]})", {"wind.drag=2"}), "several winds");
}

TEST_CASE("A repeat's plain name survives being split, written and read again") {
    const Level level = storedShapesWith({"bodies.rock_1.mass=2"});
    const Level again = levelOf(levelJson(level), {"bodies.rock.gravityScale=3"}, namedFiles(level));
    for (const Index copy : {4, 5, 6})
        CHECK(again.bodies[copy].gravityScale == 3);
}

} // namespace ferretsim::test
