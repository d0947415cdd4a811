#include "support/pick.hpp"
#include "support/run.hpp"

namespace ferretsim::testing {
namespace {

bool isAsleepAfter(const Json& scene, const std::string& name, int steps) {
    const Model model = modelOf(scene);
    Simulation simulation(model);
    for (int step = 0; step < steps; ++step)
        simulation.step();
    return simulation.state().activity[bodyNamed(model, name)].asleep;
}

TEST_CASE("a body at rest sleeps after half a second, unless sleep is off") {
    const Json scene = level({ground(), box("crate", {1, 1, 1}, {0, 0.5, 0})});
    CHECK_FALSE(isAsleepAfter(scene, "crate", 28));
    CHECK(isAsleepAfter(scene, "crate", 32));
    CHECK_FALSE(isAsleepAfter(scene.with("sleep", false), "crate", 60));
}

TEST_CASE("a body that gathers speed does not sleep, however slowly it does so") {
    const double push = 1e-4;
    const Run run(level({ground(), puck("puck", 0).with("force", {push, 0, 0})}, stuff(0)), 5);
    CHECK(run.last("puck").velocity.x == near(5 * push, 1e-9));
}

TEST_CASE("a sleeping body that is struck moves on time") {
    FOR_SEEDS(3);
    const double speed = pick(1, 3);
    const Run run(space({ball("cue", 0.1, {-0.2 - speed, 0, 0}).with("velocity", {speed, 0, 0}),
                         ball("sleeper", 0.1, zero)},
                        stuff(0, 1)),
                  2);
    CHECK(run.last("sleeper").position.x == near(speed, 1e-4));
}

} // namespace
} // namespace ferretsim::testing
