#include "support/pick.hpp"
#include "support/run.hpp"

namespace ferretsim::testing {
namespace {

/// The clearance of a ball dropped from `height`, for as long as it still bounces.
double bounceHeight(double height, double restitution, double time) {
    double speed = std::sqrt(2 * g * height);
    time += speed / g;
    while (time > 2 * speed / g) {
        time -= 2 * speed / g;
        speed *= restitution;
    }
    return speed * time - g * time * time / 2;
}

Json dropped(double radius, double height, double restitution) {
    return level({ground(), ball("ball", radius, up * (radius + height))}, stuff(0.5, restitution));
}

TEST_CASE("a dropped ball bounces at the right times to the right heights") {
    FOR_SEEDS(3);
    const double height = pick(1, 2);
    const double restitution = pick(0.7, 0.85);
    const auto error = [&](const Sample& s) {
        return abs(s.position.y - 0.1 - bounceHeight(height, restitution, s.time));
    };
    CHECK(Run(dropped(0.1, height, restitution), 2.2).most("ball", error) <= 2e-3 * height);
}

TEST_CASE("a ball that lands just as a step ends still bounces") {
    const double fall = GENERATE(range(1, 31)) / 60.0;
    const double height = g * square(fall) / 2;
    const Sample end = Run(dropped(0.2, height, 1), 2 * fall).last("ball");
    CHECK(end.position.y - 0.2 == near(height, 1e-6));
}

TEST_CASE("a millimetre bead bounces and rests as a large ball does") {
    FOR_SEEDS(3);
    const double radius = pick(0.001, 0.003);
    const double height = pick(0.05, 0.08);
    const Run run(dropped(radius, height, 0.8), 3);
    const auto earlyError = [&](const Sample& s) {
        return s.time <= 0.4 ? abs(s.position.y - radius - bounceHeight(height, 0.8, s.time)) : 0;
    };
    CHECK(run.most("ball", earlyError) <= 0.01 * height);
    CHECK(run.last("ball").position.y == near(radius, 0.02 * radius));
}

TEST_CASE("an elastic ball keeps its energy for half a minute") {
    FOR_SEEDS(3);
    const double height = pick(0.5, 1.5);
    const Sample end = Run(dropped(0.1, height, 1), 30).last("ball");
    CHECK(end.position.y - 0.1 + square(end.velocity.y) / (2 * g) == near(height, 1e-3 * height));
}

TEST_CASE("bouncing comes to rest") {
    FOR_SEEDS(3);
    const double height = pick(0.4, 0.9);
    const Sample end = Run(dropped(0.1, height, pick(0.5, 0.7)).with("sleep", false), 5).last("ball");
    CHECK(end.position.y == near(0.1, 5e-4));
    CHECK(end.velocity.y == near(0, 1e-4));
}

TEST_CASE("an impact slower than the threshold does not bounce") {
    const auto rebound = [](double speed) {
        const Json falling = ball("ball", 0.1, up * 0.2).with("velocity", up * -speed);
        const Run run(space({ground(), falling}, stuff(0.5, 1)).with("restitutionThreshold", 0.5), 0.5);
        return run.last("ball").velocity.y;
    };
    CHECK(rebound(0.45) == near(0, 1e-4));
    CHECK(rebound(0.55) == near(0.55, 1e-3));
}

TEST_CASE("a glancing bounce trades speed for spin") {
    FOR_SEEDS(3);
    const double mu = pick(0.05, 0.15);
    const double restitution = pick(0.5, 0.8);
    const double along = pick(5, 7);
    const double down = pick(2, 3);
    const Json thrown = ball("ball", 0.1, up * pick(0.5, 0.6)).with("velocity", {along, -down, 0});
    const Sample end = Run(space({ground(), thrown}, stuff(mu, restitution)), 0.5).last("ball");
    const double lost = mu * (1 + restitution) * down;
    CHECK(end.velocity == near({along - lost, restitution * down, 0}, 5e-3));
    CHECK(-end.spin.z * 0.1 == near(2.5 * lost, 5e-3));
}

TEST_CASE("a rough elastic box gains no energy") {
    FOR_SEEDS(3);
    const Json tumbling = box("box", {0.2, 0.3, 0.5}, up)
                              .with("mass", 1)
                              .with("velocity", {pick(1, 2), 0, 0})
                              .with("angularVelocity", pick.vector(-9, 9));
    const Run run(level({ground(), tumbling}, stuff(0.5, 1)), 10);
    const double most = run.most("box", [&](const Sample& s) { return run.totalsAt(s.time).energy; });
    CHECK(most / run.totalsAt(0).energy == near(1, 2e-3));
}

TEST_CASE("friction acts at the end that strikes, though the other end touches too") {
    // A thin rod lies along x and skids along z. Its end at x = 0.5 comes down as the other end leaves.
    const Json rod = box("rod", {1, 0.002, 0.002}, up * 0.001)
                         .with("mass", 12)
                         .with("velocity", {0, 0.6, 50})
                         .with("angularVelocity", {0, 0, -4})
                         .with("inertia", {1000, 1, 1});
    const Sample end = Run(space({ground(), rod}, stuff(0.2)), 0.002).last("rod");
    const double blow = 1.4 / (1.0 / 12 + 0.5 * 0.5);
    CHECK(end.velocity.z == near(50 - 0.2 * blow / 12, 1e-3));
    CHECK(end.spin.y == near(0.2 * blow * 0.5, 0.01));
}

TEST_CASE("a crowd of elastic balls keeps bouncing") {
    FOR_SEEDS(1);
    std::vector<Json> bodies{ground(),
                             box("xWall", {1, 40, 5}, {-2, 19, 0})
                                 .with("type", "static")
                                 .with("repeat", repeat({2, 1, 1}, {4, 0, 0})),
                             box("zWall", {5, 40, 1}, {0, 19, -2})
                                 .with("type", "static")
                                 .with("repeat", repeat({1, 1, 2}, {0, 0, 4}))};
    for (int i = 0; i < 300; ++i) {
        const Vec3 spot = Vec3{-1.1, 1, -1.1} + gridPoint(i, 5, 5) * 0.55;
        bodies.push_back(ball(numbered("ball", i), 0.2, spot + onGround(pick.vector(-0.05, 0.05))));
    }
    const Run run(level(bodies, stuff(0, 1)), 6);
    CHECK(run.totalsAt(6).energy / run.totalsAt(0).energy == near(1, 0.05));
}

} // namespace
} // namespace ferretsim::testing
