// Joints that only hold: pendulums, linkages, chains and welds.
#include "support/joints.hpp"
#include "support/pick.hpp"

namespace ferretsim::testing {
namespace {

TEST_CASE("a pendulum keeps time through a wide swing") {
    FOR_SEEDS(2);
    const double arm = pick(0.8, 1.5);
    const double start = pick(1, 2);
    const auto at = [&](double angle) { return Vec3{std::sin(angle), -std::cos(angle), 0} * arm; };
    const Json hinge = joint("Hinge", "bob").with("anchorSelf", -at(start)).with("axis", alongZ);
    const auto swing = [&](double angle, double) { return -g * arm * std::sin(angle) / (arm * arm + 0.004); };
    CHECK(Run(jointed(level({ball("bob", 0.1, at(start))}), {hinge}), 10).last("bob").position ==
          near(at(integrated(swing, start, 0, 10)), 5e-3 * arm));
}

TEST_CASE("a conical pendulum goes round at its own rate") {
    FOR_SEEDS(2);
    const double tilt = pick(0.4, 0.9);
    const double rate = sqrt(g / std::cos(tilt));
    const Vec3 start{std::sin(tilt), -std::cos(tilt), 0};
    const Json bob =
        ball("bob", 0.05, start).with("velocity", cross(up * rate, start)).with("angularVelocity", up * rate);
    const Run run(jointed(level({bob}), {joint("Ball", "bob").with("anchorSelf", -start)}), 5);
    CHECK(run.last("bob").position == near(rotate(turn(up, rate * 5), start), 5e-3));
}

TEST_CASE("a double four-bar passes its singular poses") {
    const auto bar = [](const std::string& name, const Vec3& size, const Vec3& position) {
        return box(name, size, position).with("mass", 1).with("ignoreLayers", Json::list({"default"}));
    };
    Mechanism linkage;
    const auto pin = [&](const std::string& entity, const std::string& other, const Vec3& anchor) {
        linkage.joints.push_back(joint("Hinge", entity, other)
                                     .with("name", entity + other)
                                     .with("anchorSelf", anchor)
                                     .with("axis", alongZ));
    };
    for (int i = 0; i < 3; ++i) {
        linkage.bodies.push_back(bar(numbered("crank", i), {0.02, 1, 0.02}, {i + 0.0, 0.5, 0})
                                     .with("velocity", {0.5, 0, 0})
                                     .with("angularVelocity", -alongZ));
        pin(numbered("crank", i), "", up * -0.5);
    }
    for (int i = 0; i < 2; ++i) {
        linkage.bodies.push_back(
            bar(numbered("top", i), {1, 0.02, 0.02}, {i + 0.5, 1, 0}).with("velocity", {1, 0, 0}));
        pin(numbered("top", i), numbered("crank", i), {-0.5, 0, 0});
        pin(numbered("top", i), numbered("crank", i + 1), {0.5, 0, 0});
    }
    const double angle =
        integrated([](double a, double) { return 3.5 * g * std::sin(a) / 3.0001; }, 0, 1, 10);
    CHECK(Run(jointed(level(linkage.bodies), linkage.joints), 10).last("top0").position ==
          near({0.5 + std::sin(angle), std::cos(angle), 0}, 0.02));
}

/// Ten links from the origin, and a ball that is 3.15 m from there.
Json loadedChain(const Vec3& direction, double mass, const Vec3& velocity) {
    Mechanism chain;
    addChain(chain, "link", 10, zero, direction * 0.3);
    for (Json& link : chain.bodies)
        link = link.with("ignoreLayers", Json::list({"default"}));
    chain.bodies.push_back(
        ball("load", 0.15, direction * 3.15).with("mass", mass).with("velocity", velocity));
    chain.joints.push_back(joint("Ball", "link0").with("anchorSelf", direction * -0.15));
    chain.joints.push_back(joint("Ball", "load", "link9").with("anchorSelf", direction * -0.15));
    return jointed(level(chain.bodies), chain.joints);
}

TEST_CASE("a chain does not stretch under a heavy load") {
    const Run run(loadedChain(-up, 100, {1.5, 0, 0}), 4);
    CHECK(run.most("load", [](const Sample& s) { return length(s.position); }) < 3.15 + 1e-3);
}

TEST_CASE("a ball of a thousand times a link's mass swings back to its height") {
    const Run run(loadedChain({1, 0, 0}, 1000, zero), 6);
    CHECK(run.most("load", [](const Sample& s) { return length(s.position); }) < 3.15 + 1e-3);
    CHECK(run.most("load", [](const Sample& s) { return s.time > 3 ? s.position.y : -infinity; }) ==
          near(0, 0.03));
}

TEST_CASE("a welded cantilever does not sag, and its root carries the weight and its moment") {
    Mechanism beam;
    for (int i = 0; i < 6; ++i) {
        beam.bodies.push_back(box(numbered("b", i), {0.5, 0.1, 0.1}, {0.25 + 0.5 * i, 0, 0}).with("mass", 2));
        beam.joints.push_back(joint("Fixed", numbered("b", i), i > 0 ? numbered("b", i - 1) : "")
                                  .with("anchorSelf", {-0.25, 0, 0}));
    }
    const auto got = measuresOf(jointed(level(beam.bodies), beam.joints), 2,
                                {"bodies.b5.y", "joints.b0.force", "joints.b0.torque"});
    CHECK(got[0] == near(0, 1e-3));
    CHECK(got[1] == near(12 * g, 0.01));
    CHECK(got[2] == near(12 * g * 1.5, 0.02));
}

TEST_CASE("a joint holds to a static body wherever that stands") {
    const Json hook =
        ball("hook", 0.1, {3, 5, 0}).with("type", "static").with("rotation", turn({1, 2, 3}, 1));
    const Run run(jointed(level({hook, flywheel({3, 4, 0})}), {joint("Fixed", "wheel", "hook")}), 1);
    CHECK(run.last("wheel").position == near({3, 4, 0}, 1e-6));
    CHECK(run.last("wheel").rotation == nearTurn({}, 1e-6));
}

TEST_CASE("a kinematic body carries what is welded to it, even if that starts asleep") {
    const Json arm = ball("arm", 0.1, {3, 5, 0})
                         .with("type", "kinematic")
                         .with("velocity", up)
                         .with("angularVelocity", up);
    const Json wheel = flywheel({4, 5, 0}).with("asleep", GENERATE(false, true));
    const Run run(jointed(level({arm, wheel}), {joint("Fixed", "wheel", "arm")}), 2);
    CHECK(run.last("wheel").position == near(Vec3{3, 7, 0} + heading(-2), 1e-3));
}

/// A box, and then boxes that each hang on an earlier one by a joint of any kind that keeps energy.
Json floatingTree(Pick& pick, int count) {
    constexpr std::array kinds{"Hinge", "Ball", "Fixed", "Prismatic"};
    Mechanism tree;
    std::vector<Vec3> spots;
    for (int i = 0; i < count; ++i) {
        const int parent = static_cast<int>(pick(0, i));
        spots.push_back(i == 0 ? zero : spots[parent] + pick.vector(-0.6, 0.6));
        tree.bodies.push_back(box(numbered("part", i), pick.vector(0.2, 0.6), spots[i])
                                  .with("mass", pick(0.5, 5))
                                  .with("rotation", pick.rotation())
                                  .with("velocity", pick.vector(-1, 1))
                                  .with("angularVelocity", pick.vector(-2, 2))
                                  .with("ignoreLayers", Json::list({"default"})));
        if (i > 0)
            tree.joints.push_back(joint(kinds.at(static_cast<std::size_t>(pick(0, 4))), numbered("part", i),
                                        numbered("part", parent))
                                      .with("anchorSelf", pick.vector(-0.3, 0.3))
                                      .with("axis", pick.vector(-1, 1)));
    }
    return jointed(space(tree.bodies), tree.joints);
}

TEST_CASE("a free jointed tree keeps its momentum, angular momentum and energy") {
    FOR_SEEDS(12);
    const Run run(floatingTree(pick, 2 + seed), 5);
    const Run::Totals start = run.totalsAt(0);
    const Run::Totals end = run.totalsAt(5);
    CHECK(end.momentum == near(start.momentum, 1e-9));
    CHECK(end.angularMomentum == near(start.angularMomentum, 1e-4 * length(start.angularMomentum)));
    // The first step takes out the starting velocities that the joints forbid.
    const double energy = run.totalsAt(0.05).energy;
    CHECK(energy <= start.energy);
    CHECK(end.energy == near(energy, 1e-3 * energy));
}

} // namespace
} // namespace ferretsim::testing
