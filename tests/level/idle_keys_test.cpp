#include "levels.hpp"

namespace ferretsim::test {
namespace {

/// A hinged steel ball over a felt floor. It has no warnings.
constexpr const char* busyLevel = R"({
  "materials": {"steel": {"friction": 0.5}, "felt": {}, "spare": {"friction": 0.2}},
  "zones": [{"name": "patch", "min": [0, 0, 0], "max": [1, 1, 1]}],
  "bodies": [{"name": "floor", "shape": "plane", "material": "felt"},
             {"name": "ball", "shape": "sphere", "radius": 1, "position": [0, 2, 0], "material": "steel"}],
  "joints": [{"name": "axle", "jointType": "Hinge", "entityId": "ball"}]})";

struct IdleCase {
    std::vector<std::string> sets;
    std::string words;
    std::string cure; ///< one more, after which there is no warning
};

std::string feltPair(const std::string& keys) {
    return R"(materialPairs=[{"between": ["felt", "steel"], )" + keys + "}]";
}

std::string laterSet(const std::string& member) {
    return R"(timeline=[{"time": 1, "set": {)" + member + "}}]";
}

TEST_CASE("A key without effect gets a warning, until what it lacks is there") {
    const std::string rolls = "materials.felt.rollingFriction=0.01";
    const std::string scale = "friction.rollingScale=2";
    for (auto [sets, words, cure] : std::vector<IdleCase>{
             {{scale}, "no rolling friction applies", rolls},
             {{scale}, "rollingFriction", feltPair(R"("rollingFriction": 0.1)")},
             {{"zones.patch." + scale}, "zones.patch.friction.rollingScale", rolls},
             {{"bodies.ball." + scale}, "bodies.ball.friction.rollingScale", rolls},
             {{scale, rolls, R"(bodies.ball.shape={"type": "box", "size": [1, 1, 1]})"},
              "a round shape",
              R"(bodies.ball.shape={"type": "cylinder", "radius": 1, "length": 1})"},
             {{laterSet(R"("friction": {"rollingScale": 3})")}, "timeline[0].set.friction", rolls},
             {{"joints.axle.targetVelocity=1"},
              R"("motorMode": "Velocity")",
              "joints.axle.motorMode=Position"},
             {{"joints.axle.targetVelocity=1"},
              "targetVelocity",
              R"(timeline=[{"time": 1, "setMotor": {"joint": "axle"}}])"},
             {{"joints.axle.targetPosition=1", "joints.axle.motorMode=Velocity"},
              R"("motorMode": "Position")",
              laterSet(R"("joints.*.motorMode": "Position")")},
             {{laterSet(R"("joints.axle.targetForce": 2)")},
              "the timeline sets this",
              "joints.axle.motorMode=Force"},
             {{"joints.axle.maxForce=1"}, "without a motor", "joints.axle.motorMode=Velocity"},
             {{"joints.axle.restPosition=1"}, "without a spring", laterSet(R"("joints.axle.stiffness": 2)")},
             {{feltPair(R"("friction": 0.1)")},
              "set materialPairs[0].friction instead",
              R"(bodies.ball.repeat={"count": [2, 1, 1], "step": [3, 0, 0]})"},
             {{feltPair(R"("restitution": 0.1)"), "materials.felt.restitution=0.5"},
              "materials.felt.restitution",
              "materialPairs=null"},
             {{"materials.spare.friction=0.3"},
              R"(nothing is made of "spare")",
              "bodies.floor.material=spare"},
             {{"materials.felt.contactDamping=5"}, "contactStiffness", "materials.felt.contactStiffness=100"},
             {{feltPair(R"("contactDamping": 5)")}, "a rigid pair", "materials.steel.contactStiffness=100"},
             {{"materials.felt.restitution=0.5", "materials.felt.contactStiffness=9"},
              "contactDamping",
              "materials.felt.contactStiffness=null"},
             {{"bodies.ball.dragCoefficient=1"}, R"("fluids": "air")", "fluids=air"},
             {{"bodies.floor.linearDamping=1"}, "on a static body", "bodies.floor.linearDamping=0"},
             {{"bodies.ball.ignoreLayers=[debris]"},
              R"(give a body "layer": "debris")",
              "bodies.floor.layer=debris"}}) {
        if (cure.starts_with("bodies.ball.repeat"))
            sets.emplace_back("joints=null");
        checkSays(messagesOf(busyLevel, sets), words);
        sets.push_back(cure);
        CHECK(messagesOf(busyLevel, sets).empty());
    }
}

TEST_CASE("A material file takes the place of its materials' friction") {
    const std::vector<NamedFile> files{
        {"shop.mat", "#steel\n#felt\nsteel;steel;1;0;1;1\nsteel;felt;1;0;1;1\nfelt;felt;1;0;1;1\n"}};
    checkSays(messagesOf(busyLevel, {"materialFile=shop.mat"}, files),
              "the material file gives the friction");
    CHECK(messagesOf(busyLevel, {"materialFile=shop.mat", "bodies.floor.material=Ice"}, files).empty());
}

} // namespace
} // namespace ferretsim::test
