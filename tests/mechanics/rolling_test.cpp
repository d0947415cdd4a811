#include "support/pick.hpp"
#include "support/run.hpp"

namespace ferretsim::testing {
namespace {

Json rollingBall(double radius, const Vec3& velocity) {
    return ball("ball", radius, up * radius)
        .with("velocity", velocity)
        .with("angularVelocity", cross(up, velocity) / radius);
}

TEST_CASE("a sliding ball rolls on at five sevenths of its speed") {
    FOR_SEEDS(3);
    const double mu = pick(0.1, 0.3);
    const double speed = pick(3, 6);
    const double radius = pick(0.05, 0.3);
    const Json sliding = ball("ball", radius, up * radius).with("velocity", {speed, 0, 0});
    const Sample end = Run(level({ground(), sliding}, stuff(mu)), 2).last("ball");
    const double slideTime = 2 * speed / (7 * mu * g);
    const double distance = speed * (6 * slideTime + 5 * (2 - slideTime)) / 7;
    CHECK(end.velocity.x == near(5 * speed / 7, 1e-3 * speed));
    CHECK(-end.spin.z * radius == near(5 * speed / 7, 1e-3 * speed));
    CHECK(end.position.x == near(distance, 1e-3 * distance));
}

TEST_CASE("a ball rolls down a slope") {
    FOR_SEEDS(3);
    const double angle = pick(0.2, 0.5);
    const double radius = pick(0.05, 0.3);
    const Sample end =
        Run(level({ground(), rollingBall(radius, zero)}).with("gravity", slope(angle)), 2).last("ball");
    const double distance = 5.0 / 7 * g * std::sin(angle) * 2;
    CHECK(end.position.x == near(distance, 1e-3 * distance));
    CHECK(end.position.y == near(radius, 1e-3));
}

TEST_CASE("balls on a pushed slab take two sevenths of its acceleration") {
    FOR_SEEDS(3);
    const double push = pick(110, 130);
    const double angle = pick(0.5, 1);
    const Json slab =
        box("slab", {20, 1, 20}, {0, 0.5, 0}).with("mass", 10).with("force", heading(angle, push));
    const Json balls =
        ball("ball", 0.5, {-4, 1.5, -4}).with("mass", 1).with("repeat", repeat({5, 1, 5}, {2, 0, 2}));
    const Run run(level({ground(), slab, balls}, stuff(0.25)), 1);
    const double acceleration = (push - 0.25 * 35 * g) / (10 + 25 * 2.0 / 7);
    CHECK(run.last("slab").velocity == near(heading(angle, acceleration), 5e-3 * acceleration));
    CHECK(run.last("ball_12").velocity == near(heading(angle, 2 * acceleration / 7), 5e-3 * acceleration));
}

TEST_CASE("rolling resistance stops a ball and never reverses it") {
    FOR_SEEDS(3);
    const double mu = pick(0.04, 0.08);
    const double rollingScale = pick(0.5, 0.9);
    const Vec3 direction = heading(pick(0.3, 1.2));
    const Json rolled =
        rollingBall(pick(0.05, 0.3), direction).with("material", object({{"rollingFriction", mu}}));
    const Run run(level({ground(), rolled})
                      .with("friction", object({{"rollingScale", rollingScale}}))
                      .with("sleep", false),
                  8);
    const double slowing = 5.0 / 7 * mu * rollingScale * g;
    CHECK(run.at("ball", 1).velocity == near(direction * (1 - slowing), 1e-3));
    CHECK(onGround(run.last("ball").position) == near(direction / (2 * slowing), 2e-3 / (2 * slowing)));
    CHECK(run.most("ball", [&](const Sample& s) { return -dot(s.velocity, direction); }) < 1e-5);
}

TEST_CASE("rolling resistance holds a ball on a gentle slope") {
    FOR_SEEDS(3);
    const double mu = pick(0.05, 0.1);
    const Json still = rollingBall(0.1, zero).with("material", object({{"rollingFriction", mu}}));
    const Run run(level({ground(), still}).with("gravity", {0.8 * mu * g, -g, 0}).with("sleep", false), 5);
    CHECK(run.last("ball").position.x == near(0, 1e-3));
}

TEST_CASE("pivot friction, from a material or a scope, is all that stops a spinning ball") {
    FOR_SEEDS(3);
    const double mu = pick(0.01, 0.02);
    const double radius = pick(0.1, 0.2);
    const Json top = ball("top", radius, up * radius).with("angularVelocity", up * 10);
    for (const Json& braked : {top.with("material", object({{"pivotFriction", mu}})),
                               top.with("friction", object({{"pivot", mu}}))}) {
        const Run run(level({ground(), braked}).with("sleep", false), 9);
        CHECK(run.at("top", 1).spin.y == near(10 - mu * g / (0.4 * radius), 0.01));
        CHECK(run.last("top").spin.y == near(0, 1e-6));
    }
    CHECK(Run(level({ground(), top}), 3).last("top").spin.y == near(10, 1e-6));
}

} // namespace
} // namespace ferretsim::testing
