#include "support/air.hpp"
#include "support/pick.hpp"
#include "support/run.hpp"
#include "support/soft_parts.hpp"

namespace ferretsim::testing {
namespace {

State softStateAfter(const Model& model, int steps, const Execution& execution = {}) {
    Simulation simulation(model, execution);
    for (int step = 0; step < steps; ++step)
        simulation.step();
    return simulation.state();
}

/// With its x pointing down, and clamped by the particles at its top.
Json hungByItsTop(const Json& soft, double height) {
    return withSoft(level({}), {soft.with("rotation", turn({0, 0, 1}, -pi / 2)).with("linearDamping", 30)},
                    {holding("top", "Fixed", "soft", within({-9, -9, -9}, {1e-3 - height / 2, 9, 9}))});
}

TEST_CASE("a hanging soft body lengthens by half its weight over its rigidity, at any resolution and step") {
    const int particles = GENERATE(3, 6);
    const int rate = GENERATE(30, 240);
    const auto stretchOf = [&](const Json& soft) {
        const Json scene = hungByItsTop(soft.with("mass", 1).with("poissonRatio", 0), 1);
        const Model model = modelOf(scene.with("time", object({{"rate", rate}})));
        return -0.5 - softStateAfter(model, 2 * rate).particles.back().position.y;
    };
    CHECK(stretchOf(softRope("soft", 1, particles).with("youngModulus", 1e7)) ==
          near(g / 2 / (1e7 * pi * square(0.005)), 1e-5));
    CHECK(stretchOf(softCloth("soft", 1, particles).with("youngModulus", 1e5)) == near(g / 2 / 1e3, 1e-5));
    CHECK(stretchOf(softCube("soft", 1, particles).with("youngModulus", 1e3)) == near(g / 2 / 1e3, 1e-5));
    CHECK(stretchOf(softRope("soft", 1, particles)) < 1e-3);
    CHECK(stretchOf(softCloth("soft", 1, particles)) < 1e-3);
}

TEST_CASE("a stretched cloth narrows by Poisson's ratio") {
    const Json strip = softBody("soft", "cloth", Json::list({21, 5}))
                           .with("size", Json::list({2.0, 0.2}))
                           .with("mass", 1)
                           .with("youngModulus", 2e5);
    const double strain = g / 2 / (2e5 * 0.2 * 0.01);
    CHECK(softStateAfter(modelOf(hungByItsTop(strip, 2)), 180).particles[10].position.z ==
          near(-0.1 * (1 - 0.3 * strain), 1e-6));
}

TEST_CASE("soft bodies slide as far as kinetic friction lets them") {
    const Json soft =
        GENERATE(softRope("soft", 1, 8).with("position", up * 0.005),
                 softCloth("soft", 1, 4).with("position", up * 0.005),
                 softCube("soft", 0.3, 3).with("position", up * 0.1505).with("youngModulus", 1e7));
    const Run run(withSoft(level({ground()}, stuff(0.3)), {soft.with("velocity", {2, 0, 0})}), 1);
    CHECK(run.last("soft").position.x == near(4 / (2 * 0.3 * g), 5e-3));
}

TEST_CASE("a ball between a cloth's particles shares its momentum with them") {
    FOR_SEEDS(3);
    const Json pellet = ball("ball", 0.02, onGround(pick.vector(-0.3, 0.3)) + up * 0.1)
                            .with("mass", 0.1)
                            .with("velocity", up * -2);
    const Run run(withSoft(space({pellet}), {softCloth("soft", 1, 4).with("mass", 0.3)}), 0.3);
    CHECK(run.last("ball").velocity * 0.1 + run.last("soft").velocity * 0.3 == near(up * -0.2, 1e-9));
    CHECK(run.last("soft").velocity.y < -0.05);
}

TEST_CASE("a cloth that folds over a post gains no energy") {
    const Json post = box("post", {0.5, 0.8, 0.5}, up * 0.4).with("type", "static");
    const Json cloth = softCloth("soft", 1, 16).with("mass", 0.3).with("position", up);
    const Model model = modelOf(withSoft(level({post}), {cloth}));
    const State end = softStateAfter(model, 60);
    double energy = end.softRecords[0].strainEnergy;
    for (std::size_t i = 0; i < end.particles.size(); ++i) {
        const auto& [position, velocity] = end.particles[i];
        energy += model.softBodies[0].mesh.masses[i] * (lengthSquared(velocity) / 2 + g * position.y);
    }
    CHECK(energy < 0.3 * g * 0.81);
    CHECK(end.particles[8 * 16 + 8].position.y == near(0.805, 0.02));
}

TEST_CASE("a cloth falls broadside at its terminal speed, however light") {
    const double mass = GENERATE(0.1, 1e-4);
    const Json scene = withSoft(level({}), {softCloth("soft", 1, 4).with("mass", mass)});
    CHECK(Run(scene.with("wind", wind(zero)), 1).last("soft").velocity.y ==
          near(-terminalSpeed(mass, 1), 1e-4));
}

TEST_CASE("soft bodies have the same bits on any threads and vector width") {
    const Json flag = softCloth("flag", 1, 7).with("mass", 0.2).with("position", {5, 2, 0});
    const Json jelly = softCube("jelly", 0.4, 3).with("position", up * 0.3);
    const Json rigid = level({ground(), ball("ball", 0.1, {0.05, 0.7, 0}), ball("other", 0.1, {9, 0.3, 0})});
    const Model model =
        modelOf(withSoft(rigid, {flag, jelly}, {holding("pin", "Ball", "flag", nearestTo({-1, 0, -1}))})
                    .with("wind", wind({5, 0, 1})));
    const State wanted = softStateAfter(model, 30, {.threads = 1, .target = VectorTarget::Scalar});
    const State got = softStateAfter(model, 30, {.threads = 3});
    CHECK(std::ranges::equal(wanted.particles, got.particles, [](const Particle& a, const Particle& b) {
        return a.position == b.position && a.velocity == b.velocity;
    }));
}

} // namespace
} // namespace ferretsim::testing
