#include "support/pick.hpp"
#include "support/run.hpp"

#include <numbers>

namespace ferretsim::testing {

namespace {

Json setting(double time, const std::string& path, const Json& value) {
    return object({{"time", time}, {"set", Json().with(path, value)}});
}

Json kick(double time, const std::string& name, const Vec3& impulse) {
    return object({{"time", time}, {"impulse", object({{"body", name}, {"impulse", impulse}})}});
}

Json timed(const Json& level, const std::vector<Json>& entries) {
    return level.with("timeline", Json::list(entries));
}

Json loneBall() {
    return ball("ball", 0.5, zero).with("mass", 2);
}

} // namespace

TEST_CASE("changes between steps act at their own times, in a short last step too") {
    FOR_SEEDS(5);
    const double kicked = pick(0.1, 0.4);
    const double end = pick(0.503, 0.515);
    const double pulled = pick(0.5001, 0.502);
    const Json json = timed(space({loneBall()}),
                            {kick(kicked, "ball", {6, 0, 0}), setting(pulled, "gravity", Vec3{0, -g, 0})});
    const Sample last = Run(json, end).last("ball");
    CHECK(last.position == near(Vec3{3 * (end - kicked), -g * square(end - pulled) / 2, 0}, 1e-12));
    CHECK(last.velocity == near(Vec3{3, -g * (end - pulled), 0}, 1e-12));
}

TEST_CASE("a sample at an entry's time shows all of its entries, in order") {
    const double time = GENERATE(0.0, 0.5, 0.5 + 1e-9, 0.5 - 1e-9, 0.505);
    const Json json = timed(space({loneBall()}), {kick(time, "ball", {0, 8, 0}),
                                                  setting(time, "bodies.ball.velocity", Vec3{1, 0, 0}),
                                                  kick(time, "ball", {0, 0, 4})});
    const Sample last = Run(json, time).last("ball");
    CHECK(last.velocity == near(Vec3{1, 0, 2}, 1e-15));
    CHECK(last.position == zero);
}

TEST_CASE("looking ahead leaves the timeline for the run itself") {
    const Model model = modelOf(timed(space({loneBall()}), {kick(0.005, "ball", {2, 0, 0})}));
    Simulation simulation(model);
    CHECK(simulation.stateAt(0.01).bodies[0].position.x == near(0.005, 1e-15));
    CHECK(simulation.stateAt(0.004).bodies[0].velocity.x == 0);
    simulation.step();
    CHECK(simulation.state().bodies[0].position.x == near(1.0 / 60 - 0.005, 1e-15));
}

TEST_CASE("a sleeper falls when its shelf goes") {
    const double when = GENERATE(0.0, 2.0, 2.013);
    const Json json = timed(level({box("shelf", {1, 0.1, 1}, {0, 0.95, 0}).with("type", "static"),
                                   box("crate", {0.2, 0.2, 0.2}, {0, 1.1, 0}).with("asleep", true)}),
                            {setting(when, "bodies.shelf.enabled", false)});
    CHECK(Run(json, when + 0.3).last("crate").position.y == near(1.1 - g * 0.045, 1e-6));
}

TEST_CASE("a sleeper wakes when scenery is moved into it, or the floor under it is a conveyor") {
    const Json crate = box("crate", {1, 1, 1}, up * 0.5).with("asleep", true);
    const Json step = box("step", {2, 0.2, 2}, {5, 0, 0}).with("type", "static");
    const Json moved = timed(level({ground(), crate, step}), {setting(0.2, "bodies.step.position", zero)});
    CHECK(Run(moved, 1).last("crate").position.y == near(0.6, 1e-3));
    const Json belt = level({ground().with("surfaceVelocity", {1, 0, 0}), crate});
    CHECK(Run(belt, 1).last("crate").velocity.x == near(1, 1e-6));
}

TEST_CASE("a sleeper on a slope slides when the level's friction is taken away") {
    const Json json = timed(level({ground(), puck("puck", 0)}).with("gravity", slope(0.2)),
                            {setting(1.507, "friction.scale", 0)});
    CHECK(Run(json, 2).last("puck").velocity.x == near(g * std::sin(0.2) * 0.493, 1e-6));
}

TEST_CASE("a gust wakes a body and pushes it for just as long as it blows") {
    const double from = GENERATE(0.0, 0.107, 0.25 + 1e-9, 0.25 - 1e-9);
    const double until = GENERATE(0.75 + 1e-9, 0.761);
    const Json wind = object({{"velocity", Vec3{5, 0, 0}}, {"drag", 0}, {"from", from}, {"until", until}});
    const Json json = space({loneBall().with("asleep", true)});
    const double acceleration = 1.225 / 2 * std::numbers::pi * 0.25 * 25 / 2;
    CHECK(Run(json.with("wind", wind), 1).last("ball").velocity.x ==
          near(acceleration * (until - from), 1e-7));
    CHECK(Run(json.with("wind", wind.with("wake", false)), 1).last("ball").velocity.x == 0);
}

TEST_CASE("a wind pushes just what the timeline has it act on at each time") {
    const bool asleep = GENERATE(false, true);
    const auto sail = [&](const char* name, double z) {
        const Json part = object({{"name", name}, {"type", "sphere"}, {"radius", 0.5}});
        return object({{"name", name},
                       {"shapes", Json::list({part})},
                       {"position", Vec3{0, 0, z}},
                       {"mass", 2},
                       {"asleep", asleep}});
    };
    const Json round =
        object({{"name", "round b"}, {"shape", "sphere"}, {"radius", 3}, {"position", Vec3{0, 0, 9}}});
    const auto only = [](const char* name) { return Json::list({name}); };
    const Json json =
        space({sail("a", 0), sail("b", 9)})
            .with("zones", Json::list({round}))
            .with("wind", object({{"velocity", Vec3{5, 0, 0}}, {"drag", 0}, {"bodies", only("a")}}));
    const Run run(timed(json, {setting(0.107, "wind.bodies", only("b")),     // b
                               setting(0.2, "wind.lift", 1),                 // still b
                               setting(0.31, "wind.bodies", Json::null()),   // both
                               setting(0.4, "wind.shapes", only("a")),       // a
                               setting(0.603, "wind.zone", "round b"),       // neither
                               setting(0.75, "wind.shapes", Json::null())}), // b
                  1);
    const double acceleration = 1.225 / 2 * std::numbers::pi * 0.25 * 25 / 2;
    CHECK(run.last("a").velocity.x == near(acceleration * (0.107 + 0.603 - 0.31), 1e-9));
    CHECK(run.last("b").velocity.x == near(acceleration * (0.4 - 0.107 + 0.25), 1e-9));
}

TEST_CASE(
    "a stack that starts asleep wakes to the same bits whether or not a distant body kept the run busy") {
    const Json stack =
        box("b", {1, 1, 1}, up * 0.5).with("repeat", repeat({1, 3, 1}, up)).with("asleep", true);
    const std::vector<Json> entries{kick(0.21, "b_0", {4000, 0, 900})};
    const Run alone(timed(level({ground(), stack}), entries), 1);
    const Run watched(timed(level({ground(), stack, puck("far", 9, 500)}), entries), 1);
    CHECK(alone.last("b_2").position.x != 0);
    CHECK(alone.last("b_2").position == watched.last("b_2").position);
}

TEST_CASE("a level that is all asleep comes to rest, and still keeps time") {
    const Model model = modelOf(timed(level({ground(), puck("puck", 0)}), {kick(2, "puck", {1, 0, 0})}));
    Simulation simulation(model);
    while (simulation.state().steps < 119)
        simulation.step();
    CHECK(simulation.state().atRest);
    simulation.step();
    CHECK(simulation.state().time == 2);
    CHECK_FALSE(simulation.state().atRest);
}

} // namespace ferretsim::testing
