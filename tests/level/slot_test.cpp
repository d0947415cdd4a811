#include "level/keys/slot.hpp"
#include "level/levels.hpp"

namespace ferretsim::test {

TEST_CASE("An assignment reads its value as the key's type") {
    const Level level = storedWith({"friction.scale=.5", "Gravity=[+1, -.5, 0]", "sleep=true", "combine=MIN",
                                    R"(bodies["left leg"].velocity[0]=6)", "bodies[2].position.z=7",
                                    "bodies.left leg.lockTranslation=[y,z]", "bodies.wall.name=12",
                                    R"(zones.patch.friction={"pivot": 1})", "bodies[2].mass=null"});
    CHECK(level.friction.scale == 0.5);
    CHECK(level.gravity == Vec3{1, -0.5, 0});
    CHECK((level.sleep && level.combine.restitution == CombineRule::Min));
    const BodySpec& leg = level.bodies[2];
    CHECK((leg.velocity.x == 6 && leg.position == Vec3{0, 5, 7} && !leg.mass));
    CHECK(leg.lockTranslation == AxisLocks{false, true, true});
    CHECK(level.bodies[1].name == "12");
    CHECK((level.zones[0].friction.pivot == 1 && !level.zones[0].friction.scale));
}

TEST_CASE("An assignment may give what the level leaves out") {
    const Level level = levelOf(R"({"bodies": [{"shape": "sphere"}, {"shape": "plane"}]})",
                                {"bodies.body0.radius=2", "bodies.body0.rotation.degrees=30",
                                 "bodies.body0.rotation.axis.z=1", "bodies.body0.friction.scale=3",
                                 "bodies.body0.material.density=50", "bodies.body1.shape.normal.x=1"});
    const BodySpec& ball = level.bodies[0];
    CHECK((ball.shape.radius == 2 && ball.friction->scale == 3 && ball.material.inPlace->density == 50));
    CHECK(ball.rotation == RotationSpec{{0, 0, 1}, 30, RotationSpec::Form::Degrees});
    CHECK(*level.bodies[1].shape.normal == Vec3{1, 1, 0});
}

TEST_CASE("A path names all of a repeat, or some of its copies") {
    const std::string whole = GENERATE("crate", "cr*", "crate_*");
    CHECK(storedWith({"bodies." + whole + ".mass=3"}).bodies.back().mass == 3);

    const Level level = storedWith({"bodies.crate_4.mass=3", "bodies.crate.gravityScale=2"});
    REQUIRE(level.bodies.size() == 9);
    const BodySpec& fifth = level.bodies[7];
    CHECK((fifth.name == "crate_4" && fifth.mass == 3 && fifth.position == Vec3{22, 3, 0}));
    CHECK((!level.bodies[6].mass && level.bodies[6].gravityScale == 2));
}

TEST_CASE("A path into a named material starts from its values") {
    const std::string text = R"({"bodies": [{"shape": "plane", "material": "ICE"},
                                            {"shape": "plane", "material": "Enum.Material.Ice"}]})";
    const Level shared = levelOf(text, {"materials.ice.friction=0.5"});
    const NamedMaterials named(shared);
    for (const BodySpec& body : shared.bodies)
        CHECK(named[named.find(body.material.name)] == Material{919, 0.5, 0.5, 0.15, 3, 1, 0, 0, 1, 0.2});

    const Level one = levelOf(text, {"bodies[0].material.friction=0.5"});
    CHECK(resolveMaterial(*one.bodies[0].material.inPlace) == named[0]);
    CHECK(one.bodies[1].material.name == "Enum.Material.Ice");

    CHECK(resolveMaterial(storedWith({"materials.Steel.density=7850"}).materials.back()).density == 7850);
    CHECK_THROWS_AS(storedWith({"bodies.wall.material.density=7850"}), InputError); // it would lose its pairs
}

TEST_CASE("A bad assignment is blamed on its flag") {
    const auto says = [](const std::string& set, std::string_view words) {
        checkSays(messagesOf(ballWith(R"("mass": 1)"), {set}), words);
    };
    says("bodies.blal.mass=2",
         R"(--set bodies.blal.mass=2: error: bodies: no body is named "blal"; did you mean "ball"?)");
    says("bodies.ball.mas=2", R"(did you mean "mass")");
    says("bodies.x*.mass=2", "no body matches");
    says(R"(bodies["b*"].mass=2)", "no body is named");
    says("bodies[1].mass=2", "[0] to [0]");
    says("bodies.ball.mass=nan", "expected a number above 0");
    says("bodies.ball.name=caf\xE9", "error: the value is not UTF-8 text");
    says("golden.tol.\xE9=1", "error: the path is not UTF-8 text");
    says("bodies.ball.mass.x=1", "has no part");
    says("bodies.ball.velocity[3]=1", "x, y or z");
    says("bodies.ball.material=Mdu", "--set bodies.ball.material=Mdu: error");
    says("bodies.ball.radius=null", R"(needs "radius")");
    says("materials.nothing.friction=1", "no material is named");
    says("joints.door.enabled=true", "no joint is named");
    says("time.seconds=1e12", "--set time.seconds=1e12: error");
    says("friction.scale", "expected PATH=VALUE");
}

TEST_CASE("A slot resolved once sets any copy of the level") {
    Level base = storedWith();
    const Slot slot(base, "materials.Mud.friction", "--vary");
    Level copy = base;
    Diagnostics diagnostics;
    for (const double friction : {0.25, 0.75}) {
        slot.set(copy, friction, diagnostics);
        CHECK(resolveMaterial(copy.materials.back()).staticFriction == friction);
    }
    CHECK(resolveMaterial(base.materials.back()).staticFriction == 0.3);
    CHECK(diagnostics.text().empty());
}

} // namespace ferretsim::test
