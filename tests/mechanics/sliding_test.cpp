#include "support/pick.hpp"
#include "support/run.hpp"

namespace ferretsim::testing {
namespace {

Json tile() {
    return box("tile", {0.4, 0.1, 0.4}, {0, 0.05, 0});
}

TEST_CASE("a sliding box stops on the mark without turning") {
    FOR_SEEDS(3);
    const double mu = pick(0.3, 0.6);
    const double speed = pick(2, 4);
    const double angle = pick(0.3, 1.2);
    const Sample end =
        Run(level({ground(), tile().with("velocity", heading(angle, speed))}, stuff(mu)), 2).last("tile");
    const double distance = square(speed) / (2 * mu * g);
    CHECK(onGround(end.position) == near(heading(angle, distance), 1e-3 * distance));
    CHECK(end.rotation == nearTurn({}, 2e-3));
}

TEST_CASE("a box does not creep on a slope that holds it") {
    FOR_SEEDS(3);
    const double mu = pick(0.3, 0.7);
    const Run run(
        level({ground(), tile()}, stuff(mu)).with("gravity", slope(std::atan(0.9 * mu))).with("sleep", false),
        10);
    CHECK(run.at("tile", 1).position.x == near(0, 1e-3));
    CHECK(run.last("tile").position.x == near(run.at("tile", 1).position.x, 1e-5));
}

TEST_CASE("a box slides down a steep slope") {
    FOR_SEEDS(3);
    const double mu = pick(0.1, 0.3);
    const double angle = pick(0.5, 0.7);
    const Sample end =
        Run(level({ground(), tile()}, stuff(mu)).with("gravity", slope(angle)), 1).last("tile");
    const double acceleration = g * (std::sin(angle) - mu * std::cos(angle));
    CHECK(end.velocity.x == near(acceleration, 1e-3 * acceleration));
    CHECK(end.position.x == near(acceleration / 2, 1e-3 * acceleration / 2));
}

TEST_CASE("static friction holds up to its limit and then gives way to kinetic") {
    FOR_SEEDS(3);
    const double mu = pick(0.3, 0.7);
    const auto crate = [&](const char* name, double z, double share) {
        return box(name, {1, 0.2, 1}, {0, 0.1, z}).with("mass", 2).with("force", {share * mu * 2 * g, 0, 0});
    };
    const Run run(
        level({ground(), crate("held", 0, 0.97), crate("freed", 3, 1.03)}, object({{"friction", mu}})), 1);
    CHECK(run.last("held").position.x == near(0, 1e-3));
    CHECK(run.last("freed").velocity.x == near(0.23 * mu * g, 0.01 * mu * g));
}

TEST_CASE("sliding is as exact far from the origin") {
    FOR_SEEDS(3);
    const double far = pick(1e5, 1e6);
    const double speed = pick(2, 3);
    const Json floor = box("floor", {20, 1, 20}, {far, -0.5, far}).with("type", "static");
    const Run run(level({floor, tile().with("position", {far, 0.05, far}).with("velocity", {speed, 0, 0})}),
                  1);
    CHECK(run.last("tile").position.x - far == near(square(speed) / g, 1e-3));
}

// Sliding and spinning share one budget of friction.
TEST_CASE("a spinning slab slides farther, and both motions stop together") {
    FOR_SEEDS(3);
    const double speed = pick(0.9, 1.1);
    const Json slab = box("slab", {0.4, 0.04, 0.4}, {0, 0.02, 0})
                          .with("velocity", {speed, 0, 0})
                          .with("angularVelocity", up * pick(20, 25));
    const Run run(level({ground(), slab}, stuff(0.2)).with("sleep", false), 3);
    const double slid =
        run.most("slab", [](const Sample& s) { return length(onGround(s.velocity)) > 1e-3 ? s.time : 0; });
    const double spun =
        run.most("slab", [](const Sample& s) { return abs(s.spin.y) * 0.2 > 1e-3 ? s.time : 0; });
    CHECK(run.last("slab").position.x > 2 * square(speed) / (0.4 * g));
    CHECK(slid == near(spun, 0.1));
}

TEST_CASE("a skate loses its sideways speed and glides on") {
    FOR_SEEDS(3);
    const double across = pick(20, 40);
    const Json blade =
        puck("skate").with("material", object({{"friction", 0.02}})).with("velocity", {5, 0, 5});
    const Json rink = level({ground(), blade}, object({{"friction", 0.6}}))
                          .with("combine", "geometric")
                          .with("friction", anisotropy({1, 0, 0}, across));
    const Sample end = Run(rink, 0.5).last("skate");

    Vec3 velocity{5, 0, 5};
    for (int i = 0; i < 50000; ++i) { // stiff sideways, so that part is implicit
        const double k = 1e-5 * 0.8 * std::sqrt(0.6 * 0.02) * g / std::hypot(velocity.x, across * velocity.z);
        velocity = {velocity.x * (1 - k), 0, velocity.z / (1 + k * square(across))};
    }
    CHECK(end.velocity.x == near(velocity.x, 5e-3));
    CHECK(end.velocity.z == near(0, 1e-3));
}

TEST_CASE("anisotropy in a body's frame turns with the body") {
    FOR_SEEDS(3);
    const Quat yaw = turn(up, pick(0.3, 1.2));
    const double across = pick(3, 8);
    for (const auto& [axis, mu] : {std::pair{Vec3{1, 0, 0}, 0.1}, {{0, 0, 1}, 0.1 * across}}) {
        const Vec3 direction = rotate(yaw, axis);
        const Json sled = box("sled", {1, 0.1, 1}, {0, 0.05, 0})
                              .with("rotation", yaw)
                              .with("velocity", direction * 2)
                              .with("friction", anisotropy({1, 0, 0}, across, "body"));
        const Sample end = Run(level({ground(), sled}, stuff(0.1)), 2.5).last("sled");
        CHECK(onGround(end.position) == near(direction * (2 / (mu * g)), 3e-3));
    }
}

TEST_CASE("a box that slides uphill to a stop is held there by static friction") {
    FOR_SEEDS(40);
    const double angle = std::atan(0.58); // between the kinetic 0.3 and the static 0.6
    const double speed = pick(1, 2);
    const Json rough = object({{"friction", 0.6}, {"kineticFriction", 0.3}});
    const Json crate = box("crate", {1, 0.1, 1}, {0, 0.05, 0}).with("velocity", {-speed, 0, 0});
    const Run run(level({ground(), crate}, rough).with("gravity", slope(angle)), 1);
    CHECK(run.last("crate").position.x ==
          near(-speed * speed / (2 * g * (std::sin(angle) + 0.3 * std::cos(angle))), 1e-3));
}

} // namespace
} // namespace ferretsim::testing
