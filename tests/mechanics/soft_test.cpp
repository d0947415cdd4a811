#include "state/checksum.hpp"
#include "support/pick.hpp"
#include "support/run.hpp"
#include "support/soft_parts.hpp"

#include <numbers>

namespace ferretsim::testing {
namespace {

State stateAfter(const Json& level, double seconds, const Execution& execution = {}) {
    const Model model = modelOf(level);
    Simulation simulation(model, execution);
    for (int step = 0; step < seconds * model.clock.rate; ++step)
        simulation.step();
    return simulation.state();
}

std::vector<double> sortedHeights(const State& state) {
    std::vector<double> heights(state.particles.size());
    std::ranges::transform(state.particles, heights.begin(), [](const Particle& p) { return p.position.y; });
    std::ranges::sort(heights);
    return heights;
}

/// All the particles at this x of a soft body.
Json sliceAt(double x) {
    return within({x - 0.01, -9, -9}, {x + 0.01, 9, 9});
}

TEST_CASE("a loaded rope stretches by Hooke's law at any resolution and step") {
    FOR_SEEDS(1);
    const auto [particles, rate] = GENERATE(std::pair{8, 60}, std::pair{40, 60}, std::pair{8, 200});
    CAPTURE(particles, rate);
    const double modulus = pick(1e7, 2e7);
    const double load = pick(2, 4);
    const Json rope = softRope("rope", 2, particles)
                          .with("radius", 0.01)
                          .with("mass", 0.5)
                          .with("youngModulus", modulus)
                          .with("linearDamping", 5)
                          .with("position", -up)
                          .with("rotation", turn({0, 0, -1}, std::numbers::pi / 2));
    const Json weight = ball("load", 0.1, up * -2.1).with("mass", load).with("linearDamping", 5);
    const Json hung =
        withSoft(level({weight}), {rope},
                 {holding("top", "Ball", "rope", nearestTo({-1, 0, 0})),
                  holding("knot", "Ball", "rope", nearestTo({1, 0, 0})).with("connectedEntityId", "load")});
    const double stretch = g * (load + 0.25) * 2 / (modulus * std::numbers::pi * square(0.01));
    CHECK(-2.1 - Run(hung.with("time", object({{"rate", rate}})), 4).last("load").position.y ==
          near(stretch, 0.02 * stretch));
}

TEST_CASE("a slack rope hangs in a catenary") {
    FOR_SEEDS(1);
    const double a = pick(0.4, 1);
    const double span = 2 * a * std::asinh(1 / a);
    const Json hand = ball("hand", 0.01, {1, 0, 0})
                          .with("type", "kinematic")
                          .with("sensor", true)
                          .with("velocity", {span / 2 - 1, 0, 0});
    const Json stop = object({{"time", 2}, {"set", object({{"bodies.hand.velocity", zero}})}});
    const Json held =
        withSoft(level({hand}), {softRope("rope", 2, 41).with("mass", 1).with("linearDamping", 3)},
                 {holding("left", "Ball", "rope", nearestTo({-1, 0, 0})),
                  holding("right", "Ball", "rope", nearestTo({1, 0, 0})).with("connectedEntityId", "hand")});
    CHECK(stateAfter(held.with("timeline", Json::list({stop})), 6).particles[20].position ==
          near({span / 2 - 1, a - sqrt(1 + a * a), 0}, 5e-3));
}

TEST_CASE("a cloth that hangs by an edge loads it with its weight, and does not stretch") {
    const bool world = GENERATE(false, true);
    const Json cloth = softCloth("cloth", 1, world ? 14 : 8)
                           .with("mass", 1.3)
                           .with("linearDamping", 4)
                           .with("position", up * 5.0);
    const Json edge = sliceAt(-0.5).with("world", world);
    const State end = stateAfter(withSoft(level({}), {cloth}, {holding("rail", "Fixed", "cloth", edge)}), 5);
    CHECK(end.joints[0].load.force == near(1.3 * g, 0.01 * 1.3 * g));
    CHECK(sortedHeights(end).front() == near(4, 1e-3));
}

TEST_CASE("a soft block is shortened by its own weight") {
    FOR_SEEDS(1);
    const double modulus = pick(1e5, 2e5);
    const Json block = softCube("block", 0.5, 5)
                           .with("youngModulus", modulus)
                           .with("poissonRatio", 0)
                           .with("linearDamping", 10)
                           .with("position", up * 0.25);
    const std::vector<double> heights = sortedHeights(stateAfter(withSoft(level({ground()}), {block}), 2));
    double height = 0;
    for (std::size_t i = 0; i < 25; ++i)
        height += (heights[100 + i] - heights[i]) / 25;
    const double shortening = 1000 * g * square(0.5) / (2 * modulus);
    CHECK(0.5 - height == near(shortening, 0.1 * shortening));
    CHECK(heights.front() == near(0, 6e-3));
}

TEST_CASE("a small soft body that is held as a whole swings like a pendulum") {
    constexpr double start = 0.4;
    const Vec3 bob{2 * std::sin(start), -2 * std::cos(start), 0};
    const Json pendulum = withSoft(level({}), {softCube("block", 0.1, 4).with("position", bob)},
                                   {holding("pivot", "Ball", "block", {}).with("anchorSelf", -bob)});
    const double period = 2 * std::numbers::pi * sqrt(2 / g) * (1 + square(start) / 16);
    CHECK(Run(pendulum, period * 3 / 4).last("block").position == near(up * -2.0, 0.01));
}

TEST_CASE("a cloth that is held at two edges catches a ball") {
    const Json cloth =
        softCloth("cloth", 1, 16).with("mass", 0.3).with("youngModulus", 2e5).with("linearDamping", 3);
    const Json dropped = ball("ball", 0.15, up * 0.5).with("mass", 1).with("linearDamping", 3);
    const Json net = withSoft(
        level({dropped}), {cloth},
        {holding("left", "Fixed", "cloth", sliceAt(-0.5)), holding("right", "Fixed", "cloth", sliceAt(0.5))});
    const double height = Run(net, 2).last("ball").position.y;
    CHECK(height > -0.2);
    CHECK(height < 0.14);
}

TEST_CASE("a soft body that nothing holds falls on a parabola, undeformed") {
    const Json shape = GENERATE(softRope("s", 1, 5), softCloth("s", 1, 4), softCube("s", 1, 3));
    const Json thrown =
        withSoft(level({}), {shape.with("velocity", {1, 2, 3}).with("rotation", turn({1, 2, 3}, 1))});
    const State start = stateAfter(thrown, 0);
    const State end = stateAfter(thrown, 1);
    for (std::size_t i = 0; i < end.particles.size(); ++i)
        CHECK(end.particles[i].position - start.particles[i].position == near({1, 2 - g / 2, 3}, 1e-6));
}

/// One soft body of each type, in wind, joined to and struck by rigid ones.
Json softMedley(bool reversed) {
    std::vector<Json> rigid{ground(), ball("ball", 0.1, {0.1, 0.75, 0}).with("mass", 0.3),
                            box("bob", {0.1, 0.1, 0.1}, {3.55, 0.6, 0})};
    std::vector<Json> soft{
        softCloth("cloth", 1, 9).with("mass", 0.4).with("position", up * 0.6),
        softRope("rope", 1, 11).with("position", {3, 0.6, 0}),
        softCube("jelly", 0.3, 3).with("position", {-3, 0.3, 0}).with("rotation", turn({1, 2, 3}, 1))};
    std::vector<Json> joints{
        holding("rail", "Fixed", "cloth", sliceAt(-0.5)),
        holding("corner", "Ball", "cloth", nearestTo({1, 0, 1})),
        holding("top", "Ball", "rope", nearestTo({-1, 0, 0})),
        holding("knot", "Ball", "rope", nearestTo({1, 0, 0})).with("connectedEntityId", "bob")};
    if (reversed)
        for (std::vector<Json>* list : {&rigid, &soft, &joints})
            std::ranges::reverse(*list);
    return withSoft(level(rigid), soft, joints).with("wind", object({{"velocity", Vec3{3, 0, 2}}}));
}

std::string medleyChecksum(const Execution& execution, bool reversed = false) {
    const Json medley = softMedley(reversed);
    return checksumOf(modelOf(medley), stateAfter(medley, 0.75, execution));
}

TEST_CASE(
    "soft bodies end with the same bits on every vector target and thread count, however they are listed") {
    const std::string wanted = medleyChecksum({1, VectorTarget::Scalar});
    for (const VectorTarget target : availableVectorTargets()) {
        INFO(nameOf(target));
        CHECK(medleyChecksum({1, target}) == wanted);
    }
    for (const int threads : {2, 3, 7}) {
        CAPTURE(threads);
        CHECK(medleyChecksum({threads, bestVectorTarget()}) == wanted);
    }
    CHECK(medleyChecksum({}, true) == wanted);
}

} // namespace
} // namespace ferretsim::testing
