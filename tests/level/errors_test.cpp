#include "level/levels.hpp"
#include "level/text/census.hpp"
#include "support/read_file.hpp"

#include <system_error>

namespace ferretsim::test {

TEST_CASE("Errors come together in the order of their lines, with places counted in characters") {
    CHECK(messagesOf("{\r\n"
                     R"(  "materials": {"ice": {}}, "bodies": [)"
                     "\r\n"
                     R"(    {"name": "é", "material": "Ice", "shape": "plane"},)"
                     "\r\n"
                     R"(    {"name": "puck", "shape": "sphere", "radius": 1, /* , */ "velocty": [1,2,3],)"
                     "\r\n"
                     R"(     "position": [1,true,3]}]})") ==
          "level.json:3:19: error: bodies.é.material: no material is named \"Ice\"; did you mean \"ice\"?\n"
          "level.json:4:62: error: bodies.puck.velocty: unknown key \"velocty\"; did you mean \"velocity\"?\n"
          "level.json:5:21: error: bodies.puck.position[1]: expected a number, found true\n");
}

TEST_CASE("Each mistake on a body gets one message with its cause") {
    for (const auto& [keys, words] : Mistakes{
             {R"("mass": 0)", "error: bodies.ball.mass: expected a number above 0, found 0"},
             {R"("mass": "2 kg")", "expected an operator"},
             {R"("RADIUS": 1)", R"(given twice; the first is "radius" on line 1)"},
             {R"("material": {"restitution": 1, "elasticity": 1})", "material.elasticity: given twice"},
             {R"("friction": 0.3)", "friction.scale"},
             {R"("density": 5)", R"(belongs inside "material")"},
             {R"("linearVelocity": [0, 0, 0])", R"(did you mean "velocity")"},
             {R"("rotation": [0, 90, 0])", "degrees"},
             {R"("rotation": [0, 0, 0, 0])", "all zeros"},
             {R"("rotation": {"axis": [0, 0, 0], "degrees": 1})", "rotation.axis: expected a direction"},
             {R"("rotation": {"axis": [0, 1, 0]})", R"(one of "degrees" and "radians")"},
             {R"("friction": {"anisotropy": {"axis": [0, 0, 0], "across": 2}})", "expected a direction"},
             {R"("friction": {"anisotropy": {"across": 2}})", R"("axis" is missing)"},
             {R"("inertia": [1, 1, 1, 2, 0, 0])", "positive definite"},
             {R"("inertia": [1, 1, 1, -0.6, -0.6, -0.6])", "positive definite"},
             {R"("inertia": [1, 1, 1, 0])", "found a list of 4"},
             {R"("size": [1, 1, 1])", "a sphere has no size"},
             {R"("lockRotation": ["w"])", "expected x, y or z"},
             {R"("type": "static", "velocity": [1, 0, 0])", "error: bodies.ball.velocity: a static body"},
             {R"("type": "static", "force": [1, 0, 0])", "warning: bodies.ball.force"},
             {R"("lockTranslation": ["x"], "velocity": [1, 0, 0])", "warning: bodies.ball.velocity"},
             {R"("ignoreLayers": ["defualt"])", R"(did you mean "default")"},
             {R"("type": "kinematic", "asleep": true)", "no effect on a kinematic body"},
             {R"("asleep": true, "velocity": [1, 0, 0])", "so it starts awake"},
             {R"("copyOf": "ball")", "is taken by the body"},
             {R"("repeat": {"count": [2.5, 1, 1]})", "whole number"},
             {R"("repeat": {"count": [1000000, 1000000, 1000000]})", "limit of 1000000 bodies"},
         })
        checkSays(messagesOf(ballWith(keys)), words);
}

TEST_CASE("Each mistake in a level gets one message with its cause") {
    for (const auto& [text, words] : Mistakes{
             {"[]", "expected a level"},
             {R"({"version": 2, "portals": []})", "version 2"},
             {R"({"sound": {"frequency": 0}})", "sound.frequency"},
             {R"({"seconds": 2})", R"(belongs inside "time")"},
             {R"({"time": {"seconds": 1e12}})", "limit of 1000000000 steps"},
             {R"({"combine": "multiplied"})", R"(did you mean "multiply")"},
             {R"({"materials": {"a": {}, "a": {}}})", "materials.a: given twice"},
             {R"({"materialPairs": [{"between": ["Ice", "Mud"]}, {"between": ["mud", "ice"]}]})",
              "given twice"},
             {R"({"materialPairs": [{"between": ["Ice", "Mdu"]}]})", R"(did you mean "Mud")"},
             {R"({"materialPairs": [{"friction": 1}]})", R"("between" is missing)"},
             {R"({"materialFile": "absent.mat", "bodies": [{"shape": "plane", "material": "a"}]})",
              "absent.mat"},
             {R"({"bodies": [{}]})", R"("shape" is missing)"},
             {R"({"bodies": [{"shape": "box"}]})", R"(a box needs "size")"},
             {R"({"bodies": [{"shape": "box", "size": [1, 0, 1]}]})", "bodies[0].size[1]"},
             {R"({"bodies": [{"shape": {"type": "sphere", "radius": -1}}]})", "shape.radius"},
             {R"({"bodies": [{"shape": {"type": "plane"}, "offset": 1}]})", "belong inside"},
             {R"({"bodies": [{"shape": "Terrain"}]})", R"(a heightfield needs "heights")"},
             {R"({"bodies": [{"shape": "plane", "type": "dynamic"}]})", "cannot be dynamic"},
             {R"({"bodies": [{"shape": "plane", "normal": [0, 0, 0]}]})", "expected a direction"},
             {R"({"bodies": [{"shape": "plane", "name": ""}]})", "expected a name"},
             {R"({"bodies": [{"shape": "plane", "name": "body1"}, {"shape": "plane"}]})", "is taken"},
             {R"({"bodies": [{"shape": "plane", "name": "a_1"}, {"shape": "plane", "name": "a_01"},
                             {"shape": "plane", "name": "a_2"},
                             {"shape": "plane", "name": "a", "repeat": {"count": [2, 1, 1]}}]})",
              R"("a_1" is taken by a copy from the repeat on line 3)"},
             {R"({"zones": [{"min": [0, 2, 0], "max": [1, 1, 1]}]})", "y is 2, which is above"},
             {R"({"zones": [{"min": [0, 0, 0]}]})", R"("max" is missing)"},
             {R"({"zones": [{"shape": "plane"}]})", "a box or a sphere"},
             {R"({"zones": [{}]})", R"(expected "min" and "max")"},
         })
        checkSays(messagesOf(text), words);
}

TEST_CASE("A syntax error gets its place and the likely fix") {
    for (const auto& [text, words] : Mistakes{
             {"", "level.json:1:1: error: the file is empty"},
             {"{\n \"sleep\": true,\n}", "remove the comma"},
             {"{\n \"sleep\": true\n \"version\": 1}", "level.json:3:2: error: not valid JSON"},
             {"{\r \"version\": 1,,}", "level.json:2:15:"},
             {R"({"restitutionThreshold": 0,2})", "decimal point"},
             {R"({"restitutionThreshold": .2})", "0.5"},
             {R"({"gravity": [0, 1e999, 0]})", "level.json:1:17: error: gravity: this number is too large"},
             {"{'sleep': true}", "straight double quotes"},
             {"{sleep: true}", "need double quotes"},
             {"{\"description\": \"caf\xE9\"}", "save the file as UTF-8"},
             {R"({"materialFile": "C:\data"})", "backslash"},
             {R"({"bodies": [)", "cut short"},
             {std::string("{}\0{}", 5), "zero byte"},
             {R"({"description": )" + std::string(100'000, '['), "limit of 64"},
         })
        checkSays(messagesOf(text), words);
}

TEST_CASE("Only the first hundred errors are listed") {
    std::string text = R"({"bodies": [1)";
    for (int i = 1; i < 5000; ++i)
        text += ",1";
    const std::string messages = messagesOf(text + "]}");
    CHECK(messages.ends_with("and 4900 more errors\n"));
    CHECK(messages.size() < 20'000);
}

TEST_CASE("Counting refuses a list one past the limit, and nothing else") {
    std::string full = "0";
    for (std::size_t i = 1; i < mostBodies; ++i)
        full += ",0";
    const auto count = [&](const std::string& before, const std::string& after) {
        refuseOverlongLists(before + full + after, "level.json");
    };
    CHECK_NOTHROW(count(R"({"bodies": [)", "]}"));
    CHECK_THROWS_AS(count(R"({"description": "\"}", /* } */ "Bodies": [{"a": [1]},)", "]}"), InputError);
    CHECK_NOTHROW(count(R"({"golden": {"bodies": [0,)", "]}}"));
    CHECK_NOTHROW(count(R"({"bodies": [{"points": [0,)", "]}]}"));
    CHECK_NOTHROW(count(R"({"bodies": [0 /* 0,)", " */]}"));
    CHECK_NOTHROW(count("]]", "\"\\"));
}

TEST_CASE("A file that is missing, a folder or too large is refused") {
    Diagnostics diagnostics;
    CHECK_THROWS_AS(loadLevel(FERRETSIM_SOURCE_DIR "/absent.json", {}, diagnostics), InputError);
    CHECK_THROWS_AS(loadLevel(FERRETSIM_SOURCE_DIR, {}, diagnostics), InputError);
    CHECK_THROWS_AS(readFile(storedLevel, 100), std::system_error);
}

} // namespace ferretsim::test
