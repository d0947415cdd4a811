#include "level/levels.hpp"
#include "model/compile.hpp"

#include <numbers>

namespace ferretsim::test {
namespace {

Level storedJointsWith(const std::vector<std::string>& sets = {}) {
    Diagnostics diagnostics;
    Level level =
        loadLevel(FERRETSIM_SOURCE_DIR "/tests/level/data/joints.json", assignmentsOf(sets), diagnostics);
    CHECK(diagnostics.text().empty());
    return level;
}

std::string rigWith(const std::string& joints, const std::string& timeline = "") {
    return R"({"bodies": [{"name": "door", "shape": "sphere", "radius": 1, "position": [0, 2, 0]},
                          {"name": "link", "shape": "sphere", "radius": 1, "repeat": {"count": [2, 1, 1]}}],
               "markers": [{"name": "knob", "parent": "door"}, {"name": "orphan"}],
               "joints": [)" +
           joints + R"(], "timeline": [)" + timeline + "]}";
}

std::string onDoor(const std::string& kind, const std::string& keys) {
    return R"({"name": "j", "entityId": "door", "jointType": ")" + kind + "\", " + keys + '}';
}

} // namespace

TEST_CASE("Each mistake in a joint gets one message with its cause") {
    for (const auto& [joints, words] : Mistakes{
             {"{}", R"("entityId" is missing)"},
             {R"({"entityId": "door", "type": "Hinge"})", R"(did you mean "jointType")"},
             {R"({"entityId": "door", "limits": [0, 1]})", "does not apply to a Fixed joint"},
             {R"({"name": "a", "entityId": "door"}, {"name": "a", "entityId": "door"})",
              "taken by the joint"},
             {onDoor("Hing", R"("limits": [0, 1])"), "Hinge"},
             {onDoor("Hinge", R"("axis": [0, 0, 0])"), "joints.j.axis: expected a direction"},
             {onDoor("Hinge", R"("limits": [1, 0])"), "1 is above 0"},
             {onDoor("Hinge", R"("limits": [0, 1], "limitsDegrees": [0, 90])"), "found both"},
             {onDoor("Hinge", R"("swingLimit": 1)"), "needs a jointType of Ball"},
             {onDoor("Hinge", R"("restLength": 1)"), "needs a jointType of Spring"},
             {onDoor("Hinge", R"("axes": {})"), "needs a jointType of Generic"},
             {onDoor("Hinge", R"("maxForce": -1)"), "0 or more"},
             {onDoor("Fixed", R"("motorMode": "Velocity")"), "does not apply to a Fixed joint"},
             {onDoor("Fixed", R"("stiffness": 5)"), "warning: joints.j.stiffness"},
             {onDoor("Prismatic", R"("limitsDegrees": [0, 9])"), "Hinge or Ball"},
             {onDoor("Spring", R"("stiffness": 5)"), R"(needs "anchorOther")"},
             {onDoor("Spring", R"("anchorOther": [0, 0, 0], "limits": [-2, -1])"), "cannot be negative"},
             {onDoor("Generic", R"("axes": {"ry": [2, 1]})"), "joints.j.axes.ry"},
             {onDoor("Generic", R"("axes": {"x": "lockd"})"), "locked"},
             {onDoor("Generic", R"("motorMode": "Velocity")"), R"(needs "motorAxis")"},
             {onDoor("Generic", R"("axis": [1, 0, 0])"), "warning: joints.j.axis"},
             {onDoor("Ball", R"("anchorOther": [0, 0, 0])"),
              "warning: joints.j.anchorOther: the anchors start 2 m apart"},
             {onDoor("Prismatic", R"("anchorOther": [0, 0, 0], "limits": [0, 0.5])"), "start 1.5 m from"},
         })
        checkSays(messagesOf(rigWith(joints)), words);
}

TEST_CASE("Anchors may start apart along a free axis, or while the joint is disabled") {
    for (const char* kind : {"Prismatic", "Spring", "Generic"})
        CHECK(messagesOf(rigWith(onDoor(kind, R"("anchorOther": [0, 0, 0], "restLength": -1)"))).empty());
    CHECK(messagesOf(rigWith(onDoor("Ball", R"("anchorOther": [0, 0, 0], "enabled": false)"))).empty());
}

TEST_CASE(
    "A joint that cannot be built is an error, or a warning and a problem if the run is to keep going") {
    for (const auto& [other, words] : Mistakes{{"dor", R"(no body or marker is named "dor")"},
                                               {"orphan", R"("orphan" has no body above it)"},
                                               {"knob", R"(on the body "door")"},
                                               {"link", R"(such as "link_0")"}}) {
        const std::string text = rigWith(onDoor("Ball", R"("connectedEntityId": ")" + other + '"'));
        checkSays(messagesOf(text), "error: joints.j.connectedEntityId: cannot be built");
        Diagnostics warnings;
        const Model model = compile(parseLevel(text, "level.json", {}, warnings, {}, {.keepGoing = true}));
        checkSays(warnings.text(), words);
        CHECK(model.jointDesigns.at(0).problem.find(words) != std::string::npos);
    }
}

TEST_CASE("A change to a joint that the timeline cannot make is refused when the level is read") {
    for (const auto& [action, words] : Mistakes{
             {R"("set": {"joints.j.axis": [1, 0, 0]})", R"(cannot set "axis")"},
             {R"("set": {"joints.j": {}})", "as a whole"},
             {R"("set": {"joints.k*.enabled": true})", "no joint matches"},
             {R"("set": {"joints.j.limits": [1, 0]})", "1 is above 0"},
             {R"("set": {"joints.*.swingLimit": 1})", R"(on "j", "swingLimit" does not apply)"},
             {R"("set": {"joints.j.damping": "soft"})", "expected a number"},
             {R"("setMotor": {"joint": "door"})", R"(timeline[0].setMotor.joint: no joint is named "door")"},
             {R"("setMotor": {"joint": "j"}, "set": {})", "an entry of its own"},
         })
        checkSays(messagesOf(rigWith(onDoor("Hinge", R"("damping": 1)"), R"({"time": 1, )" + action + '}')),
                  words);
}

TEST_CASE("Stored joints read, survive being written, and can be reached by paths") {
    const std::string text = levelJson(storedJointsWith());
    CHECK(levelJson(levelOf(text)) == text);
    const Level level = levelOf(
        text, {"joints.*.breakForce=7", "joints[1].limitsDegrees[1]=60", "joints.stage.axes.rz=locked"});
    CHECK(level.joints.at(0).name == "joint0");
    CHECK(std::ranges::count(level.joints, 7, &JointSpec::breakForce) == 7);
    CHECK(level.joints[1].limitsDegrees == Limits{-90, 60});
    CHECK(level.joints[6].axes->all() ==
          std::array{lockedAxis, Limits{-1, 2}, freeAxis, lockedAxis, lockedAxis, lockedAxis});
    checkSays(messagesOf(text, {"joints.stage.axes.z[0]=1"}), "this axis is free");
}

TEST_CASE("Joints compile in canonical order, with their defaults resolved") {
    const Level level = storedJointsWith();
    const Model model = compile(level);
    CHECK(std::ranges::is_sorted(model.joints, {},
                                 [](const Joint& j) { return std::pair(firstBodyOf(j), lastBodyOf(j)); }));
    for (Index rank = 0; rank < countOf(level.joints); ++rank)
        CHECK(model.jointDesigns[model.listedJoints[rank]].name == level.joints[rank].name);
    const auto settings = [&](Index rank) { return model.initialSettings.joints[model.listedJoints[rank]]; };
    CHECK((settings(1).limits.low == -std::numbers::pi / 2 && settings(1).stiffness == 0));
    CHECK((settings(1).breakForce == infinity && settings(2).maxForce == infinity));
    CHECK((settings(5).stiffness == 100 && settings(5).damping == 10));
    CHECK((model.joints[model.listedJoints[5]].collide && !model.joints[model.listedJoints[0]].collide));
}

} // namespace ferretsim::test
