#include "laws/wind.hpp"
#include "support/air.hpp"
#include "support/model.hpp"
#include "support/near.hpp"
#include "support/pick.hpp"

namespace ferretsim::testing {
namespace {

constexpr double halfKick = 1.0 / 480;

/// The one body of a level, whose velocity changes while its pose is held.
struct Kicked {
    Model model;
    BodyState now;

    explicit Kicked(const Json& scene) : model(modelOf(scene)), now(model.initialBodies.front()) {}

    [[nodiscard]] Acceleration over(double seconds) const {
        const MassAndDrag<double>& response = model.bodies.front().response;
        const Sym3 unlocked = fromPrincipal(axesOf(now.rotation), response.inverseInertia);
        return accelerationInWind(model, model.initialSettings, 0, 0, now, response.inverseMass,
                                  scaled(unlocked, response.freeRotation),
                                  {model.initialSettings.gravity, zero}, seconds);
    }

    void kick(double seconds) {
        const Acceleration mean = over(seconds);
        now.velocity += mean.linear * seconds;
        now.angularVelocity += mean.angular * seconds;
    }

    [[nodiscard]] double kineticEnergy() const {
        const Body& body = model.bodies.front();
        const Vec3 spin = unrotate(now.rotation, now.angularVelocity);
        return (body.mass * lengthSquared(now.velocity) + dot(spin, scaled(body.inertia, spin))) / 2;
    }
};

TEST_CASE("over no time, the acceleration is that of the present loads") {
    const Json moving =
        ball("ball", 0.5, zero).with("mass", 2).with("velocity", {1, 0, 0}).with("linearDamping", 3);
    const Acceleration present = Kicked(level({moving}).with("wind", wind({5, 0, 0}))).over(0);
    CHECK(present.linear == near(airForce(pi / 4, {4, 0, 0}) / 2 + Vec3{-3, -g, 0}, 1e-12));
    CHECK(present.angular == zero);
}

TEST_CASE("the error of a kick is of second order, for a heavy body and a light one") {
    const double rate = GENERATE(1.0, 200.0); // 1/s at the start
    const double mass = halfRho * pi / 4 * 8 / rate;
    const auto errorAfter = [&](int kicks) {
        Kicked kicked(space({ball("ball", 0.5, zero).with("mass", mass)}).with("wind", wind({8, 0, 0})));
        const double seconds = kicks * halfKick;
        kicked.kick(seconds / 4);
        return abs(kicked.now.velocity.x - (8 - 8 / (1 + rate * seconds / 4)));
    };
    CHECK(errorAfter(2) / errorAfter(1) > 6); // third order for one kick, which would make it 8
    CHECK(errorAfter(1) < square(rate * halfKick / 4));
}

TEST_CASE("however light, a ball reaches the wind's speed and its terminal speed without passing either") {
    const double mass = GENERATE(1e-2, 1e-4, 1e-6, 1e-7, 1e-8, 1e-9);
    const double gale = GENERATE(0.0, 0.01, 8.0, 30.0);
    CAPTURE(mass, gale);
    Kicked kicked(level({ball("ball", 0.2, zero).with("mass", mass)}).with("wind", wind({gale, 0, 0})));
    const double terminal = terminalSpeed(mass, pi * 0.04);
    Vec3 fastest;
    for (int i = 0; i < 960; ++i) {
        kicked.kick(halfKick);
        fastest = max(fastest, abs(kicked.now.velocity));
    }
    CHECK(fastest.x <= gale * (1 + 1e-12));
    CHECK(fastest.y <= terminal * (gale == 0 ? 1 + 1e-12 : 1.001)); // a cross wind leaves a truncation error
    CHECK(kicked.now.velocity == near({gale, -terminal, 0}, 1e-3 * terminal));
}

TEST_CASE("still air takes energy from any tumbling solid, however light, whatever the lift") {
    FOR_SEEDS(60);
    const char* kind = solidKinds.at(static_cast<std::size_t>(seed) % solidKinds.size());
    const double mass = std::pow(10, pick(-9, 0));
    CAPTURE(kind, mass);
    // A capsule's force acts away from the point whose velocity it answers to, so it can feed a spin.
    const Json tumbling = solid(kind, "body", 0.2, zero)
                              .with("mass", mass)
                              .with("lockRotation", std::string(kind) == "capsule")
                              .with("rotation", pick.rotation())
                              .with("velocity", pick.vector(-10, 10))
                              .with("angularVelocity", pick.vector(-30, 30));
    Kicked kicked(space({tumbling}).with("wind", wind(zero).with("lift", pick(-3, 3))));
    for (int i = 0; i < 20; ++i) {
        const double before = kicked.kineticEnergy();
        kicked.kick(halfKick);
        REQUIRE(kicked.kineticEnergy() < before);
    }
}

TEST_CASE("a symmetric body in a symmetric flow gets no turn and no sideways push at all") {
    const Vec3 size{0.2, 0.001, 0.3};
    for (const Json& shape : {boxShape(size), hullShape(cornersOfBox(size)), cylinderShape(0.1, 0.001)}) {
        const Json leaf = body("leaf", shape, {0.1, 0.2, 0.3}).with("mass", 1e-6);
        Kicked kicked(level({leaf}).with("wind", wind(up * 8).with("lift", 1)));
        for (int i = 0; i < 20; ++i)
            kicked.kick(halfKick);
        CHECK(kicked.now.velocity == up * kicked.now.velocity.y);
        CHECK(kicked.now.velocity.y > 7.9);
        CHECK(kicked.now.angularVelocity == zero);
    }
}

TEST_CASE("a locked axis gets no acceleration") {
    FOR_SEEDS(3);
    const Json leaf = box("leaf", {0.2, 0.001, 0.3}, zero)
                          .with("mass", 1e-6)
                          .with("rotation", pick.rotation())
                          .with("lockTranslation", Json::list({"x"}));
    const Acceleration mean =
        Kicked(space({leaf}).with("wind", wind({5, 2, 3}).with("lift", 2))).over(halfKick);
    CHECK(mean.linear.x == 0);
    CHECK(length(mean.linear) > 100);
}

} // namespace
} // namespace ferretsim::testing
