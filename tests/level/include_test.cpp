#include "level/levels.hpp"
#include "support/near.hpp"

namespace ferretsim::test {
namespace {

using testing::mentions;

const NamedFile swing{"lib/swing.json", R"({
    "parameters": {"length": 1, "twice": "2 * length"}, "gravity": [0, -1, 0], "fluids": "air",
    "materials": {"brass": {"density": 8000}},
    "bodies": [{"name": "bob", "shape": "sphere", "radius": 0.1, "material": "brass", "position": ["length", 0, 0]}],
    "joints": [{"name": "cord", "jointType": "Spring", "entityId": "bob", "anchorOther": [0, 0, 0]}],
    "wind": {"velocity": [1, 0, 0], "bodies": ["bob"]},
    "measures": {"drop": "twice - bodies[0].y", "low": "drop + distance(bob, ground) + events.touch.bob.*"},
    "timeline": [{"time": 1, "set": {"gravity.y": 0, "wind.velocity.x": "twice"}}],
    "expect": [{"of": "drop", "near": 0}]})"};

std::string including(const std::string& entries, const std::string& keys = "") {
    return R"({"include": [)" + entries + ']' + (keys.empty() ? "" : ", ") + keys + '}';
}

TEST_CASE("A prefab's names gain its own, and all that refers to them follows") {
    const Level level = levelOf(
        including(
            R"({"file": "lib/swing.json", "name": "s", "parameters": {"length": "size + i"}, "repeat": {"count": 2, "step": [10, 0, 0]}})",
            R"("parameters": {"size": 3}, "bodies": [{"name": "ground", "shape": "plane"}])"),
        {}, {swing});
    REQUIRE(level.bodies.size() == 3);
    CHECK(level.bodies[2].name == "s_1_bob");
    CHECK(level.bodies[2].position == Vec3{14, 0, 0});
    CHECK(level.joints[1].entityId == "s_1_bob");
    CHECK(level.joints[1].anchorOther == Vec3{10, 0, 0});
    CHECK(level.wind[1].bodies == std::vector<std::string>{"s_1_bob"});
    CHECK(level.measures[2].text == "8 - bodies.s_1_bob.y");
    CHECK(level.measures[3].text == "s_1_drop + distance(s_1_bob, ground) + events.touch.s_1_bob.*");
    CHECK_THAT(levelJson(level), mentions(R"({"wind.s_1_wind0.velocity.x": 8})"));
    CHECK(level.materials.size() == 1);

    CHECK(level.gravity.y == -9.81);
    CHECK(level.fluids.empty());
    CHECK(level.expect.empty());
    CHECK(level.parameters.size() == 1);
}

TEST_CASE("An include's set changes that file alone, before it is placed") {
    const Level level =
        levelOf(including(R"({"file": "lib/swing.json", "name": "a", "position": [0, 5, 0],
                                              "set": {"bodies.*.position.y": "twice + lift", "parameters.length": "lift"}})",
                          R"("parameters": {"lift": 2}, "bodies": [{"name": "ground", "shape": "plane"}])"),
                {}, {swing});
    CHECK(level.bodies[0].position == Vec3{});
    CHECK(level.bodies[1].position == Vec3{2, 11, 0});
}

TEST_CASE("A base supplies what the level leaves out, key by key") {
    const std::vector<NamedFile> files{
        {"base.json", R"({"parameters": {"g": 2, "weight": "g * mass", "mass": 1}, "seed": 4,
        "gravity": [0, "-g", 0], "time": {"seconds": 7, "rate": 100}, "combine": "max", "materials": {"m": {"friction": 0.1}},
        "bodies": [{"shape": "plane"}], "markers": [{"name": "foot", "parent": "body0"}], "measures": {"a": "weight", "b": "2"}})"}};
    const std::string text =
        including(R"({"file": "base.json"})", R"("parameters": {"mass": 5}, "time": {"rate": 50},
        "materials": {"m": {"friction": 0.9}}, "bodies": [{"shape": "sphere", "radius": "weight"}], "measures": {"b": "3"})");
    const Level level = levelOf(text, {"parameters.g=3"}, files);
    CHECK(level.gravity.y == -3);
    CHECK(level.bodies[0].shape.radius == 15);
    CHECK(level.time.seconds == 7);
    CHECK(level.time.rate == 50);
    CHECK(level.seed == 4);
    CHECK(level.combine.restitution == CombineRule::Max);
    CHECK(level.materials[0].friction == 0.9);
    CHECK(level.bodies[1].name == "body1");
    CHECK(level.markers[0].parent == "body1");
    CHECK(level.measures[0].text + level.measures[1].text == "3weight");
}

TEST_CASE("An included level's files are found from its own folder") {
    const std::vector<NamedFile> files{
        {"lib/part.json",
         R"({"materialFile": "shop.mat", "materialPairs": [{"between": ["Felt", "Felt"], "restitution": 0.5}],
                              "bodies": [{"shape": "hull", "file": "tip.obj", "material": "Felt"}]})"},
        {"lib/shop.mat", "#Felt\nFelt;Felt;1;0;0.9;0.7\n"},
        {"lib/tip.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"}};
    const Level level =
        levelOf(including(R"({"file": "lib/part.json", "name": "p", "repeat": {"count": 2}})"), {}, files);
    CHECK(*level.bodies[1].shape.file == "lib/tip.obj");
    REQUIRE(level.materialPairs.size() == 1);
    CHECK(level.materialPairs[0].kineticFriction == 0.7);
    CHECK(level.materialPairs[0].restitution == 0.5);
    CHECK(filesRead(level).size() == 4);
}

TEST_CASE("A quarter turn keeps boxes and locks along the axes") {
    const std::vector<NamedFile> files{{"a.json", R"({"zones": [{"min": [1, 0, 0], "max": [3, 1, 1]}],
        "bodies": [{"shape": "sphere", "radius": 0.1, "lockTranslation": ["x"], "repeat": {"count": 2, "step": [1, 0, 0]}}]})"}};
    const auto turnedBy = [](const char* degrees) {
        return including(R"({"file": "a.json", "name": "a", "rotation": {"axis": [0, 1, 0], "degrees": )" +
                         std::string(degrees) + "}}");
    };
    const Level level = levelOf(turnedBy("90"), {}, files);
    CHECK(level.zones[0].min == Vec3{0, 0, -3});
    CHECK(level.zones[0].max == Vec3{1, 1, -1});
    CHECK(level.bodies[1].position == Vec3{0, 0, -1});
    CHECK(level.bodies[1].lockTranslation == AxisLocks{false, false, true});
    checkSays(messagesOf(turnedBy("30"), {}, files), "its locks are along the world's axes");
}

TEST_CASE("A mistake in an include gives its own place, and then the chain of includes") {
    const std::vector<NamedFile> files{
        {"lib/ball.json", "{\"parameters\": {\"r\": 1, \"grip\": 0},\n \"materials\": {\"m\": {\"friction\": "
                          "\"grip\"}},\n \"bodies\": [{\"shape\": \"sphere\", \"radius\": \"r\"}]}"},
        {"lib/pair.json", "{\"parameters\": {\"r\": 1},\n \"include\": [{\"file\": \"ball.json\", \"name\": "
                          "\"b\", \"parameters\": {\"r\": \"r\"}, \"repeat\": {\"count\": 2}}]}"},
        {"lib/loose.json", R"({"joints": [{"entityId": "nobody"}]})"},
        {"lib/torn.json", "{\n\n \"bodies\": [}"},
        {"lib/there.json", including(R"({"file": "../level.json"})")}};
    const Mistakes mistakes{
        {R"({"file": "lib/pair.json", "name": "p", "parameters": {"r": "5 - i"}, "repeat": {"count": 1000}})",
         R"(lib/ball.json:3:33: error: bodies[0].radius: expected a number above 0, found 0, which is "r" (included by lib/pair.json:2:14, from level.json:1:14))"},
        {R"({"file": "lib/loose.json", "name": "p", "repeat": {"count": 1000}})",
         "lib/loose.json:1:14: error: joints.p_0_joint0.entityId"},
        {R"({"file": "lib/torn.json"})", "lib/torn.json:3:13"},
        {R"({"file": "lib/there.json"})",
         R"("lib/../level.json" would include itself (included by level.json:1:14))"},
        {R"({"file": "lib/none.json"})", "cannot read \"lib/none.json\""},
        {R"({"file": "lib/ball.json", "name": "a", "parameters": {"gripp": 1}})",
         R"(lib/ball.json has no parameter "gripp"; did you mean "grip"?)"},
        {R"({"file": "lib/ball.json", "name": "a", "set": {"bodies.nobody.mass": 1}})",
         "level.json:1:61: error: include.a.set"},
        {R"({"file": "lib/ball.json", "repeat": {"count": 2}})", "needs a \"name\""},
        {R"({"file": "lib/ball.json", "name": "a"}, {"file": "lib/ball.json", "name": "b", "parameters": {"grip": 1}})",
         "materials.m: this differs from the one at lib/ball.json:2:16 (included by level.json:1:14)"}};
    for (const auto& [entries, words] : mistakes)
        checkSays(messagesOf(including(entries), {}, files), words);
}

TEST_CASE("Each use of a prefab has its own chain of includes") {
    const std::vector<NamedFile> files{
        {"ball.json", R"({"bodies": [{"name": "b", "shape": "sphere", "radius": 1}]})"},
        {"box.json", including(R"({"file": "ball.json", "name": "in"})")}};
    std::string entries = R"({"file": "box.json", "name": "a"})";
    for (const char* name : {"b", "c", "d"})
        entries += ",\n" + (R"({"file": "box.json", "name": ")" + std::string(name) + "\"}");
    const Level level = levelOf(including(entries), {}, files);
    CHECK(describe(diagnosticAt(level, Severity::Error, level.bodies[3].source.of("radius"), "", "here")) ==
          "ball.json:1:46: error: here (included by box.json:1:14, from level.json:4:1)");
}

TEST_CASE("Includes that multiply past a limit are refused") {
    const auto nested = [](int depth, const std::string& keys, const std::string& leaf) {
        std::vector<NamedFile> files{{"0.json", leaf}};
        for (int i = 1; i <= depth; ++i)
            files.push_back({std::to_string(i) + ".json", including(R"({"file": ")" + std::to_string(i - 1) +
                                                                    R"(.json", "name": "a")" + keys + '}')});
        return messagesOf(files.back().contents, {}, files);
    };
    CHECK(nested(32, "", "{}").empty());
    checkSays(nested(33, "", "{}"), "limit of 32");
    checkSays(nested(5, R"(, "repeat": {"count": 1000})", "{}"), "limit of 1000000 includes");
    checkSays(nested(2, R"(, "repeat": {"count": 100})",
                     R"({"bodies": [{"shape": "plane", "repeat": {"count": 1000}}]})"),
              "limit of 1000000 bodies");
    checkSays(nested(2, R"(, "repeat": {"count": 100})",
                     R"({"description": ")" + std::string(100'000, 'a') + "\"}"),
              "limit of 512 MiB");
}

} // namespace
} // namespace ferretsim::test
