// A lone body with a constant acceleration is moved without a driver. These begin and end such stretches.
#include "support/air.hpp"
#include "support/pick.hpp"
#include "support/run.hpp"

namespace ferretsim::testing {
namespace {

Json restingSlab(const Vec3& velocity = zero) {
    return box("slab", {0.4, 0.1, 0.4}, {0, 0.05, 0}).with("mass", 2).with("velocity", velocity);
}

Json withChangeAt(const Json& scene, double time, const std::string& path, const Json& value) {
    return scene.with("timeline", Json::list({object({{"time", time}, {"set", Json().with(path, value)}})}));
}

void stepTo(Simulation& simulation, int steps) {
    while (simulation.state().steps < steps)
        simulation.step();
}

/// Every number that a run shows of the bodies near the origin, and how many steps one had a closed form.
struct ClosedFormTrace {
    std::vector<double> numbers;
    int closedFormSteps = 0;

    ClosedFormTrace(const Json& scene, const std::vector<std::string>& names) {
        const Model model = modelOf(scene);
        Simulation simulation(model);
        simulation.keepHistory();
        for (int step = 0; step < 150; ++step) {
            simulation.step();
            const State& state = simulation.state();
            for (const std::string& name : names) {
                const BodyState& body = state.bodies[bodyNamed(model, name)];
                for (const Vec3& v :
                     {body.position, body.rotation.vector(), body.velocity, body.angularVelocity})
                    numbers.insert(numbers.end(), {v.x, v.y, v.z});
            }
            for (const Touch& touch : touchesIn(model, state))
                numbers.insert(numbers.end(), {touch.point.x, touch.normalForce, touch.frictionForce});
            for (const Event& event : state.history.events)
                numbers.insert(numbers.end(), {event.time, event.value});
            closedFormSteps += state.closedForms.empty() ? 0 : 1;
        }
    }
};

TEST_CASE("a slab slides down a slope as Coulomb's law says, and its contact carries the forces") {
    FOR_SEEDS(5);
    const double angle = pick(0.3, 0.6);
    const Model model =
        modelOf(level({ground(), restingSlab({1, 0, 0})}, stuff(0.2)).with("gravity", slope(angle)));
    Simulation simulation(model);
    stepTo(simulation, 600);
    const State& state = simulation.state();
    REQUIRE(state.closedForms.size() == 1);
    const double acceleration = g * (std::sin(angle) - 0.2 * std::cos(angle));
    CHECK(state.bodies[0].position == near({10 + acceleration * 50, 0.05, 0}, 1e-5));
    const std::vector<Touch> touches = touchesIn(model, state);
    REQUIRE(touches.size() == 1);
    CHECK(touches[0].normalForce == near(2 * g * std::cos(angle), 1e-4));
    CHECK(touches[0].frictionForce == near(0.4 * g * std::cos(angle), 1e-4));
    CHECK(touches[0].point.x == near(state.bodies[0].position.x, 1e-6));
    CHECK(touches[0].sliding);
}

TEST_CASE("a puck that slides up a steep slope turns round and comes back") {
    const double rising = g * (std::sin(0.5) + 0.2 * std::cos(0.5));
    const double falling = g * (std::sin(0.5) - 0.2 * std::cos(0.5));
    const Run run(level({ground(), puck("puck", -4)}, stuff(0.2)).with("gravity", slope(0.5)), 2);
    CHECK(run.last("puck").velocity.x == near(falling * (2 - 4 / rising), (rising - falling) / 480));
}

TEST_CASE("a puck that slides across a slope is not taken to go straight") {
    // With the slope's pull equal to friction, the speed plus the downhill velocity stays the same.
    const Json across = puck().with("velocity", {0, 0, 4});
    const Sample end = Run(level({ground(), across}).with("gravity", slope(std::atan(0.5))), 1).last("puck");
    CHECK(end.velocity.x > 1);
    CHECK(length(end.velocity) + end.velocity.x == near(4, 1e-2));
}

TEST_CASE("a closed form follows a change of friction, gravity or wind at any moment") {
    FOR_SEEDS(3);
    const double time = pick(0.2, 0.4);
    const Json sliding = level({ground(), puck()});
    CHECK(Run(withChangeAt(sliding, time, "friction.scale", 0.2), 1).last("puck").velocity.x ==
          near(4 - 0.5 * g * time - 0.1 * g * (1 - time), 1e-6));
    const Json resting = level({ground(), restingSlab()}).with("sleep", false);
    CHECK(Run(withChangeAt(resting, time, "gravity", up), 1).last("slab").velocity ==
          near(up * (1 - time), 1e-6));
    const Json drifting = space({ball("ball", 0.5, zero).with("mass", 2).with("velocity", up * 1e-9)});
    const Json gust = wind({2, 0, 0}).with("drag", 0).with("from", time);
    CHECK(Run(drifting.with("wind", gust), 1).last("ball").velocity.x ==
          near(halfRho * pi / 4 * 4 / 2 * (1 - time), 1e-6));
}

TEST_CASE("a puck in closed form strikes another that is at rest") {
    FOR_SEEDS(5);
    const double gap = pick(0.3, 1);
    const Json target = puck("target", 0).with("position", {0.4 + gap, 0.2, 0});
    const Run run(level({ground(), puck(), target}, stuff(0.1, 1)).with("sleep", false), 0.5);
    CHECK(run.last("target").velocity.x == near(4 - 0.1 * g * 0.5, 5e-3));
    CHECK(run.last("puck").velocity.x == near(0, 5e-3));
}

TEST_CASE("a spinning cube that flies low over the ground strikes it with a corner") {
    FOR_SEEDS(10);
    // A corner reaches 0.0707 m down, but only for part of a step.
    const Json cube = box("cube", {0.1, 0.1, 0.1}, {0, 0.2, 0}).with("angularVelocity", {0, 0, pick(20, 90)});
    const Run run(level({ground(), cube.with("velocity", up * -0.2)})
                      .with("gravity", zero)
                      .with("time", object({{"rate", 30}})),
                  2);
    CHECK(run.at("cube", 0.7).velocity.y > -0.1);
    CHECK(run.most("cube", [](const Sample& s) { return -s.position.y; }) < -0.065);
}

TEST_CASE("leaving out steps that nobody sees changes no bit") {
    FOR_SEEDS(24);
    const Json wall =
        body("wall", object({{"type", "plane"}, {"normal", Vec3{-1, 0, 0}}}), {pick(1, 9), 0, 0});
    const Json thrown = ball("thrown", 0.1, {0, 1, 30}).with("velocity", {pick(0, 3), pick(0, 15), 0});
    const Json scene =
        level({ground(), wall, puck("puck", pick(2, 6)), seed % 3 == 0 ? thrown : puck("still", 0, 9)},
              stuff(0.2, 0.5));
    const Model model =
        modelOf(withChangeAt(scene, pick(0, 6), "gravity.x", -1).with("sleep", seed % 2 == 0));
    Simulation steady(model);
    Simulation leaping(model);
    int taken = 0;
    for (const int wanted : {50, 90, 400}) {
        stepTo(steady, wanted);
        for (; leaping.state().steps < wanted; ++taken) {
            leaping.skipToward(wanted);
            leaping.step();
        }
        REQUIRE(leaping.state().time == steady.state().time);
        for (Index index = 0; index < model.dynamicCount; ++index) {
            CHECK(leaping.state().bodies[index].position == steady.state().bodies[index].position);
            CHECK(leaping.state().bodies[index].velocity == steady.state().bodies[index].velocity);
            CHECK(leaping.state().activity[index].asleep == steady.state().activity[index].asleep);
        }
    }
    CHECK(taken < 400);
}

TEST_CASE("a distant body that keeps the contact finder at work changes no bit of those in closed form") {
    FOR_SEEDS(24);
    const Vec3 size = seed % 2 == 0 ? Vec3{0.1, 0.1, 0.1} : Vec3{0.1, 0.3, 0.1};
    const Json thrown = box("thrown", size, {0, pick(0.3, 1), 0})
                            .with("velocity", pick.vector(-2, 2))
                            .with("angularVelocity", pick.vector(-9, 9));
    const Json slider = (seed % 3 == 0 ? restingSlab() : puck("slab"))
                            .with("position", {-3, seed % 3 == 0 ? 0.05 : 0.2, pick(-0.3, 0.3)})
                            .with("velocity", {pick(3, 7), 0, 0});
    const Json wall =
        body("wall", object({{"type", "plane"}, {"normal", normalized(Vec3{-1, 0, 0.2})}}), {1.5, 0, 0});
    std::vector<Json> bodies{ground(), wall, thrown, slider,
                             box("post", {0.2, 1, 0.2}, {-1, 0.5, 0.5}).with("type", "static")};
    const auto traced = [&] {
        const Json scene = level(bodies, stuff(0.3, 0.4)).with("sleep", seed % 4 < 2);
        return ClosedFormTrace(withChangeAt(scene, 1.5, "bodies.post.position.z", 0.6), {"thrown", "slab"});
    };
    const ClosedFormTrace alone = traced();
    bodies.push_back(ball("far", 1, {-500, 500, 0}).with("type", "kinematic").with("velocity", up));
    CHECK(alone.closedFormSteps > 10);
    CHECK((traced().numbers == alone.numbers));
}

} // namespace
} // namespace ferretsim::testing
