#include "support/catch.hpp"
#include "support/nets.hpp"
#include "support/pick.hpp"

#include <numbers>

namespace ferretsim::testing {
namespace {

Json levelOf(const Mechanism& mechanism) {
    return jointed(level(mechanism.bodies), mechanism.joints).with("sleep", false);
}

Json onHub(const Json& body, const Json& joint) {
    Mechanism hub = crowdedHub();
    hub.bodies.push_back(body);
    hub.joints.push_back(joint);
    return levelOf(hub);
}

TEST_CASE("a hanging net's top joints carry their columns, and stretch as the manual says") {
    const Json hanging = levelOf(net(GENERATE("Ball", "Fixed"), true));
    const std::string top = "joints.d" + knot(20, netSide - 1) + ".force";
    const auto values = measuresOf(hanging, 2.5, {"mean(" + top + ')', "mean(bodies." + knot(20, 0) + ".y)"});
    CHECK(values[0] == near(netSide * g, 0.02 * netSide * g));
    // The k-th joint from the bottom carries k balls, with a reduced mass of half a ball. A net of this size
    // takes six times the level's substeps.
    const double sag = netSide * (netSide + 1) / 2.0 * g / (1.5 * 0.5 * square(6 * 240.0));
    CHECK(values[1] == near(-sag, 0.1 * sag));
}

TEST_CASE("a shaken net in free space keeps its momentum and gains no energy") {
    FOR_SEEDS(2);
    Mechanism free = net("Ball", false);
    const Vec3 wave = pick.vector(-0.2, 0.2);
    for (int i = 0; i < netSide * netSide; ++i)
        free.bodies[i] =
            free.bodies[i].with("velocity", {1, 0, 2 * std::sin(dot(wave, gridPoint(i, netSide, 1)))});
    const Run run(levelOf(free).with("gravity", zero), 1);
    const Run::Totals start = run.totalsAt(0);
    const Run::Totals end = run.totalsAt(1);
    CHECK(length(end.momentum - start.momentum) < 1e-5 * length(start.momentum));
    CHECK(length(end.angularMomentum - start.angularMomentum) < 1e-3 * length(start.angularMomentum));
    CHECK(end.energy <= start.energy);
    CHECK(end.energy > 0.95 * start.energy);
}

TEST_CASE("a net stops a heavy ball without gaining energy") {
    Mechanism hanging = net("Ball", true);
    hanging.bodies.push_back(ball("shot", 1.5, {20, 30, -2}).with("mass", 20).with("velocity", {0, 0, 10}));
    const auto values =
        measuresOf(levelOf(hanging), 0.4, {"energy.total@0", "max(energy.total)", "bodies.shot.vz"});
    CHECK(values[1] <= values[0] + 1);
    CHECK(values[2] < 4);
}

TEST_CASE("a swept hinge swings with a pendulum's period") {
    const Json bob = ball("bob", 0.5, {0, -1, 0})
                         .with("mass", 1)
                         .with("velocity", {0.1, 0, 0})
                         .with("angularVelocity", {0, 0, 0.1});
    const Json pivot = joint("Hinge", "bob", "hub").with("anchorSelf", up).with("axis", alongZ);
    const double halfPeriod = std::numbers::pi * std::sqrt(1.1 / g);
    CHECK(measuresOf(onHub(bob, pivot), 1.2, {"when(bodies.bob.x < -1e-6)"})[0] == near(halfPeriod, 0.002));
}

TEST_CASE("a swept motor accelerates by its torque, counts whole turns and stops at a limit") {
    const Json axle =
        motor(joint("Hinge", "wheel", "hub"), 100).with("maxForce", 10).with("limits", between(-1, 8));
    const auto values =
        measuresOf(onHub(flywheel(), axle), 2,
                   {"joints.wheel.position@1.2", "joints.wheel.motor@1", "joints.wheel.position"});
    CHECK(values[0] == near(10 * 1.2 * 1.2 / 2, 0.001));
    CHECK(values[1] == near(10, 0.001));
    CHECK(values[2] == near(8, 0.001));
}

TEST_CASE("a swept spring keeps its frequency and its amplitude") {
    const Json rail = joint("Prismatic", "wheel", "hub").with("axis", alongZ).with("stiffness", 1000);
    const Json mass = flywheel().with("velocity", {0, 0, 1});
    CHECK(measuresOf(onHub(mass, rail), 2, {"joints.wheel.position"})[0] ==
          near(0.1 * std::sin(20.0), 0.001));
}

TEST_CASE("a swept Spring joint settles where it carries the weight") {
    const Json spring = joint("Spring", "wheel", "hub").with("stiffness", 1000).with("damping", 200);
    const auto values =
        measuresOf(onHub(flywheel(up * 49), spring), 2, {"joints.wheel.position", "joints.wheel.force"});
    CHECK(values[0] == near(1 + 10 * g / 1000, 1e-5));
    CHECK(values[1] == near(10 * g, 0.01));
}

TEST_CASE("a swept joint breaks at its load, and passes on no more") {
    const Json weld = joint(GENERATE("Ball", "Fixed"), "wheel", "hub").with("breakForce", 60);
    const auto values = measuresOf(onHub(flywheel(), weld), 0.5, {"events.break.wheel", "bodies.wheel.vy"});
    CHECK(values[0] < 1.0 / 60);
    CHECK(values[1] == near(-g * 0.5 + 60.0 / 60 / 10, 1e-4));
}

TEST_CASE("a swept joint follows a kinematic body") {
    Mechanism hub = crowdedHub();
    hub.bodies.push_back(flywheel());
    hub.bodies.push_back(ball("tug", 0.1, up * 2).with("type", "kinematic").with("velocity", {0, 0, 1}));
    hub.joints.push_back(joint("Generic", "wheel", "hub"));
    hub.joints.push_back(joint("Fixed", "wheel", "tug").with("name", "tow"));
    CHECK(Run(levelOf(hub), 1).last("wheel").position.z == near(1, 1e-3));
}

// No row of it can bend unless it stretches, so rigid joints would have to pull without bound.
TEST_CASE("a small net that is drawn taut between walls holds its load and gains no energy") {
    const int side = GENERATE(2, 3, 4, 8);
    // A limit that is never reached gives each joint rows of the general kind.
    const bool isLimited = GENERATE(false, true);
    Mechanism taut;
    for (int i = 0; i < side * side; ++i) {
        const std::string name = numbered("knot", i);
        taut.bodies.push_back(ball(name, 0.4, gridPoint(i, side, side)).with("mass", 1));
        for (const auto& [stride, along] : {std::pair{1, Vec3{0.5, 0, 0}}, {side, alongZ * 0.5}}) {
            const int place = i / stride % side;
            const std::string stem = numbered(name + '_', stride);
            taut.joints.push_back(joint("Ball", name, place > 0 ? numbered("knot", i - stride) : "")
                                      .with("name", stem)
                                      .with("anchorSelf", -along));
            if (place + 1 == side)
                taut.joints.push_back(
                    joint("Ball", name).with("name", stem + "end").with("anchorSelf", along));
        }
    }
    for (Json& link : taut.joints)
        link = isLimited ? link.with("swingLimit", 2) : link;
    const auto values = measuresOf(levelOf(taut), 2, {"max(energy.total)", "min(bodies.knot*.y)"});
    CHECK(values[0] < 1e-3);
    CHECK(values[1] > -0.02 * side);
}

} // namespace
} // namespace ferretsim::testing
