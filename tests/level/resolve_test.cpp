// Parameters, expressions in keys, and repeats.
#include "level/levels.hpp"
#include "level/tuner.hpp"
#include "support/draws.hpp"
#include "support/near.hpp"

namespace ferretsim::test {
namespace {

using testing::mentions;

const std::string beads = R"~({
    "parameters": {"far": "2 * near", "near": 1.5, "count": 3, "grip": 0.5, "spare": 1},
    "friction": {"scale": "grip / 2"},
    "wind": {"velocity": ["grip", 0, 0]},
    "bodies": [{"shape": "plane"},
               {"name": "bead", "shape": "sphere", "radius": 0.1, "position": ["i * spare", 1, 0], "repeat": {"count": "count"}},
               {"shape": "sphere", "radius": "near", "position": [0, "far + random(0, 1)", 5]}],
    "joints": [{"name": "tie", "entityId": "bead_{i + 1}", "connectedEntityId": "bead_{i}", "repeat": {"count": "count - 1"}}]})~";

TEST_CASE("A parameter is set before anything is computed from it, and any other key afterwards") {
    const Level level =
        levelOf(beads, {"bodies.bead_1.radius=far / 10", "parameters.near=count / 2", "parameters.count=4"});
    REQUIRE(level.bodies.size() == 6);
    CHECK(level.bodies[2].shape.radius == 0.4);
    CHECK(level.bodies[5].name == "body2");
    CHECK(level.bodies[5].shape.radius == 2);
    CHECK(level.joints.back().name == "tie_2");
    CHECK(level.joints.back().entityId == "bead_3");
    CHECK(levelOf(beads, {"parameters.count=1"}).joints.empty());
    CHECK(levelOf(beads, {"joints.tie.breakForce=7"}).joints[1].breakForce == 7);
    CHECK(levelOf(beads, {"gravity=[hypot(3, 4), -far, 0]"}).gravity == Vec3{5, -3, 0});
}

TEST_CASE("Expressions stand in tables of numbers, in counts and in what the timeline sets") {
    const Level level = levelOf(R"({"parameters": {"a": 2}, "time": {"substeps": "a * 3"},
        "bodies": [{"name": "b2", "shape": "hull", "scale": "a", "points": [[0, 0, 0], [1, 0, 0], ["a", 1, 0], [0, 1, 1], [0, 0, "-a"], [1, 1, 3]]}],
        "timeline": [{"time": "1 / a", "set": {"bodies.b{a}.force": [0, "a ^ 3", 0]}}]})");
    const NumberRows& points = *level.bodies[0].shape.points;
    CHECK(level.time.substeps == 6);
    CHECK(std::array{points[1][0], points[2][0], points[3][2], points[4][2], points[5][2]} ==
          std::array<double, 5>{1, 2, 1, -2, 3});
    CHECK_THAT(levelJson(level), mentions(R"({"time": 0.5, "set": {"bodies.b2.force": [0, 8, 0]}})"));
}

TEST_CASE("Every kind of entry repeats, by its step and where it is asked to") {
    const Level level = levelOf(R"({
        "softBodies": [{"name": "rope", "type": "rope", "length": 1, "repeat": {"count": 2, "step": [3, 0, 0]}}],
        "markers": [{"parent": "rope_{i}", "position": [0, "n", 0], "repeat": {"count": [2, 1, 2], "where": "i != k"}}],
        "zones": [{"name": "lane", "min": [0, 0, 0], "max": [1, 1, 1], "repeat": {"count": [1, 1, 2], "step": [0, 0, 4]}}]})");
    CHECK(level.softBodies[1].position == Vec3{3, 0, 0});
    REQUIRE(level.markers.size() == 2);
    CHECK(level.markers[1].name == "marker0_2");
    CHECK(level.markers[1].parent == "rope_0");
    CHECK(level.markers[1].position.y == 2);
    CHECK(level.zones[1].max == Vec3{1, 1, 5});
}

TEST_CASE("A row of copies follows its step in any direction") {
    const std::string text = ballWith(R"("repeat": {"count": 3, "step": [0, 2, 3]})");
    CHECK(copyPosition(levelOf(levelJson(levelOf(text))).bodies[0], 2) == Vec3{0, 4, 6});
    CHECK(copyPosition(levelOf(text, {"bodies.ball.repeat.count=[3, 1, 1]"}).bodies[0], 2) == Vec3{});
    CHECK(levelOf(R"({"markers": [{"repeat": {"count": 3, "step": [0, 2, 3]}}]})").markers[2].position ==
          Vec3{0, 4, 6});
}

TEST_CASE("A grid of bodies that are all alike stays one entry") {
    const Level level = levelOf(
        R"({"parameters": {"side": 100}, "bodies": [{"shape": "sphere", "radius": "1 / side", "repeat": {"count": ["side", "side", "side"]}}]})");
    CHECK(level.bodies.size() == 1);
    CHECK(rigidBodyCount(level) == 1'000'000);
}

TEST_CASE("Braces in a name are plain text in a level without parameters") {
    const Level level = levelOf(
        R"({"bodies": [{"name": "a{1}", "shape": "sphere", "radius": 1}], "joints": [{"entityId": "a{1}"}]})");
    CHECK(level.joints[0].entityId == "a{1}");
}

TEST_CASE("A draw is fixed by the seed, the entity and the key, wherever it is written") {
    const auto drawn = [](const std::string& level, const std::vector<std::string>& sets = {}) {
        return levelOf(level, sets).bodies.back().position;
    };
    const std::string body =
        R"~({"name": "a", "shape": "sphere", "radius": 1, "position": ["random(0, 1)", "random(0, 1)", 0]})~";
    const std::string alone = R"({"bodies": [)" + body + "]}";
    const Vec3 first = drawn(alone);
    CHECK(first.x != first.y);
    CHECK(drawn(R"({"bodies": [{"shape": "plane"}, )" + body + "]}") == first);
    CHECK(drawn(alone, {"bodies.a.position.y=0", "bodies.a.position.y=random(0, 1)"}) == first);
    CHECK(drawn(alone, {"seed=1"}).x != first.x);
    CHECK(drawn(alone, {"seed=1"}) ==
          drawn(R"({"seed": "s", "parameters": {"s": 1}, "bodies": [)" + body + "]}"));
}

TEST_CASE("A mistake in resolving is reported once, where it was written") {
    const Mistakes mistakes{
        {R"("parameters": {"a": "b", "b": "c + 1", "c": "a"})",
         "parameters.a depends on itself, through parameters.b, parameters.c"},
        {R"("parameters": {"size": 1, "a": "2 * szie"})",
         R"(at character 5 of "2 * szie": no parameter is named "szie"; did you mean "size"?)"},
        {R"("parameters": {"pi": 3})", "meaning of its own"},
        {R"("parameters": {"my size": 3})", "cannot stand in an expression"},
        {R"("parameters": {"a": 1, "a": 2})", "given twice"},
        {R"("parameters": {"a": [1]})", "expected a number or an expression"},
        {R"("seed": 0.5)", "whole number"},
        {R"("gravity": [0, "i", 0])", "only in an entry that has a repeat"},
        {R"("markers": [{"repeat": {"count": "5 / 2"}}])", R"(found 2.5, which is "5 / 2")"},
        {R"~("markers": [{"position": ["1 / (i - 700)", 0, 0], "repeat": {"count": 1000}}])~", "is infinite"},
        {R"("markers": [{"parent": "m_{i / 2}", "repeat": {"count": 1000}}])",
         "expected a whole number in a name, found 0.5"},
        {R"("markers": [{"parent": "nobody_{i}", "repeat": {"count": 1000}}])",
         "level.json:1:15: error: markers.marker0_0.parent"},
        {R"("markers": [{"repeat": {"count": [1000, 1000, 2]}}])", "past the limit of 1000000"},
        {R"("markers": [{"repeat": {"count": [1000, 1000, 1000], "where": 0}}])",
         "past the limit of 10000000"},
        {R"("joints": [{"entityId": "a", "repeat": {"count": 2, "step": [1, 0, 0]}}], "bodies": [{"name": "a", "shape": "sphere", "radius": 1}])",
         "\"step\" moves only"},
        {R"("parameters": {"k": 5}, "markers": [{"position": ["k", 0, 0], "repeat": {"count": 9}}])",
         "hides the parameter"}};
    for (const auto& [keys, words] : mistakes)
        checkSays(messagesOf('{' + keys + '}'), words);
    checkSays(messagesOf(beads, {"parameters.cuont=2"}),
              R"(has no parameter "cuont"; did you mean "count"?)");
    checkSays(messagesOf(beads, {"joints.tie_0.repeat.count=2"}), "has done its work");
}

TEST_CASE("A long chain of parameters needs no deep stack") {
    std::string chain;
    for (int i = 0; i < 50'000; ++i)
        chain += "\"p" + std::to_string(i) + "\": \"p" + std::to_string(i + 1) + " + 1\", ";
    CHECK(levelOf(R"({"gravity": ["p0", 0, 0], "parameters": {)" + chain + R"("p50000": 0}})").gravity.x ==
          50'000);
}

TEST_CASE("Tuning a parameter gives the level that setting it does") {
    const auto [name, anew] = GENERATE(table<std::string, bool>(
        {{"near", false}, {"far", false}, {"grip", false}, {"count", true}, {"spare", true}}));
    const std::vector<std::string> sets = GENERATE(
        std::vector<std::string>{}, std::vector<std::string>{"bodies.body2.radius=0.5", "gravity.x=grip"});
    Level level = levelOf(beads, sets);
    Tuner tuner(level, {{"parameters." + name, "", "--vary"}});
    if (sets.empty())
        CHECK(tuner.resolvesAnew() == anew);
    Draws draws(3);
    for (int i = 0; i < 5; ++i) {
        const double value = std::floor(draws.between(1, 6));
        Diagnostics diagnostics;
        tuner.set(level, std::array{value}, {}, diagnostics);
        std::vector<std::string> all = sets;
        all.push_back("parameters." + name + '=' + numberText(value));
        CHECK(levelJson(level) == levelJson(levelOf(beads, all)));
    }
}

} // namespace
} // namespace ferretsim::test
