#include "support/pick.hpp"
#include "support/run.hpp"

namespace ferretsim::testing {
namespace {

/// The spin of a free body in its own frame, from Euler's equations by classical Runge-Kutta.
Vec3 eulerSpin(const Vec3& moments, Vec3 spin, double seconds) {
    const Vec3 inverses{1 / moments.x, 1 / moments.y, 1 / moments.z};
    const auto rate = [&](const Vec3& w) { return scaled(cross(scaled(moments, w), w), inverses); };
    constexpr int steps = 4000;
    const double h = seconds / steps;
    for (int i = 0; i < steps; ++i) {
        const Vec3 a = rate(spin);
        const Vec3 b = rate(spin + a * (h / 2));
        const Vec3 c = rate(spin + b * (h / 2));
        const Vec3 d = rate(spin + c * h);
        spin += (a + b * 2 + c * 2 + d) * (h / 6);
    }
    return spin;
}

TEST_CASE("a projectile follows its parabola to a time between two steps") {
    FOR_SEEDS(3);
    const Vec3 velocity{pick(1, 5), pick(3, 8), pick(-3, 3)};
    const double time = pick(1, 2);
    const Sample end = Run(level({ball("ball", 0.1, zero).with("velocity", velocity)}), time).last("ball");
    CHECK(end.time == near(time, 1e-12));
    CHECK(end.position == near(velocity * time - up * (g * time * time / 2), 1e-4));
}

TEST_CASE("a thrown, spinning ball keeps its energy") {
    FOR_SEEDS(3);
    const double speed = pick(1, 3);
    const double spin = pick(2, 5);
    const Json thrown = ball("ball", 0.5, up * 10)
                            .with("mass", 2)
                            .with("velocity", {speed, 0, 0})
                            .with("angularVelocity", up * spin);
    const Run::Totals end = Run(level({thrown}), 1).totalsAt(1);
    CHECK(end.energy == near(2 * g * 10 + square(speed) + 0.1 * square(spin), 1e-6));
    CHECK(end.momentum == near({2 * speed, -2 * g, 0}, 1e-6));
    CHECK(end.angularMomentum.y == near(0.2 * spin, 1e-6));
}

TEST_CASE("a box spun about its middle axis tumbles as Euler's equations say") {
    FOR_SEEDS(3);
    const Vec3 size{0.1, 0.4, 0.9};
    const Vec3 spin{0.1, pick(4, 6), 0.1};
    const Vec3 moments = boxInertia(10, size);
    const Sample end =
        Run(space({box("box", size, zero).with("mass", 10).with("angularVelocity", spin)}), 5).last("box");
    const Vec3 own = unrotate(end.rotation, end.spin);
    const Vec3 momentum = scaled(moments, spin);
    CHECK(rotate(end.rotation, scaled(moments, own)) == near(momentum, 1e-4 * length(momentum)));
    CHECK(dot(own, scaled(moments, own)) / dot(spin, momentum) == near(1, 1e-3));
    CHECK(own == near(eulerSpin(moments, spin, 5), 0.02 * length(spin)));
}

TEST_CASE("a given inertia tensor, products included, rules the tumbling") {
    FOR_SEEDS(3);
    const Quat axes = pick.rotation();
    const Vec3 moments{pick(1, 1.2), pick(1.5, 1.7), pick(2, 2.2)};
    const Sym3 tensor = fromPrincipal(axesOf(axes), moments);
    const Vec3 spin = pick.vector(-3, 3);
    const Json odd =
        ball("odd", 0.1, zero)
            .with("angularVelocity", spin)
            .with("inertia", Json::list({tensor.xx, tensor.yy, tensor.zz, tensor.xy, tensor.xz, tensor.yz}));
    const Sample end = Run(space({odd}), 2).last("odd");
    const Vec3 own = unrotate(end.rotation, end.spin);
    CHECK(rotate(end.rotation, tensor * own) == near(tensor * spin, 1e-4 * length(tensor * spin)));
    CHECK(own == near(rotate(axes, eulerSpin(moments, unrotate(axes, spin), 2)), 1e-3 * length(spin)));
}

TEST_CASE("a body's frame circles its centre of mass") {
    FOR_SEEDS(3);
    const Vec3 centre{pick(0.1, 0.3), 0, pick(0.1, 0.3)};
    const double spin = pick(1, 3);
    const Json loaded =
        ball("ball", 0.5, zero).with("centerOfMass", centre).with("angularVelocity", up * spin);
    const Sample end = Run(space({loaded}), 1).last("ball");
    CHECK(end.rotation == nearTurn(turn(up, spin), 1e-4));
    CHECK(end.position == near(centre - rotate(turn(up, spin), centre), 1e-4));
    CHECK(end.velocity == zero);
}

TEST_CASE("damping is exponential") {
    FOR_SEEDS(3);
    const double linear = pick(0.5, 2);
    const double angular = pick(0.5, 2);
    const Json moving = ball("ball", 0.1, zero)
                            .with("velocity", {3, 0, 0})
                            .with("angularVelocity", up * 5)
                            .with("linearDamping", linear)
                            .with("angularDamping", angular);
    const Sample end = Run(space({moving}), 1).last("ball");
    CHECK(Vec3{end.velocity.x, end.spin.y, end.position.x} ==
          near({3 * std::exp(-linear), 5 * std::exp(-angular), 3 * (1 - std::exp(-linear)) / linear}, 1e-3));
}

TEST_CASE("a force, a torque and scaled gravity accelerate a ball uniformly") {
    FOR_SEEDS(3);
    const Vec3 force = pick.vector(-10, 10);
    const Vec3 torque = pick.vector(-0.3, 0.3);
    const double gravityScale = pick(-1, 2);
    const Json loaded = ball("ball", 0.5, zero)
                            .with("mass", 2)
                            .with("force", force)
                            .with("torque", torque)
                            .with("gravityScale", gravityScale);
    const Sample end = Run(level({loaded}), 1).last("ball");
    const Vec3 acceleration = force / 2 - up * (gravityScale * g);
    CHECK(end.velocity == near(acceleration, 1e-9));
    CHECK(end.position == near(acceleration / 2, 1e-9));
    CHECK(end.spin == near(torque / 0.2, 1e-9));
    CHECK(end.rotation == nearTurn(turn(torque, length(torque) / 0.4), 1e-4));
}

TEST_CASE("a state that overflows stops the run and names the body") {
    const Json wild = level({puck().with("mass", 1e-6).with("force", {1e305, 0, 0})});
    CHECK_THROWS_WITH(Run(wild, 1), mentions("puck"));
}

} // namespace
} // namespace ferretsim::testing
