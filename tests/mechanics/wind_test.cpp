#include "support/air.hpp"
#include "support/pick.hpp"
#include "support/run.hpp"

namespace ferretsim::testing {
namespace {

/// Of a ball of radius 0.5 m, in kg/m: its drag over the square of its airspeed.
constexpr double ballDrag = halfRho * pi / 4;

TEST_CASE("a body too heavy to move far gains the wind's impulse and its moment") {
    FOR_SEEDS(3);
    constexpr double mass = 1e7;
    const Quat rotation = turn({0, 0, 1}, pick(0.3, 1));
    const Vec3 air{pick(4, 8), 0, 0};
    const Vec3 axis = rotate(rotation, up);
    const Vec3 n = axis * axis.x - Vec3{1, 0, 0};
    const Vec3 force = airForce(pi * 0.04 + 0.4 * axis.y, air, n, 0.5);
    const Json held = body("held", capsuleShape(0.2, 1), zero)
                          .with("rotation", rotation)
                          .with("mass", mass)
                          .with("inertia", {mass, mass, mass});
    const Sample end =
        Run(space({held}).with("sleep", false).with("wind", wind(air).with("lift", 0.5)), 0.1).last("held");
    CHECK(end.velocity * (mass / 0.1) == near(force, 1e-4));
    CHECK(end.spin * (mass / 0.1) == near(cross(n * 0.2, force), 1e-4));
}

TEST_CASE("drag feeds back the body's own velocity") {
    FOR_SEEDS(3);
    const double mass = pick(1, 3);
    const double speed = pick(5, 9);
    const double k = ballDrag / mass;
    const auto speedWith = [&](double drag) {
        const Json scene = space({ball("ball", 0.5, zero).with("mass", mass)});
        return Run(scene.with("wind", wind({speed, 0, 0}).with("drag", drag)), 1).last("ball").velocity.x;
    };
    CHECK(speedWith(0) == near(k * square(speed), 1e-9));
    CHECK(speedWith(1) == near(speed - speed / (1 + k * speed), 1e-4));
    CHECK(speedWith(2) == near((speed - speed / (1 + 2 * k * speed)) / 2, 1e-4));
}

TEST_CASE("a ball falls through still air as the hyperbolic tangent says, down to a microgram") {
    const double mass = GENERATE(0.15, 5e-5, 1e-9);
    CAPTURE(mass);
    const double terminal = terminalSpeed(mass, pi * 0.04);
    const Run run(level({ball("ball", 0.2, zero).with("mass", mass)}).with("wind", wind(zero)), 0.4);
    CHECK(run.most("ball", [&](const Sample& s) {
        return abs(s.velocity.y + terminal * std::tanh(g * s.time / terminal));
    }) < 5e-3 * terminal);
    CHECK(run.last("ball").velocity.y == near(-terminal * std::tanh(g * 0.4 / terminal), 1e-4 * terminal));
}

TEST_CASE("damping and drag together set the terminal speed") {
    const Json damped = ball("ball", 0.5, zero).with("mass", 0.1).with("linearDamping", 4);
    const double speed = -Run(level({damped}).with("wind", wind(zero)), 2).last("ball").velocity.y;
    CHECK(ballDrag / 0.1 * square(speed) + 4 * speed == near(g, 1e-6));
}

TEST_CASE("a broadside leaf stays broadside and never outruns the wind") {
    const double mass = GENERATE(1e-4, 1e-9);
    const Json leaf = box("leaf", {0.001, 0.2, 0.2}, zero).with("mass", mass);
    const Run run(space({leaf}).with("wind", wind({8, 0, 0})), 1);
    CHECK(run.most("leaf", [](const Sample& s) { return s.velocity.x; }) <= 8);
    CHECK(run.last("leaf").velocity == near({8 - 8 / (1 + halfRho * 0.04 / mass * 8), 0, 0}, 1e-4));
    CHECK(run.last("leaf").spin == zero);
}

TEST_CASE("the lightest tumbling solids are carried along by the wind") {
    FOR_SEEDS(12);
    const char* kind = solidKinds.at(static_cast<std::size_t>(seed) % solidKinds.size());
    const double mass = std::pow(10, pick(-9, -5));
    CAPTURE(kind, mass);
    const Vec3 air = pick.vector(-5, 5);
    const Json speck = solid(kind, "speck", 0.2, zero)
                           .with("mass", mass)
                           .with("rotation", pick.rotation())
                           .with("angularVelocity", pick.vector(-10, 10));
    const Run run(level({speck}).with("wind", wind(air).with("lift", pick(-1, 1))), 0.5);
    CHECK(run.last("speck").velocity == near(air, 2 * terminalSpeed(mass, pi * 0.0025)));
}

TEST_CASE("wind moves the dynamic, enabled bodies that it selects, and sleepers only if it may wake them") {
    const auto at = [](const char* name, double z) { return ball(name, 0.5, {0, 0, z}).with("mass", 1); };
    const Json duct = object({{"name", "duct"}, {"min", Vec3{-50, -1, 4}}, {"max", Vec3{50, 1, 6}}});
    const Json scene =
        space({at("plain", 0), at("sensor", 5).with("sensor", true), at("asleep", 10).with("asleep", true),
               at("kinematic", 15).with("type", "kinematic"), at("disabled", 20).with("enabled", false)})
            .with("zones", Json::list({duct}));
    const auto movedBy = [&](const Json& blowing) {
        const Run run(scene.with("wind", blowing), 0.5);
        std::string moved;
        for (const char* name : {"asleep", "disabled", "kinematic", "plain", "sensor"}) {
            moved += run.last(name).velocity.x != 0 ? name + std::string(" ") : "";
        }
        return moved;
    };
    const Json breeze = wind({5, 0, 0});
    CHECK(movedBy(breeze) == "asleep plain sensor ");
    CHECK(movedBy(breeze.with("wake", false)) == "plain sensor ");
    CHECK(movedBy(breeze.with("bodies", Json::list({"plain"}))) == "plain ");
    CHECK(movedBy(breeze.with("zone", "duct")) == "sensor ");
}

TEST_CASE("a gust starts and ends on time, between steps and after the body has gone to sleep") {
    FOR_SEEDS(4);
    const double from = pick(0.1, 0.3) + seed % 2;
    const double until = from + pick(0.001, 0.5);
    const Json gust = wind({5, 0, 0}).with("drag", 0).with("from", from).with("until", until);
    const Run run(space({ball("ball", 0.5, zero).with("mass", 10)}).with("wind", gust), 2);
    CHECK(run.last("ball").velocity.x == near(ballDrag * 25 / 10 * (until - from), 1e-9));
}

TEST_CASE("a crate holds in a wind just under its static friction, and slides in one just over") {
    const double limit = sqrt(0.5 * 2 * g / (halfRho * 0.5));
    const auto travelIn = [](double speed) {
        const Json crate = box("crate", {1, 0.5, 1}, up * 0.25).with("mass", 2);
        return Run(level({ground(), crate}).with("wind", wind({speed, 0, 0})), 1).last("crate").position.x;
    };
    CHECK(travelIn(0.99 * limit) == near(0, 1e-6));
    CHECK(travelIn(1.01 * limit) > 0.02);
}

TEST_CASE("wind pushes on a pile as it does on a lone body") {
    const Json row = box("crate", {1, 0.5, 1}, up * 0.25).with("mass", 2);
    const Json scene = level({ground(), row.with("repeat", repeat({40, 1, 1}, {1, 0, 0}))}, stuff(0));
    const Sample end = Run(scene.with("wind", wind({0, 0, 8})), 1).last("crate_20");
    CHECK(end.velocity == near({0, 0, 8 - 8 / (1 + halfRho * 0.5 / 2 * 8)}, 0.01));
}

TEST_CASE("a wind that makes no sense is refused, by the name of its fault") {
    const Json hill = body("hill", flatMesh(1, 1), up * -5);
    const auto compiled = [&](const Json& blowing) {
        return modelOf(level({hill, puck()}).with("wind", blowing));
    };
    CHECK_THROWS_WITH(compiled(wind(up).with("drag", -1)), mentions("drag"));
    CHECK_THROWS_WITH(compiled(wind(up).with("maxSpeed", -1)), mentions("maxSpeed"));
    CHECK_THROWS_WITH(compiled(wind(up).with("bodies", Json::list({"hill"}))), mentions("hill"));
    CHECK_THROWS_WITH(compiled(wind(up * 1e200).with("maxSpeed", 1e200)), mentions("wind"));
}

} // namespace
} // namespace ferretsim::testing
