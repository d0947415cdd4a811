// Building joints, letting them go and breaking them.
#include "support/joints.hpp"
#include "support/pick.hpp"

namespace ferretsim::testing {
namespace {

TEST_CASE("a break force is a force at any step") {
    const auto [rate, substeps] = GENERATE(std::pair(30, 1), std::pair(60, 4), std::pair(500, 2));
    const double share = GENERATE(0.98, 1.02);
    const Json world =
        jointed(level({flywheel()}), {joint("Fixed", "wheel").with("breakForce", share * 10 * g)});
    const Run run(world.with("time", object({{"rate", rate}, {"substeps", substeps}})), 1);
    CHECK((run.last("wheel").position.y < -4) == (share < 1));
}

TEST_CASE("a break torque is about the anchor") {
    const double share = GENERATE(0.98, 1.02);
    const Json weld =
        joint("Fixed", "wheel").with("anchorSelf", {-2, 0, 0}).with("breakTorque", share * 20 * g);
    CHECK(measuresOf(jointed(level({flywheel()}), {weld}), 1, {"joints.wheel.built"})[0] ==
          (share < 1 ? 0 : 1));
}

TEST_CASE("a joint breaks once and for good, and then carries nothing") {
    const Json world =
        withTimeline(jointed(level({flywheel()}), {joint("Fixed", "wheel").with("name", "weld")}),
                     {setAt(1, "joints.weld.breakForce", 50), setAt(1.5, "joints.*.enabled", false),
                      setAt(1.6, "joints[0].enabled", true)});
    const auto got = measuresOf(world, 2,
                                {"events.break.weld", "max(events.break.*)", "events.*.weld",
                                 "joints.weld.built", "joints.weld.force@1.25", "bodies.wheel.vy"});
    CHECK(got[0] == near(1 + 1 / 120.0, 1 / 120.0 + 1e-9));
    CHECK(got[1] == got[0]);
    CHECK(got[2] == got[0]);
    CHECK(got[3] == 0);
    CHECK(got[4] == 0);
    CHECK(got[5] == near(-g + 50.0 / 60 / 10, 1e-6));
}

TEST_CASE("a break's value is the load that broke it") {
    const Json world = jointed(level({flywheel()}), {joint("Fixed", "wheel").with("breakForce", 50)});
    const double load = measuresOf(world, 1, {"max(events.break.*.value)"})[0];
    CHECK(load >= 50);
    CHECK(load <= 10 * g + 1e-6);
}

TEST_CASE("a joint enabled later is built from the poses of that moment") {
    const Json wheel = flywheel().with("angularVelocity", up);
    const Json world =
        withTimeline(jointed(level({wheel}), {joint("Hinge", "wheel").with("enabled", false)}),
                     {setAt(0.51, "joints.wheel.enabled", true), setAt(2, "joints.wheel.enabled", false)});
    const auto got = measuresOf(world, 3,
                                {"joints.wheel.built@0.5", "bodies.wheel.y@2", "joints.wheel.position@1.51",
                                 "bodies.wheel.vy", "joints.wheel.force"});
    CHECK(got[0] == 0);
    CHECK(got[1] == near(-g * 0.51 * 0.51 / 2, 1e-6));
    CHECK(got[2] == near(1, 1e-4));
    CHECK(got[3] == near(-g, 1e-6));
    CHECK(got[4] == 0);
}

TEST_CASE("a joint lets go while one of its bodies is disabled") {
    const Json hook = ball("hook", 0.1, zero).with("type", "static");
    const Json world =
        withTimeline(jointed(level({hook, flywheel(-up)}), {joint("Fixed", "wheel", "hook")}),
                     {setAt(1, "bodies.hook.enabled", false), setAt(2, "bodies.hook.enabled", true)});
    const auto got = measuresOf(world, 3, {"joints.wheel.built@1.5", "joints.wheel.built", "bodies.wheel.y"});
    CHECK(got[0] == 0);
    CHECK(got[1] == 1);
    CHECK(got[2] == near(-1 - g / 2, 1e-6));
}

TEST_CASE("the timeline may change a limit in either unit") {
    const Json hinge =
        motor(joint("Hinge", "wheel"), 2).with("maxForce", 20).with("limitsDegrees", between(-10, 45));
    const Json world =
        withTimeline(jointed(level({flywheel()}), {hinge}), {setAt(2, "joints.wheel.limits.high", 2)});
    const auto got = measuresOf(world, 4, {"joints.wheel.position@1.9", "joints.wheel.position"});
    CHECK(got[0] == near(pi / 4, 1e-4));
    CHECK(got[1] == near(2, 1e-4));
}

TEST_CASE("jointed bodies collide only if the joint says so") {
    const auto restingHeight = [](const Json& slider) {
        return Run(jointed(level({ground(), flywheel(up)}), {slider}), 2).last("wheel").position.y;
    };
    const Json slider = joint("Prismatic", "wheel", "ground").with("limits", between(-2, 0));
    CHECK(restingHeight(slider) == near(-1, 1e-3));
    CHECK(restingHeight(slider.with("collide", true)) == near(0.5, 1e-3));
    CHECK(restingHeight(joint("Spring", "wheel", "ground").with("stiffness", 1)) == near(0.5, 1e-3));
}

TEST_CASE("anchors that start apart are drawn together without being flung") {
    const Run run(jointed(space({flywheel()}), {joint("Ball", "wheel").with("anchorOther", {0.3, 0.4, 0})}),
                  2);
    CHECK(run.last("wheel").position == near({0.3, 0.4, 0}, 1e-6));
    CHECK(run.last("wheel").velocity == near(zero, 1e-6));
}

TEST_CASE("a marker carries the anchor and the axis, through another marker") {
    const Json markers =
        Json::list({object({{"name", "middle"}, {"parent", "beam"}, {"position", Vec3{-0.25, 0, 0}}}),
                    object({{"name", "end"},
                            {"parent", "middle"},
                            {"position", Vec3{-0.25, 0, 0.1}},
                            {"rotation", turn({1, 0, 0}, pi / 2)}})});
    const Json world = level({box("beam", {1, 0.02, 0.02}, {0.5, 0, 0})}).with("markers", markers);
    const Run run(jointed(world, {joint("Hinge", "end").with("anchorSelf", up * -0.1)}), 1);
    const double angle =
        integrated([](double a, double) { return -g * 0.5 * std::cos(a) / (0.25 + 1.0004 / 12); }, 0, 0, 1);
    CHECK(run.last("beam").position == near(Vec3{std::cos(angle), std::sin(angle), 0} * 0.5, 2e-3));
}

TEST_CASE("between two markers, the markers' own frames count") {
    const Json markers = Json::list(
        {object({{"name", "plug"}, {"parent", "wheel"}, {"position", up}, {"rotation", turn(up, 0.7)}}),
         object({{"name", "socket"}, {"parent", "post"}, {"position", up}})});
    const Json world =
        space({ball("post", 0.1, zero).with("type", "static"), flywheel()}).with("markers", markers);
    const auto angle = [&](const char* other) {
        return measuresOf(jointed(world, {joint("Hinge", "plug", other)}), 0.1, {"joints.plug.position"})[0];
    };
    CHECK(angle("socket") == near(0.7, 1e-9));
    CHECK(angle("post") == near(0, 1e-9));
    CHECK(Run(jointed(world, {joint("Fixed", "plug", "socket")}), 2).last("wheel").rotation ==
          nearTurn(turn(up, -0.7), 1e-6));
}

TEST_CASE("markers are turned until their axes agree, from any angle and without being flung") {
    FOR_SEEDS(8);
    const std::string kind = GENERATE("Fixed", "Hinge", "Prismatic");
    CAPTURE(kind);
    const Quat apart = turn(seed == 1 ? up : normalized(pick.vector(-1, 1)), seed < 3 ? pi : pick(1.5, pi));
    const Json markers = Json::list({object({{"name", "plug"}, {"parent", "wheel"}, {"rotation", apart}}),
                                     object({{"name", "socket"}, {"parent", "post"}})});
    const Json world =
        space({ball("post", 0.1, zero).with("type", "static"), flywheel()}).with("markers", markers);
    const Json plug = joint(kind.c_str(), "plug", "socket");
    const Sample end =
        Run(jointed(world, {kind == "Fixed" ? plug : plug.with("axis", alongZ)}), 2).last("wheel");
    CHECK(rotate(end.rotation * apart, alongZ) == near(alongZ, 1e-6));
    if (kind != "Hinge") {
        CHECK(rotate(end.rotation * apart, up) == near(up, 1e-6));
        CHECK(end.spin == near(zero, 1e-6));
    }
    CHECK(end.velocity == near(zero, 1e-6));
}

TEST_CASE("fingers that start past their limits and behind each other come to rest within them") {
    const auto finger = [](const char* name, double side) {
        return box(name, {0.002, 0.03, 0.03}, {-side * 0.012, 0, 0}).with("mass", 0.03);
    };
    const auto slider = [](const char* name, double side) {
        return joint("Prismatic", name, "palm")
            .with("axis", Vec3{side, 0, 0})
            .with("limits", between(0.021, 0.057))
            .with("damping", 5);
    };
    const Json hand =
        space({ball("palm", 0.02, {0, 0.1, 0}).with("mass", 0.3), finger("left", 1), finger("right", -1)});
    const auto got = measuresOf(jointed(hand, {slider("left", 1), slider("right", -1)})
                                    .with("time", object({{"rate", 500}, {"substeps", 1}})),
                                0.5,
                                {"joints.left.position", "joints.right.position", "max(bodies.left.speed)",
                                 "max(bodies.palm.speed)"});
    CHECK(got[0] == near(0.021, 2e-5));
    CHECK(got[1] == near(0.021, 2e-5));
    CHECK(got[2] < 1e-3);
    CHECK(got[3] < 1e-3);
}

} // namespace
} // namespace ferretsim::testing
