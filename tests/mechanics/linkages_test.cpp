// Trees of joints that touch nothing, which have a driver of their own.
#include "support/joints.hpp"
#include "support/pick.hpp"

namespace ferretsim::testing {
namespace {

/// Limbs that branch at random, joined by every kind of joint that only locks.
Mechanism randomTree(Pick& pick, int count) {
    Mechanism tree;
    std::vector<Vec3> places;
    for (int i = 0; i < count; ++i) {
        const int parent = i == 0 ? 0 : static_cast<int>(pick(0, i));
        const Vec3 reach = normalized(pick.vector(-1, 1)) * 0.4;
        places.push_back(i == 0 ? zero : places[parent] + reach);
        tree.bodies.push_back(box(numbered("limb", i), pick.vector(0.1, 0.3), places.back())
                                  .with("mass", pick(0.5, 5))
                                  .with("ignoreLayers", Json::list({"default"}))
                                  .with("velocity", pick.vector(-1, 1))
                                  .with("angularVelocity", pick.vector(-3, 3)));
        if (i == 0)
            continue;
        const char* kind = std::array{"Ball", "Hinge", "Fixed"}.at(i % 3);
        const Json link =
            joint(kind, numbered("limb", i), numbered("limb", parent)).with("anchorSelf", reach * -0.5);
        tree.joints.push_back(i % 3 == 1 ? link.with("axis", pick.vector(-1, 1)) : link);
    }
    return tree;
}

TEST_CASE("a branching linkage in free space keeps its momentum, angular momentum and energy") {
    FOR_SEEDS(6);
    const Mechanism tree = randomTree(pick, 3 + 2 * seed);
    const Run run(jointed(space(tree.bodies), tree.joints), 2);
    const Run::Totals start = run.totalsAt(0);
    const Run::Totals end = run.totalsAt(2);
    CHECK(length(end.momentum - start.momentum) < 1e-10);
    CHECK(length(end.angularMomentum - start.angularMomentum) < 1e-5 * length(start.angularMomentum));
    // The first step takes away the motions that the joints forbid.
    const double energy = run.totalsAt(1.0 / 60).energy;
    CHECK(energy < start.energy);
    CHECK(end.energy == near(energy, 1e-3 * energy));
}

TEST_CASE("a linkage moves the same whichever driver takes it") {
    FOR_SEEDS(3);
    Mechanism tree = randomTree(pick, 7);
    tree.joints.push_back(joint("Ball", "limb0").with("anchorSelf", up * 0.2));
    const Run inLanes(jointed(level(tree.bodies), tree.joints), 0.5);
    // A joint that could break needs the exact driver.
    tree.joints.back() = tree.joints.back().with("breakForce", 1e12);
    const Run exact(jointed(level(tree.bodies), tree.joints), 0.5);
    for (int i = 0; i < 7; ++i)
        CHECK(length(inLanes.last(numbered("limb", i)).position - exact.last(numbered("limb", i)).position) <
              1e-3);
}

/// The same, with springs, limits and motors on its joints.
Mechanism randomMachine(Pick& pick, int count) {
    Mechanism machine = randomTree(pick, count);
    for (int i = 1; i < count; ++i) {
        Json& link = machine.joints[i - 1];
        if (i % 3 == 0)
            link = link.with("stiffness", pick(1, 10)).with("swingLimit", pick(0.3, 1));
        else if (i % 3 == 1)
            link = motor(link, pick(-3, 3)).with("maxForce", pick(0.1, 1)).with("limits", between(-1, 1));
    }
    return machine;
}

TEST_CASE("a machine in free space cannot change its own momentum or angular momentum") {
    FOR_SEEDS(6);
    const Mechanism machine = randomMachine(pick, 3 + 2 * seed);
    const Run run(jointed(space(machine.bodies), machine.joints), 2);
    const Run::Totals start = run.totalsAt(0);
    const Run::Totals end = run.totalsAt(2);
    CHECK(length(end.momentum - start.momentum) < 1e-6);
    CHECK(length(end.angularMomentum - start.angularMomentum) < 1e-4 * length(start.angularMomentum));
}

TEST_CASE("a machine moves and loads its joints the same in their own coordinates as by rows") {
    FOR_SEEDS(4);
    Mechanism machine = randomMachine(pick, 8);
    machine.joints.push_back(joint("Ball", "limb0").with("anchorSelf", up * 0.2));
    const std::vector<std::string> texts{
        "mean(joints.limb0.fx)", "mean(joints.limb0.fy)", "mean(joints.limb0.fz)",
        "mean(joints.limb4.tx)", "mean(joints.limb4.ty)", "mean(joints.limb4.tz)",
        "bodies.limb7.x",        "bodies.limb6.y",        "bodies.limb5.z"};
    const auto asTree = measuresOf(jointed(level(machine.bodies), machine.joints), 0.4, texts);
    // A joint that could break is in no tree.
    for (Json& link : machine.joints)
        link = link.with("breakForce", 1e12);
    const auto byRows = measuresOf(jointed(level(machine.bodies), machine.joints), 0.4, texts);
    for (const std::size_t i : {0U, 3U}) {
        const Vec3 load{byRows[i], byRows[i + 1], byRows[i + 2]};
        CHECK(length(Vec3{asTree[i], asTree[i + 1], asTree[i + 2]} - load) < 0.01 * length(load));
    }
    for (std::size_t i = 6; i < texts.size(); ++i)
        CHECK(asTree[i] == near(byRows[i], 1e-3));
}

} // namespace
} // namespace ferretsim::testing
