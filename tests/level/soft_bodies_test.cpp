#include "level/levels.hpp"
#include "level/spec/soft_bodies.hpp"

namespace ferretsim::test {
namespace {

std::string softWith(std::string_view keys, std::string_view beside = "") {
    return R"({"softBodies": [{"name": "soft", )" + std::string(keys) + "}]" + std::string(beside) + '}';
}

constexpr const char* plainRope = R"("type": "rope", "length": 2)";
constexpr const char* plainCloth = R"("type": "cloth", "size": [1, 2])";

} // namespace

TEST_CASE("Each type of soft body has its own defaults") {
    const Level level =
        levelOf(R"({"softBodies": [{"type": "ROPE", "length": 2}, {"type": "cloth", "size": [1, 2]},
                                                   {"type": "box", "size": [1, 2, 3]}]})");
    const std::vector<SoftBodySpec>& bodies = level.softBodies;
    CHECK(bodies[1].name == "softBody1");
    CHECK((extentOf(bodies[0]) == Vec3{2, 0, 0}));
    CHECK((extentOf(bodies[1]) == Vec3{1, 0, 2}));
    CHECK((extentOf(bodies[2]) == Vec3{1, 2, 3}));
    CHECK(particleCountsOf(bodies[0]) == std::array<Index, 3>{16, 1, 1});
    CHECK(particleCountsOf(bodies[1]) == std::array<Index, 3>{16, 1, 16});
    CHECK(particleCountsOf(bodies[2]) == std::array<Index, 3>{4, 4, 4});
    CHECK(youngModulusOf(bodies[1]) == 0);
    CHECK(youngModulusOf(bodies[2]) == 1e5);
}

TEST_CASE("A mistake in a soft body gets one message, which names its cause") {
    const std::string rope = plainRope + std::string(", ");
    for (const auto& [keys, words] :
         Mistakes{{R"("length": 1)", R"("type" is missing)"},
                  {R"("type": "clot", "size": [1, 1])", R"(did you mean "cloth")"},
                  {R"("type": "rope")", R"(a rope needs its "length")"},
                  {R"("type": "rope", "length": 0)", "softBodies.soft.length: expected a number above 0"},
                  {R"("type": "rope", "size": [1, 1])", R"(size: a rope has no such key; expected "length")"},
                  {R"("type": "cloth", "length": 1)", R"(expected "size", [x, z])"},
                  {R"("type": "cloth", "size": [1, 1, 1])", "expected [x, z] for a cloth"},
                  {R"("type": "cloth", "size": [1, -1])", "expected a number above 0"},
                  {R"("type": "box", "size": [1, 1])", "expected [x, y, z] for a box"},
                  {R"("type": "box", "size": 1)", "expected [x, z] or [x, y, z]"},
                  {R"("type": "cloth", "size": [1, 1], "resolution": 8)", "expected [nx, nz] for a cloth"},
                  {R"("type": "box", "size": [1, 1, 1], "bendStiffness": 1)", "no effect on a box"},
                  {rope + R"("resolution": [4, 4])", "expected one number for a rope"},
                  {rope + R"("resolution": 1)", "at least 2 particles"},
                  {rope + R"("resolution": 2.5)", "a whole number"},
                  {rope + R"("poissonRatio": 0.5)", "below 0.5"},
                  {rope + R"("youngModulus": 0)", "above 0"},
                  {rope + R"("youngsModulus": 1)", R"(did you mean "youngModulus")"},
                  {rope + R"("material": "Unobtainium")", "Unobtainium"},
                  {rope + R"("friction": 0.3)", "friction.scale"},
                  {rope + R"("rotation": [0, 0, 0, 0])", "all zeros"},
                  {rope + R"("ignoreLayers": ["ghosts"])", "no body is on the layer"}})
        checkSays(messagesOf(softWith(keys)), words);
}

TEST_CASE("The limit on particles counts all soft bodies together") {
    const std::string million = R"("type": "box", "size": [1, 1, 1], "resolution": [100, 100, 100])";
    const std::string refusal = "past the limit of 1000000 particles";
    CHECK(messagesOf(softWith(million)).empty());
    checkSays(messagesOf(softWith(million + "}, {" + plainRope + "}, {" + plainRope)), refusal);
    checkSays(messagesOf(softWith(million), {"softBodies.soft.resolution=[65536,65536,1000000]"}), refusal);
}

TEST_CASE("Soft bodies share their names with bodies and markers") {
    const std::string ball = R"(, "bodies": [{"name": "soft", "shape": "sphere", "radius": 1}])";
    checkSays(messagesOf(softWith(plainRope, ball)), "is taken by the body");
    checkSays(messagesOf(softWith(plainRope, R"(, "markers": [{"name": "soft"}])")),
              "is taken by the soft body");
    checkSays(messagesOf(softWith(plainRope + std::string(R"(}, {"name": "soft", )") + plainRope)),
              "is taken by the soft body");
    checkSays(messagesOf(softWith(plainRope, R"(, "markers": [{"parent": "sofd"}])")),
              R"(did you mean "soft")");
    CHECK(
        messagesOf(softWith(plainRope, R"(, "markers": [{"parent": "soft"}], "wind": {"bodies": ["soft"]})"))
            .empty());
    checkSays(messagesOf(softWith(plainRope,
                                  R"(, "timeline": [{"time": 1, "set": {"bodies.soft.enabled": false}}])")),
              "is a soft body");
}

TEST_CASE("A mistake in a region gets one message, which names its cause") {
    const auto heldBy = [](const std::string& keys) {
        return softWith(plainRope, R"(, "bodies": [{"name": "ball", "shape": "sphere", "radius": 1}],
                                      "joints": [{"name": "j", "entityId": "soft", )" +
                                       keys + "}]");
    };
    const std::string end = R"({"kind": "Nearest", "point": [1, 0, 0]})";
    CHECK(messagesOf(heldBy(R"("regionOther": {"kind": "whole"}, "regionSelf": )" + end)).empty());
    for (const auto& [keys, words] :
         Mistakes{{R"("regionSelf": {"kind": "Box", "min": [5, 5, 5], "max": [6, 6, 6]})",
                   R"(joints.j.regionSelf: cannot be built: the region holds no particle of "soft")"},
                  {R"("regionSelf": {"kind": "Box", "min": [1, 0, 0], "max": [0, 1, 1]})",
                   "regionSelf.min: expected"},
                  {R"("regionSelf": {"kind": "Box", "min": [0, 0, 0]})", R"(a Box region needs "max")"},
                  {R"("regionSelf": {"kind": "Nearest"})", R"(a Nearest region needs "point")"},
                  {R"("regionSelf": {"kind": "Neerest", "point": [0, 0, 0]})", R"(did you mean "Nearest")"},
                  {R"("regionSelf": {"point": [0, 0, 0]})", R"("point" needs "kind": "Nearest")"},
                  {R"("regionOther": )" + end, "this end is the world"},
                  {R"("connectedEntityId": "ball", "regionOther": )" + end,
                   R"(this end is the rigid body "ball")"},
                  {R"("connectedEntityId": "soft", "regionOther": )" + end, R"(are on the body "soft")"},
                  {R"("anchorOther": [0, 0, 0], "regionSelf": )" + end, "the anchors start 1 m apart"}})
        checkSays(messagesOf(heldBy(keys)), words);
}

TEST_CASE("The timeline can set a soft body's friction and nothing else of it") {
    const auto setting = [](const std::string& key) {
        return softWith(plainRope,
                        R"(, "timeline": [{"time": 1, "set": {"softBodies.soft.)" + key + R"(": 2}}])");
    };
    CHECK(messagesOf(setting("friction.scale")).empty());
    checkSays(messagesOf(setting("length")), "of a soft body, it can set friction");
}

TEST_CASE("Paths reach into a soft body") {
    const Level level =
        levelOf(softWith(plainCloth), {"softBodies.soft.size.z=5", "softBodies[0].resolution.x=3",
                                       "softBodies.*.youngModulus=1e6"});
    CHECK((extentOf(level.softBodies[0]) == Vec3{1, 0, 5}));
    CHECK(particleCountsOf(level.softBodies[0]) == std::array<Index, 3>{3, 1, 16});
    CHECK(youngModulusOf(level.softBodies[0]) == 1e6);
    CHECK(particleCount(levelOf(softWith(plainRope), {"softBodies.soft.resolution=7"}).softBodies[0]) == 7);
    checkSays(messagesOf(softWith(plainCloth), {"softBodies.soft.size.y=5"}), "expected x or z");
    CHECK(
        messagesOf(softWith(plainRope + std::string(R"(, "material": "ice")")), {"materials.Ice.friction=1"})
            .empty());
}

TEST_CASE("The stored level of soft bodies reads without a warning, and survives being written") {
    Diagnostics diagnostics;
    const Level level = loadLevel(FERRETSIM_SOURCE_DIR "/tests/level/data/soft.json", {}, diagnostics);
    CHECK(diagnostics.text().empty());
    const Level again = levelOf(levelJson(level));
    CHECK(levelJson(again) == levelJson(level));
    CHECK(particleCount(again.softBodies.at(2)) == 24);
    const auto edge = particlesIn(*again.joints.at(0).regionOther, again.softBodies.at(1));
    CHECK(edge.value_or(HeldParticles{}).numbers == std::vector<Index>{12, 13, 14});
}

TEST_CASE("A soft body is written as it was read") {
    for (const char* keys :
         {R"("type": "rope", "length": 2, "resolution": 9, "radius": 0.1, "bendStiffness": 3)",
          R"("type": "cloth", "size": [1, 2], "resolution": [3, 4], "mass": 2, "layer": "a")",
          R"("type": "box", "size": [1, 2, 3], "youngModulus": 500, "poissonRatio": 0)"}) {
        const std::string written = levelJson(levelOf(softWith(keys)));
        CAPTURE(written);
        CHECK(written.find(keys) != std::string::npos);
        CHECK(levelJson(levelOf(written)) == written);
    }
}

} // namespace ferretsim::test
