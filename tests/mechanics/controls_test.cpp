#include "model/scenario.hpp"
#include "state/checksum.hpp"
#include "support/nets.hpp"
#include "support/pick.hpp"
#include "support/scripts.hpp"

namespace ferretsim::testing {
namespace {

/// A 2 kg parcel on a tray whose top is at y = 0.
Json parcelOn(const Json& tray) {
    return level({tray, box("parcel", {0.2, 0.1, 0.2}, {0.5, 0.05, 0}).with("mass", 2)});
}

Json kinematicTray() {
    return box("tray", {4, 0.1, 4}, {0, -0.05, 0}).with("type", "kinematic");
}

Json crateOnGround() {
    return level({ground(), box("crate", {0.4, 0.2, 0.4}, {0, 0.1, 0}).with("mass", 1)});
}

Json servo(const char* kind, const std::string& entity, const std::string& other = "") {
    return joint(kind, entity, other).with("motorMode", "Position");
}

} // namespace

TEST_CASE("a force that follows time is second order, through cut and short steps") {
    FOR_SEEDS(4);
    const double w = pick(3, 8);
    const double end = pick(1, 2);
    const Json json = withTimeline(
        controlled(adrift(), {{"bodies.ball.force.x", "10 * sin(" + textOfNumber(w) + " * time)"}}),
        {setAt(pick(0.1, 0.9), "bodies.ball.force.y", 0)});
    for (const double rate : {60, 600}) {
        const Sample last = Run(json.with("time", object({{"rate", rate}})), end).last("ball");
        CHECK(last.position.x == near(10 / w * (end - std::sin(w * end) / w), 1 / square(rate)));
        CHECK(last.velocity.x == near(10 / w * (1 - std::cos(w * end)), 1e-6));
    }
}

TEST_CASE("feedback is held through a step, with the integral of its error") {
    FOR_SEEDS(3);
    const double gain = pick(10, 30);
    const double h = 1.0 / 60;
    double x = 0;
    double v = 0;
    double sum = 0;
    for (int step = 0; step < 90; ++step) {
        const double force = gain * (1 - x) - 6 * v + 9 * sum;
        const double move = h * v + h * h * force / 2;
        sum += h * (1 - x - move / 2);
        x += move;
        v += h * force;
    }
    const std::string law =
        textOfNumber(gain) + " * (1 - bodies.ball.x) - 6 * bodies.ball.vx + 9 * integral(1 - bodies.ball.x)";
    const Json json = withTimeline(controlled(adrift(), {{"bodies.ball.force.x", law}}),
                                   {setAt(pick(0.1, 1), "gravity.y", 0)});
    CHECK(Run(json, 1.5).last("ball").position.x == near(x, 1e-12));
}

TEST_CASE("an integral of time is followed within each step") {
    const Json json =
        controlled(space({kinematicTray()}),
                   {{"bodies.tray.position.x", "integral(2) - 2 * time + integral(integral(6 * time))"}});
    const Sample last = Run(json, 1.005).last("tray");
    CHECK(last.position.x == near(std::pow(1.005, 3), 1e-4));
    CHECK(last.velocity.x == near(3 * square(1.005), 1e-3));
}

TEST_CASE("a servo follows a moving target with its true speed and torque") {
    const bool isSwept = GENERATE(false, true);
    Mechanism mechanism = isSwept ? crowdedHub() : Mechanism{};
    mechanism.bodies.push_back(flywheel({0, 52, 0}));
    mechanism.joints.push_back(servo("Hinge", "wheel", isSwept ? "hub" : ""));
    const Json json = controlled(jointed(space(mechanism.bodies), mechanism.joints),
                                 {{"joints.wheel.targetPosition", "1 - cos(3 * time)"}});
    const auto values =
        measuresOf(json, 0.7, {"joints.wheel.position", "joints.wheel.velocity", "joints.wheel.motor"});
    CHECK(values[0] == near(1 - std::cos(2.1), 1e-5));
    CHECK(values[1] == near(3 * std::sin(2.1), 2e-3));
    // Sweeps work in floats, and a torque is a second difference of the angle.
    CHECK(values[2] == near(9 * std::cos(3 * (0.7 - 1.0 / 120)), isSwept ? 0.05 : 0.005));
}

TEST_CASE("a sprung servo's damper acts on its speed relative to the target") {
    const Json sprung = servo("Hinge", "wheel").with("stiffness", 100).with("damping", 20);
    const Json json =
        controlled(jointed(space({flywheel()}), {sprung}), {{"joints.wheel.targetPosition", "2 * time"}});
    // Critically damped, from a lag of 0 that grows at 2 rad/s.
    CHECK(measuresOf(json, 0.3, {"joints.wheel.position"})[0] == near(0.6 - 0.6 * std::exp(-3), 1e-4));
}

TEST_CASE("a servo that reads the state goes smoothly, one step behind") {
    const Json json = jointed(space({flywheel(), ball("leader", 0.1, {0, 5, 0}).with("velocity", {2, 0, 0})}),
                              {servo("Hinge", "wheel")});
    const auto values = measuresOf(controlled(json, {{"joints.wheel.targetPosition", "bodies.leader.x"}}), 1,
                                   {"joints.wheel.position", "joints.wheel.velocity"});
    CHECK(values[0] == near(2 - 2.0 / 60, 1e-6));
    CHECK(values[1] == near(2, 1e-5));
}

TEST_CASE("a kinematic tray carries a parcel without slip") {
    const auto control = GENERATE(std::pair("bodies.tray.position.x", "0.5 * (1 - cos(2 * time))"),
                                  std::pair("bodies.tray.velocity.x", "sin(2 * time)"));
    const Run run(controlled(parcelOn(kinematicTray()), {{control.first, control.second}}), 2.005);
    CHECK(run.last("tray").position.x == near(0.5 * (1 - std::cos(4.01)), 1e-6));
    CHECK(run.last("tray").velocity.x == near(std::sin(4.01), 2e-4));
    CHECK(run.last("parcel").position.x - run.last("tray").position.x == near(0.5, 2e-5));
}

TEST_CASE("a kinematic lift presses on its load with m (g + a)") {
    const Json json =
        controlled(parcelOn(kinematicTray()), {{"bodies.tray.position.y", "0.45 - 0.5 * cos(3 * time)"}});
    const auto values = measuresOf(json, 1, {"contacts.parcel.tray.normalForce", "bodies.parcel.vy"});
    CHECK(values[0] == near(2 * (g + 4.5 * std::cos(3)), 0.05));
    CHECK(values[1] == near(1.5 * std::sin(3), 1e-3));
}

TEST_CASE("a tray that starts within a step throws nothing") {
    FOR_SEEDS(5);
    const std::string path = "max(0, time - " + textOfNumber(pick(1, 1.1)) + ") - 0.05";
    const Run run(controlled(parcelOn(kinematicTray()), {{"bodies.tray.position.y", path}}), 1.5);
    CHECK(run.most("parcel", [](const Sample& now) { return now.velocity.y; }) == near(1, 1e-6));
}

TEST_CASE("a turntable turns about its frame's origin, carries its load, and lets it sleep afterwards") {
    const Json table = kinematicTray()
                           .with("rotation", object({{"axis", up}, {"degrees", 0}}))
                           .with("centerOfMass", {0.3, 0, 0.1});
    const Json json =
        controlled(parcelOn(table), {{"bodies.tray.rotation.radians", "1 - cos(min(time, pi))"}});
    const Run run(json, 4);
    CHECK(run.at("tray", 1).spin.y == near(std::sin(1), 1e-4));
    CHECK(run.last("tray").position == near(Vec3{0, -0.05, 0}, 1e-12));
    CHECK(run.last("tray").rotation == nearTurn(turn(up, 2), 1e-12));
    CHECK(run.last("parcel").position == near(heading(-2, 0.5) + up * 0.05, 1e-4));
    CHECK(stateAfter(run.model(), 300).atRest);
}

TEST_CASE("a dynamic body is held to a controlled coordinate, and is free in the others") {
    const Run run(controlled(level({ball("ball", 0.1, zero)}), {{"bodies.ball.position.x", "time ^ 2"}}), 1);
    CHECK(run.last("ball").position == near(Vec3{1, -g / 2, 0}, 1e-9));
    CHECK(run.last("ball").velocity == near(Vec3{2, -g, 0}, 1e-9));
}

TEST_CASE("a control lets a body sleep until its value changes") {
    struct Case {
        const char* path;
        const char* expression;
        double speed; ///< after 1 s more
    };
    const Case each = GENERATE(Case{"bodies.crate.force.x", "if(time < 2, 1, 6)", 6 - g / 2},
                               Case{"gravity.x", "if(time + bodies.crate.z < 1.999, 1, 6)", 6 - g / 2},
                               Case{"bodies.crate.velocity.x", "if(time <= 2, 0, 1)", 1},
                               Case{"bodies.crate.position.x", "max(time - 2, 0)", 1},
                               Case{"bodies.ground.surfaceVelocity.x", "if(time <= 2, 0, 9)", g / 2});
    CAPTURE(each.path);
    const Model model = modelOf(controlled(crateOnGround(), {{each.path, each.expression}}));
    CHECK(stateAfter(model, 110).atRest);
    CHECK(Run(model, 3).last("crate").velocity.x == near(each.speed, 1e-4));
}

TEST_CASE("friction that a control takes away lets a sleeping crate slide") {
    const char* path =
        GENERATE("friction.scale", "bodies.ground.friction.scale", "bodies.cr*.friction.scale");
    const Json json = controlled(crateOnGround().with("gravity", {2, -g, 0}), {{path, "time < 2"}});
    CHECK(Run(json, 3).last("crate").velocity.x == near(2, 1e-4));
}

TEST_CASE("a controlled wind and current move what had gone to sleep") {
    const Json windy = crateOnGround().with("wind", object({{"maxSpeed", 100}}));
    CHECK(Run(controlled(windy, {{"wind.velocity.x", "20 * (time > 2)"}}), 3).last("crate").position.x > 0.1);
    const Json airy = crateOnGround().with("fluids", "air");
    CHECK(Run(controlled(airy, {{"fluids.velocity.x", "30 * (time > 2)"}}), 3).last("crate").position.x >
          0.1);
}

TEST_CASE("a limit in degrees moves a wheel that is pressed against it") {
    const Json hinge = joint("Hinge", "wheel").with("limitsDegrees", between(-10, 0));
    const Json json = jointed(space({flywheel().with("torque", up * 5)}), {hinge});
    CHECK(measuresOf(controlled(json, {{"joints.wheel.limitsDegrees[1]", "min(30 * time, 30)"}}), 2,
                     {"joints.wheel.position"})[0] == near(std::numbers::pi / 6, 1e-5));
}

TEST_CASE("a value that its key cannot take ends the run, and names the control") {
    const Json hinged =
        jointed(space({flywheel()}), {joint("Hinge", "wheel").with("limits", between(-1, 1))});
    const auto control = GENERATE(
        std::pair("bodies.wheel.force.x", "sqrt(0.5 - time)"), std::pair("gravity.x", "1 / time"),
        std::pair("friction.scale", "0.5 - time"), std::pair("joints.wheel.limits[0]", "3 * time - 1"));
    CHECK_THROWS_WITH(Run(controlled(hinged, {{control.first, control.second}}), 1), mentions(control.first));
}

TEST_CASE("looking between steps changes no bit of a controlled run") {
    FOR_SEEDS(3);
    const Json json =
        withTimeline(controlled(parcelOn(kinematicTray()),
                                {{"bodies.tray.position.x",
                                  "0.1 * integral(sin(" + textOfNumber(pick(2, 9)) + " * time))"},
                                 {"bodies.parcel.force.z", "20 * integral(0.2 - bodies.parcel.z)"}}),
                     {setWhen("events.touch.parcel.tray", "bodies.parcel.velocity.y", 1)
                          .with("repeat", true)
                          .with("delay", pick(0.1, 0.2))});
    const Model model = modelOf(json);
    Simulation watched(model, {}, makeController);
    watched.keepLoads();
    for (int step = 0; step < 120; ++step) {
        CHECK(watched.stateAt(watched.state().time + pick(0.1, 0.9) / 60).steps == step);
        watched.step();
    }
    CHECK(hashOf(model, watched.state()) == hashOf(model, stateAfter(model, 120)));
}

TEST_CASE("a setter from outside does what a control does, and keeps the contacts") {
    Diagnostics warnings;
    const Level plain = parseLevel(crateOnGround().text(), "level.json", {}, warnings);
    const Model model = compile(plain);
    const Setter push = setterFor(plain, model, "bodies.crate.force.x");
    Simulation simulation(model);
    for (int step = 0; step < 60; ++step) {
        simulation.set(push, 9 - 4 * simulation.state().bodies[0].velocity.x);
        CHECK(simulation.state().proximity.disturbed.empty());
        simulation.step();
    }
    const Model own =
        modelOf(controlled(crateOnGround(), {{"bodies.crate.force.x", "9 - 4 * bodies.crate.vx"}}));
    CHECK(hashOf(model, simulation.state()) == hashOf(own, stateAfter(own, 60)));
    CHECK_THROWS_WITH(simulation.set(push, infinity), mentions("must be finite"));
    CHECK_THROWS_WITH(setterFor(plain, model, "bodies.crate.force"), mentions("not one number"));
}

} // namespace ferretsim::testing
