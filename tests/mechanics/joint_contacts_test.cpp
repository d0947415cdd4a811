// Joints and contacts together.
#include "support/bridge.hpp"
#include "support/joints.hpp"
#include "support/pick.hpp"

namespace ferretsim::testing {
namespace {

TEST_CASE("a cart gains speed as its motors' torque says") {
    FOR_SEEDS(3);
    const double mass = pick(10, 60);
    const double torque = pick(1, 3);
    Mechanism cart{{ground(), box("chassis", {1.2, 0.1, 0.4}, up * 0.2).with("mass", mass)}, {}};
    for (int i = 0; i < 4; ++i) {
        const std::string name = numbered("wheel", i);
        cart.bodies.push_back(ball(name, 0.2, {i < 2 ? -0.5 : 0.5, 0.2, i % 2 - 0.5}).with("mass", 2));
        const Json axle = joint("Hinge", name, "chassis").with("axis", -alongZ);
        cart.joints.push_back(i < 2 ? motor(axle, 100).with("maxForce", torque) : axle);
    }
    const double acceleration = 2 * torque / 0.2 / (mass + 4 * 2 * 1.4);
    const Run run(jointed(level(cart.bodies, stuff(0.9)), cart.joints), 2);
    CHECK(run.last("chassis").velocity == near({2 * acceleration, 0, 0}, 2e-3 * acceleration));
}

TEST_CASE("a gripper holds by friction just when it squeezes hard enough") {
    const double share = GENERATE(0.9, 1.1);
    const double squeeze = share * 2 * g / (2 * 0.5);
    Mechanism gripper{{box("load", {0.2, 0.2, 0.2}, zero).with("mass", 2)}, {}};
    for (const double side : {-1.0, 1.0}) {
        const std::string name = side < 0 ? "left" : "right";
        gripper.bodies.push_back(box(name, {0.1, 4, 0.4}, {0.15 * side, 0, 0}).with("mass", 1));
        gripper.joints.push_back(
            motor(joint("Prismatic", name), 0.1).with("axis", {-side, 0, 0}).with("maxForce", squeeze));
    }
    const Run run(jointed(level(gripper.bodies), gripper.joints), 1);
    CHECK(run.last("load").position.y == near(-max(1 - share, 0.0) * g / 2, share < 1 ? 5e-3 : 1e-4));
}

/// The worst that is seen at any step of a run, and how it ends.
struct Ordeal {
    double gap = 0;           ///< m between a joint's anchors
    double lowest = infinity; ///< m; the height of a centre of mass
    double endSpeed = 0;      ///< m/s
};

Ordeal ordealOf(const Json& world, int steps) {
    const Model model = modelOf(world);
    Simulation simulation(model);
    Ordeal ordeal;
    for (int step = 0; step < steps; ++step) {
        simulation.step();
        ordeal.gap = max(ordeal.gap, widestGap(model, simulation.state()));
        ordeal.endSpeed = 0;
        for (const BodyState& body : std::span(simulation.state().bodies).first(model.dynamicCount)) {
            ordeal.lowest = min(ordeal.lowest, body.position.y);
            ordeal.endSpeed = max(ordeal.endSpeed, length(body.velocity));
        }
    }
    return ordeal;
}

TEST_CASE("a chain dropped on a pile stays whole and comes to lie on it") {
    Mechanism heap{{ground()}, {}};
    for (int storey = 0; storey < 3; ++storey)
        heap.bodies.push_back(box(numbered("crate", storey), {0.4, 0.4, 0.4},
                                  {0.205 * storey - 0.615, 0.2 + 0.4 * storey, 0.205 * storey - 0.615})
                                  .with("repeat", repeat({4 - storey, 1, 4 - storey}, {0.41, 0, 0.41})));
    addChain(heap, "link", 20, {-2, 1.4, 0.1}, {0.2, 0, 0});
    const Json world = jointed(level(heap.bodies), heap.joints);
    const Ordeal ordeal = ordealOf(world, 360);
    CHECK(ordeal.gap < 1e-5);
    CHECK(ordeal.lowest > 0.02);
    CHECK(ordeal.endSpeed < 0.05);
    CHECK(Run(world, 2).last("link10").position.y == near(1.225, 0.02));
}

/// Ten parts, upright with its feet at `feet`, moving along x. Their names begin with `stem`.
void addRagdoll(Mechanism& doll, const std::string& stem, const Vec3& feet, double speed) {
    const auto part = [&](const std::string& name, const Vec3& size, const Vec3& centre, double mass) {
        doll.bodies.push_back(
            box(stem + name, size, feet + centre).with("mass", mass).with("velocity", {speed, 0, 0}));
    };
    const auto socket = [&](const std::string& name, double height, double swing) {
        doll.joints.push_back(joint("Ball", stem + name, stem + "torso")
                                  .with("anchorSelf", up * height)
                                  .with("swingLimit", swing)
                                  .with("limits", between(-0.5, 0.5)));
    };
    part("torso", {0.2, 0.6, 0.34}, up * 1.2, 30);
    part("head", {0.2, 0.22, 0.18}, up * 1.63, 5);
    socket("head", -0.12, 0.6);
    for (int i = 0; i < 4; ++i) {
        const bool isArm = i < 2;
        const double reach = isArm ? 0.3 : 0.45;
        const Vec3 top{0, isArm ? 1.48 : 0.9, (i % 2 - 0.5) * (isArm ? 0.48 : 0.2)};
        part(numbered("upper", i), {0.1, reach, 0.1}, top - up * (reach / 2), isArm ? 2 : 8);
        part(numbered("lower", i), {0.09, reach, 0.09}, top - up * (reach * 1.5), isArm ? 1.5 : 4);
        socket(numbered("upper", i), reach / 2, 1.4);
        doll.joints.push_back(joint("Hinge", numbered(stem + "lower", i), numbered(stem + "upper", i))
                                  .with("anchorSelf", up * (reach / 2))
                                  .with("axis", isArm ? alongZ : -alongZ)
                                  .with("limits", between(0, 2.3)));
    }
}

Json ragdollOnStairs(double speed) {
    Mechanism doll{{ground(), box("stair", {0.3, 0.25, 6}, {0, 1.875, 0}).with("type", "static")}, {}};
    for (int i = 1; i < 8; ++i)
        doll.bodies.push_back(box(numbered("stair", i), {0.3, 2 - 0.25 * i, 6}, {0.3 * i, 1 - 0.125 * i, 0})
                                  .with("type", "static"));
    addRagdoll(doll, "", up * 2.02, speed);
    doll.bodies.back() = doll.bodies.back().with("angularVelocity", {1, 0, 0});
    return jointed(level(doll.bodies), doll.joints);
}

TEST_CASE("a ragdoll falls down stairs in one piece, within its limits, and gains no energy") {
    const Json world = ragdollOnStairs(GENERATE(1.0, 2.5));
    const Ordeal ordeal = ordealOf(world, 480);
    CHECK(ordeal.gap < 1e-6);
    CHECK(ordeal.lowest > 0.04);
    const auto got =
        measuresOf(world, 8,
                   {"min(joints.lower*.position)", "max(joints.lower*.position)", "energy.total@0",
                    "max(energy.total)", "bodies.torso.y", "bodies.torso.speed"});
    CHECK(got[0] > -0.02);
    CHECK(got[1] < 2.32);
    CHECK(got[3] < got[2] * 1.001);
    CHECK(got[4] < 1.5);
    CHECK(got[5] < 0.05); // its joints have no friction, so what hangs free swings on
}

TEST_CASE("ragdolls that land on each other keep their joints shut") {
    FOR_SEEDS(1);
    Mechanism dolls{{ground()}, {}};
    for (int i = 0; i < 8; ++i)
        addRagdoll(dolls, numbered("doll", i) + '_', pick.vector(0, 0.1) + up * (1.95 * i), pick(-0.2, 0.2));
    const Ordeal ordeal = ordealOf(jointed(level(dolls.bodies), dolls.joints), 150);
    CHECK(ordeal.gap < 1e-4);
    CHECK(ordeal.lowest > 0.03);
}

TEST_CASE("a bridge under a pile of crates neither stretches nor strains against itself") {
    FOR_SEEDS(1);
    const Mechanism bridge = loadedBridge(pick);
    const Model model = modelOf(jointed(level(bridge.bodies, stuff(0.8)), bridge.joints));
    Simulation simulation(model);
    double gap = 0;
    double pull = 0;
    constexpr int steps = 180;
    for (int step = 0; step < steps; ++step) {
        simulation.step();
        gap = max(gap, widestGap(model, simulation.state()));
        for (const JointState& pin : simulation.state().joints)
            pull += pin.load.force / (steps * (bridgePlanks + 1));
    }
    CHECK(gap < 1e-5);
    // A cable's pull is its bending moment over its sag. The planks are spread over the whole span, and the
    // crates over the middle 4.8 m.
    const double span = 11.1;
    const double moment = g * (40 * bridgePlanks * span / 8 + 20 * bridgeCrates * (span / 4 - 4.8 / 8));
    const double sag =
        -simulation.state().bodies[bodyNamed(model, "plank12")].position.y + 12 * (1 - std::cos(0.48));
    CHECK(pull == near(moment / sag, 0.12 * moment / sag));
}

TEST_CASE("a cart on cylinder wheels coasts on at its speed, level and straight") {
    const double speed = GENERATE(3.0, 20.0, 60.0);
    const Vec3 velocity{speed, 0, 0};
    Mechanism cart{
        {ground(), box("chassis", {3, 0.2, 1}, up * 0.3).with("mass", 900).with("velocity", velocity)}, {}};
    for (int i = 0; i < 4; ++i) {
        const std::string name = numbered("wheel", i);
        cart.bodies.push_back(
            body(name, cylinderShape(0.3, 0.2), {i < 2 ? -1.3 : 1.3, 0.3, 1.6 * (i % 2) - 0.8})
                .with("rotation", turn({1, 0, 0}, pi / 2))
                .with("mass", 20)
                .with("velocity", velocity)
                .with("angularVelocity", alongZ * (-speed / 0.3)));
        cart.joints.push_back(joint("Hinge", name, "chassis").with("axis", up));
    }
    const Run run(jointed(level(cart.bodies), cart.joints), 2);
    CHECK(run.last("chassis").velocity == near(velocity, 1e-5 * speed));
    CHECK(run.most("chassis", [](const Sample& each) { return abs(each.position.y - 0.3); }) < 1e-6);
}

TEST_CASE("a cart whose motors reach their speed within a long part has gone as far as mechanics says") {
    FOR_SEEDS(5);
    const double top = pick(0.5, 2);
    Mechanism cart{{ground(), box("chassis", {1.2, 0.1, 0.4}, up * 0.2).with("mass", 20)}, {}};
    for (int i = 0; i < 4; ++i) {
        const std::string name = numbered("wheel", i);
        cart.bodies.push_back(ball(name, 0.2, {i < 2 ? -0.5 : 0.5, 0.2, i % 2 - 0.5}).with("mass", 2));
        cart.joints.push_back(
            motor(joint("Hinge", name, "chassis").with("axis", -alongZ), top / 0.2).with("maxForce", 3));
    }
    const double acceleration = 4 * 3 / 0.2 / (20 + 4 * 2 * 1.4);
    const Run run(jointed(level(cart.bodies, stuff(0.9)), cart.joints), 2);
    // A substep in which the acceleration ends is out by up to a·h²/8.
    CHECK(run.last("chassis").position.x == near(2 * top - top * top / (2 * acceleration), 1e-5));
}

TEST_CASE("two carts that start in the same place come apart without being flung") {
    Mechanism carts{{ground()}, {}};
    for (const std::string cart : {"a", "b"}) {
        carts.bodies.push_back(box(cart, {1.2, 0.1, 0.6}, up * 0.2).with("mass", 20));
        for (int i = 0; i < 4; ++i) {
            const std::string name = numbered(cart, i);
            carts.bodies.push_back(
                body(name, cylinderShape(0.2, 0.1), {i < 2 ? -0.5 : 0.5, 0.2, 0.8 * (i % 2) - 0.4})
                    .with("rotation", turn({1, 0, 0}, pi / 2))
                    .with("mass", 2));
            const Json axle = joint("Hinge", name, cart).with("axis", -up);
            carts.joints.push_back(i < 2 ? motor(axle, 10).with("maxForce", 3) : axle);
        }
    }
    const auto got = measuresOf(jointed(level(carts.bodies), carts.joints), 2,
                                {"max(bodies.*.speed)", "max(contacts.*.*.depth)@2"});
    CHECK(got[0] < 3); // the rims' 2 m/s, and a fall from on top of the other
    CHECK(got[1] < 1e-3);
}

TEST_CASE("the grain of a disc that only spins turns with it") {
    const Json axes = object({{"x", "locked"},
                              {"y", "free"},
                              {"z", "locked"},
                              {"rx", "locked"},
                              {"ry", "free"},
                              {"rz", "locked"}});
    const Json disc = body("disc", cylinderShape(0.05, 0.02), up * 0.01)
                          .with("mass", 1)
                          .with("friction", anisotropy({1, 0, 0}, 0.2, "body"));
    const Json spindle = motor(joint("Generic", "disc"), pi / 2).with("axes", axes).with("motorAxis", "ry");
    const Json world = jointed(level({ground().with("surfaceVelocity", {10, 0, 0}), disc}), {spindle});
    for (const double seconds : {0.5, 0.8, 2.0}) {
        // The point of the ellipse that dissipates most, in the middle of the last step.
        const double slant = square(std::tan((seconds - 1.0 / 120) * pi / 2) * 0.2);
        const double drag = 0.5 * g * std::sqrt((1 + slant * 0.2 * 0.2) / (1 + slant));
        CHECK(measuresOf(world, seconds, {"joints.disc.force"})[0] == near(drag, 0.01));
    }
}

} // namespace
} // namespace ferretsim::testing
