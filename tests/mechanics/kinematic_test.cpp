#include "support/pick.hpp"
#include "support/run.hpp"

namespace ferretsim::testing {

namespace {

Json platform(const Vec3& velocity) {
    return box("platform", {10, 1, 4}, {0, -0.5, 0}).with("type", "kinematic").with("velocity", velocity);
}

} // namespace

TEST_CASE("a kinematic body keeps its velocities, and a disabled one its place") {
    FOR_SEEDS(5);
    const Vec3 velocity = pick.vector(-3, 3);
    const Vec3 spin = pick.vector(-30, 30);
    const double seconds = pick(0.5, 1);
    const Json mover = platform(velocity).with("angularVelocity", spin);
    const Run run(level({ground(), mover, mover.with("name", "parked").with("enabled", false)}), seconds);
    CHECK(run.last("platform").position == near(Vec3{0, -0.5, 0} + velocity * seconds, 1e-12));
    CHECK(run.last("platform").rotation == nearTurn(turn(spin, length(spin) * seconds), 1e-11));
    CHECK(run.last("parked").position == Vec3{0, -0.5, 0});
    CHECK(run.last("parked").velocity == velocity);
}

TEST_CASE("friction brings a box up to a platform's speed") {
    FOR_SEEDS(3);
    const double speed = pick(1, 2);
    const Run run(level({platform({speed, 0, 0}), box("box", {0.4, 0.1, 0.4}, {0, 0.05, 0})}), 1);
    CHECK(run.last("box").position.x == near(speed - speed * speed / g, 1e-3));
    CHECK(run.last("box").velocity == near(Vec3{speed, 0, 0}, 1e-6));
}

TEST_CASE("a blow whose square overflows is reported as a shortfall") {
    const Model model = modelOf(level({platform(up * 1e300), ball("ball", 0.5, up * 0.5)}));
    Simulation simulation(model);
    simulation.step();
    CHECK(simulation.state().accuracy.shortfall);
}

TEST_CASE("a lift that starts after everything has gone to sleep takes its load along") {
    const Json start = object({{"time", 2.005}, {"set", object({{"bodies.platform.velocity.y", 0.5}})}});
    const Json json = level({platform(zero), box("box", {0.4, 0.1, 0.4}, {0, 0.05, 0})});
    CHECK(Run(json.with("timeline", Json::list({start})), 3).last("box").position.y ==
          near(0.05 + 0.4975, 1e-4));
}

TEST_CASE("a kinematic body bats a sleeping ball away at twice its own speed") {
    const Json bat =
        box("bat", {0.2, 1, 1}, {-2, 0, 0}).with("type", "kinematic").with("velocity", {3, 0, 0});
    const Run run(space({bat, ball("ball", 0.1, zero).with("asleep", true)}, stuff(0, 1)), 1);
    CHECK(run.last("ball").position.x == near(6 * (1 - 1.8 / 3), 1e-3));
    CHECK(run.last("bat").velocity == Vec3{3, 0, 0});
}

} // namespace ferretsim::testing
