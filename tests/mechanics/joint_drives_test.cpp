// Springs, limits and motors.
#include "support/joints.hpp"
#include "support/pick.hpp"

namespace ferretsim::testing {
namespace {

TEST_CASE("a spring oscillates and decays as the closed form says") {
    const double damping = GENERATE(0.0, 2.0);
    const Json spring = joint("Spring", "ball")
                            .with("anchorOther", zero)
                            .with("stiffness", 90)
                            .with("damping", damping)
                            .with("restLength", 1);
    const Json world =
        jointed(space({ball("ball", 0.1, {1.2, 0, 0}).with("mass", 1.5)}), {spring}).with("sleep", false);
    const double decay = damping / 3;
    const double rate = sqrt(60 - decay * decay);
    const auto got = measuresOf(world, 2, {"joints.ball.position", "energy.elastic@0", "max(energy.total)"});
    CHECK(got[0] - 1 ==
          near(0.2 * std::exp(-2 * decay) * (std::cos(2 * rate) + decay / rate * std::sin(2 * rate)), 1e-3));
    CHECK(got[1] == near(1.8, 1e-12));
    CHECK(got[2] == near(1.8, 2e-3));
}

TEST_CASE("a Spring has its own defaults, and keeps its rest length if that is set negative") {
    const Json world = jointed(level({ball("ball", 0.1, up * 3.5).with("mass", 2)}),
                               {joint("Spring", "ball").with("anchorOther", up * 5).with("restLength", -1)});
    const double drop = integrated([](double x, double v) { return g - (100 * x + 10 * v) / 2; }, 0, 0, 0.4);
    CHECK(Run(world, 0.4).last("ball").position.y == near(3.5 - drop, 1e-3));
    const Json changed = withTimeline(
        world, {setAt(1, "joints.ball.restLength", 0.5), setAt(2, "joints.ball.restLength", -1)});
    CHECK(Run(changed, 9).last("ball").position.y == near(4.5 - 2 * g / 100, 1e-3));
}

TEST_CASE("stiffness pulls the free axes of the other kinds back to zero") {
    const auto end = [](const Json& wheel, const char* kind, double stiffness) {
        return Run(jointed(space({wheel}), {joint(kind, "wheel").with("stiffness", stiffness)})
                       .with("sleep", false),
                   2)
            .last("wheel");
    };
    const auto wanted = near(std::cos(2 * sqrt(20.0)), 5e-3);
    for (const char* kind : {"Hinge", "Ball", "Generic"})
        CHECK(end(flywheel().with("angularVelocity", up), kind, 20).spin.y == wanted);
    CHECK(end(flywheel().with("velocity", up), "Prismatic", 200).velocity.y == wanted);
}

TEST_CASE("a motor gives its most until it reaches its speed, about any axis") {
    FOR_SEEDS(6);
    const Vec3 axis = seed == 1 ? Vec3{-1, 0, 0} : normalized(pick.vector(-1, 1));
    const Json hinge = motor(joint("Hinge", "wheel"), 5).with("maxForce", 3).with("axis", axis * 7);
    const Run run(jointed(level({flywheel()}), {hinge}), 4);
    CHECK(run.at("wheel", 1).spin == near(axis * 3, 2e-3));
    CHECK(run.last("wheel").spin == near(axis * 5, 2e-3));
}

TEST_CASE("setMotor wakes a joint between steps, and its angle counts whole turns") {
    const Json command = object({{"joint", "wheel"}, {"targetVelocity", -2}, {"maxForce", 50}});
    const Json world = withTimeline(jointed(level({flywheel()}), {joint("Hinge", "wheel")}),
                                    {object({{"time", 1.31}, {"setMotor", command}})});
    const auto got = measuresOf(world, 10,
                                {"joints.wheel.position", "joints.wheel.velocity", "joints.wheel.force",
                                 "min(joints.wheel.motor)", "events.wake.wheel"});
    CHECK(got[0] == near(-2 * (10 - 1.31) + 0.04, 1e-3));
    CHECK(got[1] == near(-2, 1e-3));
    CHECK(got[2] == near(10 * g, 0.01));
    CHECK(got[3] == near(-50, 1e-3));
    CHECK(got[4] == near(1.31, 1e-9));
}

TEST_CASE("Position motors and limits work past half a turn") {
    const auto angleAt = [](const Json& hinge, double seconds) {
        return measuresOf(jointed(level({flywheel()}), {hinge}), seconds, {"joints.wheel.position"})[0];
    };
    const Json servo = joint("Hinge", "wheel").with("motorMode", "Position").with("targetPosition", 4);
    CHECK(angleAt(servo.with("stiffness", 25).with("damping", 10), 6) == near(4, 2e-3));
    CHECK(angleAt(servo.with("targetVelocity", 2), 1) == near(2, 0.01));
    CHECK(angleAt(servo.with("targetVelocity", 2), 3) == near(4, 1e-3));
    const Json driven = motor(joint("Hinge", "wheel"), 3).with("maxForce", 5);
    CHECK(angleAt(driven.with("limitsDegrees", between(-10, 400)), 6) == near(radiansOf(400), 2e-3));
}

TEST_CASE("a slider runs down its axis to its limit") {
    const Vec3 axis{std::cos(0.5), -std::sin(0.5), 0};
    const Run run(jointed(level({flywheel()}),
                          {joint("Prismatic", "wheel").with("axis", axis).with("limits", between(-1, 1.7))}),
                  3);
    CHECK(run.at("wheel", 0.5).position == near(axis * (g * std::sin(0.5) / 8), 1e-3));
    CHECK(run.most("wheel", [&](const Sample& s) { return dot(s.position, axis); }) == near(1.7, 2e-3));
}

TEST_CASE("a rope and a cone stop what reaches them") {
    const Json rope = joint("Spring", "wheel")
                          .with("anchorOther", up)
                          .with("stiffness", 0)
                          .with("damping", 0)
                          .with("limits", between(0, 1.5));
    CHECK(Run(jointed(level({flywheel()}), {rope}), 2).last("wheel").position.y == near(-0.5, 1e-3));
    const Run run(jointed(level({flywheel().with("angularVelocity", {1, 0, 1})}),
                          {joint("Ball", "wheel").with("swingLimitDegrees", 30)}),
                  2);
    CHECK(-run.most("wheel", [](const Sample& s) { return -rotate(s.rotation, up).y; }) ==
          near(sqrt(0.75), 2e-3));
}

TEST_CASE("a Generic joint has the axes of its entity, and reports the first that is not locked") {
    const Json axes = object({{"x", "locked"},
                              {"y", "free"},
                              {"z", between(-0.5, 0.5)},
                              {"rx", "locked"},
                              {"ry", "locked"},
                              {"rz", "locked"}});
    const Json wheel = flywheel()
                           .with("rotation", turn(alongZ, pi / 2))
                           .with("velocity", {1, 1, 1})
                           .with("angularVelocity", {1, 1, 1});
    const Json world = jointed(level({wheel}), {joint("Generic", "wheel").with("axes", axes)});
    const Sample end = Run(world, 2).last("wheel");
    CHECK(end.position == near({2, 0, 0.5}, 2e-3));
    CHECK(end.spin == near(zero, 2e-3));
    CHECK(measuresOf(world, 2, {"joints.wheel.position"})[0] == near(-2, 2e-3));
}

TEST_CASE("a Generic joint's motor drives the axis that is named") {
    const int axis = GENERATE(range(0, 6));
    const Json driven =
        motor(joint("Generic", "wheel"), 0.5).with("motorAxis", std::string(jointAxisWords.at(axis)));
    const Sample end = Run(jointed(space({flywheel()}), {driven}), 1).last("wheel");
    Vec3 wanted;
    wanted[axis % 3] = 0.5;
    CHECK(end.velocity == near(axis < 3 ? wanted : zero, 1e-6));
    CHECK(end.spin == near(axis < 3 ? zero : wanted, 1e-6));
}

TEST_CASE("a limit stops two bodies that close on it from afar within one substep") {
    FOR_SEEDS(12);
    const double end = pick(0.101, 0.4);
    const double spin = pick(15, 30);
    const Json wheels =
        space({flywheel().with("angularVelocity", alongZ * spin),
               ball("other", 0.5, alongZ * 2).with("mass", 10).with("angularVelocity", alongZ * -spin)});
    const Json hinge = joint("Hinge", "wheel", "other").with("axis", alongZ).with("limits", between(-1, end));
    const auto got =
        measuresOf(jointed(wheels, {hinge}).with("time", object({{"rate", 240}, {"substeps", 1}})), 0.1,
                   {"max(joints.wheel.position)", "joints.wheel.position", "bodies.wheel.wz"});
    CHECK(got[0] == near(end, 1e-6));
    CHECK(got[1] == near(end, 1e-6));
    CHECK(got[2] == near(0, 1e-6));
}

TEST_CASE("motors on both sides of a gimbal put their work into the limb and its rotors") {
    FOR_SEEDS(6);
    constexpr double rotor = 0.01;
    const std::array torques{pick(-3, 3), pick(-3, 3)};
    const auto driven = [&](const Json& hinge, const Vec3& axis, double torque) {
        return hinge.with("axis", axis)
            .with("armature", rotor)
            .with("motorMode", "Force")
            .with("targetForce", torque);
    };
    const Json bodies = space({ball("gimbal", 0.01, zero).with("mass", 1e-5),
                               box("limb", {0.1, 0.4, 0.06}, up * -0.2).with("mass", 3)});
    const Json arm = jointed(bodies, {driven(joint("Hinge", "gimbal"), alongZ, torques[0]),
                                      driven(joint("Hinge", "limb", "gimbal").with("anchorSelf", up * 0.2),
                                             {1, 0, 0}, torques[1])});
    const auto got = measuresOf(arm.with("time", object({{"rate", 300}, {"substeps", 1}})), 0.3,
                                {"joints.gimbal.position", "joints.limb.position", "joints.gimbal.velocity",
                                 "joints.limb.velocity", "energy.kinetic"});
    const double work = torques[0] * got[0] + torques[1] * got[1];
    CHECK(got[4] == near(work, work * 1e-3));
}

TEST_CASE("a limit stops an unlimited motor") {
    const Json hinge = motor(joint("Hinge", "wheel"), 3).with("limits", between(-1, 1));
    const auto got =
        measuresOf(jointed(level({flywheel()}), {hinge}), 3,
                   {"max(joints.wheel.position)", "joints.wheel.position", "joints.wheel.velocity"});
    CHECK(got[0] == near(1, 2e-3));
    CHECK(got[1] == near(1, 2e-3));
    CHECK(got[2] == near(0, 2e-3));
}

TEST_CASE("a wall stops an unlimited motor") {
    const Json ram = motor(joint("Prismatic", "wheel"), -1);
    const auto got = measuresOf(jointed(level({ground(), flywheel(up)}), {ram}), 3,
                                {"min(bodies.wheel.y)", "bodies.wheel.y", "max(bodies.wheel.speed)"});
    CHECK(got[0] == near(0.5, 5e-3));
    CHECK(got[1] == near(0.5, 5e-3));
    CHECK(got[2] < 1.01);
}

TEST_CASE("two welds that disagree hold their body between them, at rest") {
    const Json weld = joint("Fixed", "wheel");
    const Json world =
        jointed(level({flywheel()}), {weld, weld.with("name", "rival").with("anchorOther", {0.2, 0, 0})});
    const Run run(world.with("sleep", false), 5);
    CHECK(run.most("wheel", [](const Sample& s) { return length(s.position - Vec3{0.1, 0, 0}); }) < 0.101);
    CHECK(run.last("wheel").velocity == near(zero, 1e-3));
    CHECK(run.last("wheel").spin == near(zero, 1e-3));
}

} // namespace
} // namespace ferretsim::testing
