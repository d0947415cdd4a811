#include "support/fluids.hpp"
#include "support/pick.hpp"
#include "support/soft_parts.hpp"

namespace ferretsim::testing {
namespace {

Json inPond(const std::vector<Json>& bodies, double surface = 0) {
    return level(bodies).with("fluids", pond(surface));
}

/// Of that share of the water's density.
Json lightStuff(double share) {
    return object({{"density", share * waterDensity}});
}

bool isStill(const Sample& sample) {
    return sample.velocity == zero && sample.spin == zero;
}

/// Twice the time between the first two at which `value` changes its sign.
template <class Value>
double periodOfSwing(const std::vector<Sample>& samples, const Value& value) {
    std::vector<double> times;
    for (std::size_t i = 1; i < samples.size(); ++i)
        if (const double a = value(samples[i - 1]), b = value(samples[i]); a * b < 0)
            times.push_back(samples[i - 1].time + (samples[i].time - samples[i - 1].time) * a / (a - b));
    REQUIRE(times.size() > 1);
    return 2 * (times[1] - times[0]);
}

TEST_CASE("every solid that is thrown in comes to rest at its draught, and sleeps") {
    FOR_SEEDS(12);
    const double share = pick(0.15, 0.85);
    // A cylinder that is as long as it is wide hardly prefers any attitude, and takes minutes to find one.
    const std::string kind = solidKinds.at(seed % 6);
    const Json thing = (kind == "cylinder" ? body("thing", cylinderShape(0.1, 0.6), up)
                                           : solid(kind, "thing", pick(0.2, 0.6), up))
                           .with("material", lightStuff(share))
                           .with("rotation", pick.rotation())
                           .with("angularVelocity", pick.vector(-1, 1));
    const Model model = modelOf(inPond({thing}));
    Simulation simulation(model);
    while (!simulation.state().activity[0].asleep && simulation.state().time < 120)
        simulation.step();
    CHECK(simulation.state().activity[0].asleep);
    const Immersion wet = immersionOf(model, simulation.state(), 0);
    CHECK(wet.shares[0] == near(share, 1e-5));
    CHECK(length(wet.torque) < 1e-5 * wet.force.y);
}

TEST_CASE("a ring and a sealed drum float on what they keep the water out of") {
    const auto latheOf = [](const std::vector<std::array<double, 2>>& points) {
        std::vector<Json> profile;
        profile.reserve(points.size());
        for (const auto& [radius, y] : points)
            profile.push_back(Json::list({radius, y}));
        return object({{"type", "lathe"}, {"profile", Json::list(profile)}});
    };
    const Json ring = latheOf({{0.3, 0}, {0.5, 0}, {0.5, 0.2}, {0.3, 0.2}});
    const Json drum =
        latheOf({{0, 0}, {0.4, 0}, {0.4, 0.2}, {0, 0.2}, {0, 0.19}, {0.39, 0.19}, {0.39, 0.01}, {0, 0.01}});
    for (const auto& [shape, area] :
         {std::pair{ring, 0.16 * pi}, {drum, 0.16 * pi}, {hollowBox({1, 0.2, 0.8}), 0.8}}) {
        const Json thing = body("thing", shape, up * 0.2)
                               .with("mass", 0.1 * area * waterDensity)
                               .with("rotation", turn(alongZ, 0.3));
        const Sample end = Run(inPond({thing}), 30).last("thing");
        CHECK(end.position.y == near(area == 0.8 ? 0 : -0.1, 1e-5));
        CHECK(isStill(end));
    }
}

TEST_CASE("a spar bobs with the period of its draught") {
    const Json spar = body("spar", cylinderShape(0.05, 3), up * -0.3).with("material", lightStuff(2.0 / 3));
    const double period = periodOfSwing(Run(inPond({spar.with("lockRotation", true)}), 4).of("spar"),
                                        [](const Sample& s) { return s.position.y + 0.5; });
    CHECK(period == near(2 * pi * sqrt(2 / g) / sqrt(1 - square(0.15)), 0.02));
}

TEST_CASE("the surface is level under tilted gravity") {
    const Json raft = box("raft", {1, 0.2, 1}, zero).with("material", lightStuff(0.5));
    const Vec3 upward = -normalized(slope(0.4));
    const Sample end = Run(inPond({raft}, 0.3).with("gravity", slope(0.4)), 30).last("raft");
    CHECK(dot(end.position, upward) == near(0.3, 1e-5));
    CHECK(rotate(end.rotation, up) == near(upward, 1e-5));
}

TEST_CASE("a change of current wakes what floats in it, and nothing else") {
    const Json buoy = ball("buoy", 0.1, zero).with("material", lightStuff(0.5));
    const Json scene = inPond({buoy, ball("bird", 0.1, up).with("asleep", true)});
    const Run run(withTimeline(scene, {setAt(2, "fluids.velocity.x", 0.5)}), 30);
    CHECK(isStill(run.at("buoy", 1.9)));
    CHECK(run.last("buoy").velocity == near(Vec3{0.5, 0, 0}, 1e-4));
    CHECK(run.last("bird").position == up);
}

TEST_CASE("a pendulum under water swings with its added mass, and a tethered buoy upside down") {
    const double share = GENERATE(3.0, 0.02);
    const char* kind = GENERATE("Ball", "Spring");
    CAPTURE(share, kind);
    const Vec3 place = Vec3{std::sin(0.01), share > 1 ? -std::cos(0.01) : std::cos(0.01), 0};
    const Json bob = ball("bob", 0.2, place).with("material", lightStuff(share)).with("dragCoefficient", 0);
    const bool isRod = kind == std::string("Ball");
    const Json tether = isRod ? joint(kind, "bob").with("anchorSelf", -place)
                              : joint(kind, "bob")
                                    .with("anchorOther", zero)
                                    .with("stiffness", 0)
                                    .with("damping", 0)
                                    .with("limits", between(0, 1));
    const Run run(jointed(level({bob}).with("fluids", idealWater()), {tether}), 4);
    const double inertia = share + 0.5 + (isRod ? 0.4 * 0.04 * share : 0);
    CHECK(periodOfSwing(run.of("bob"), [](const Sample& s) { return s.position.x; }) ==
          near(2 * pi * sqrt(inertia / (abs(share - 1) * g)), 1e-3));
}

TEST_CASE("a hinged plate feels the added mass that it has broadside") {
    const Json door = box("door", {0.02, 1, 1}, alongZ).with("mass", 2).with("torque", up * 1.0);
    const Json scene = space({door}).with("fluids", idealWater());
    const Model model = modelOf(scene);
    const Immersible& shape = model.immersibles[0];
    const double inertia =
        2 + model.bodies[0].inertia.y + 0.02 * waterDensity * (shape.addedMass.x + shape.addedInertia.y);
    // With a breaking load it has rows of its own, and without one it is in a tree.
    for (const double breakForce : {-1.0, 1e9}) {
        const Json hinge = joint("Hinge", "door").with("anchorSelf", -alongZ).with("breakForce", breakForce);
        CHECK(Run(jointed(scene, {hinge}), 0.1).last("door").spin.y * inertia == near(0.1, 1e-5));
    }
}

TEST_CASE("a very light body comes to rest under a lid") {
    const char* kind = GENERATE(from_range(solidKinds));
    CAPTURE(kind);
    const Json lid = box("lid", {20, 1, 20}, up * 0.5).with("type", "static");
    const Json thing = solid(kind, "thing", 0.2, up * -0.5).with("material", lightStuff(0.02));
    const Run run(inPond({lid, thing}, 5), 3);
    CHECK(run.last("thing").position.y == near(-0.1, 1e-4));
    CHECK(isStill(run.last("thing")));
}

TEST_CASE("balls that collide under water share their momentum with what they carry") {
    const auto ballOf = [](const char* name, double share, double x) {
        return ball(name, 0.1, {x, 0, 0})
            .with("mass", share * waterDensity * ballVolume(0.1))
            .with("dragCoefficient", 0);
    };
    const Json scene =
        space({ballOf("heavy", 2.5, -0.5).with("velocity", {1, 0, 0}), ballOf("light", 0.5, 0)}, stuff(0, 1));
    const Run run(scene.with("fluids", idealWater()), 1);
    CHECK(run.last("heavy").velocity.x == near(0.5, 1e-6));
    CHECK(run.last("light").velocity.x == near(1.5, 1e-6));
}

TEST_CASE("a ball that dives in gives momentum to the water that it meets") {
    const Json diver = ball("diver", 0.1, up).with("material", lightStuff(1)).with("dragCoefficient", 0);
    const Json scene = space({diver.with("velocity", up * -6.0)}).with("fluids", pond());
    CHECK(Run(scene, 0.5).last("diver").velocity.y == near(-6 / 1.5, 1e-9));
}

TEST_CASE("a raft sinks by the weight of its cargo, even if that is a pile") {
    const int side = GENERATE(1, 7);
    const Json raft = box("raft", {4, 0.5, 4}, zero).with("mass", 2000);
    const double edge = (side - 1) * 0.1;
    const Json cargo = box("crate", {0.2, 0.2, 0.2}, {-edge, 0.35, -edge})
                           .with("mass", 1000.0 / (side * side * 2))
                           .with("repeat", repeat({side, 2, side}, {0.2, 0.2, 0.2}));
    CHECK(Run(inPond({raft, cargo}), 12).last("raft").position.y ==
          near(0.25 - 3000 / (16 * waterDensity), 1e-3));
}

TEST_CASE("a jostling crowd of floats ends at its draught") {
    const Json floats = ball("float", 0.1, {0, -0.6, 0})
                            .with("material", lightStuff(0.5))
                            .with("repeat", repeat({12, 1, 12}, {0.2, 0, 0.2}));
    const Run run(inPond({floats.with("angularVelocity", {3, 1, 2})}), 8);
    for (int i = 0; i < 144; i += 13)
        CHECK(run.last(numbered("float_", i)).position.y == near(0, 1e-3));
}

TEST_CASE("a plate that is held at a small angle glides along itself") {
    const Json wing = box("wing", {0.2, 0.002, 1.2}, zero)
                          .with("mass", 0.3)
                          .with("lockRotation", true)
                          .with("rotation", turn(alongZ, -0.05))
                          .with("velocity", {6, 0, 0});
    const Sample end = Run(level({wing}).with("fluids", "air"), 60).last("wing");
    const double attack = std::atan2(-end.velocity.y, end.velocity.x) - 0.05;
    const double lift = 0.3 * g / (1.225 / 2 * lengthSquared(end.velocity) * 0.24);
    CHECK(attack * 2 * pi * 6 / (2 + sqrt(40.0)) == near(lift, 0.02 * lift));
    CHECK(end.velocity.x > -5 * end.velocity.y);
}

TEST_CASE("a ball in syrup loses its spin exponentially") {
    const Json top = ball("top", 0.01, zero).with("mass", 0.03).with("angularVelocity", up);
    const Run run(space({top}).with("fluids", object({{"density", 1000}, {"viscosity", 1}})), 0.1);
    CHECK(run.last("top").spin.y == near(std::exp(-0.1 * 8 * pi * 1e-6 / (0.4 * 0.03 * 1e-4)), 1e-3));
}

TEST_CASE("a bead rolls down through syrup against the drag on its speed and on its spin") {
    const Json bead = ball("bead", 1e-3, up * 1e-3).with("material", lightStuff(8));
    const Json syrup = object({{"type", "water"}, {"viscosity", 10}});
    const Run run(level({ground(), bead}).with("gravity", slope(0.3)).with("fluids", syrup), 0.1);
    const double speed = 7 * waterDensity * ballVolume(1e-3) * slope(0.3).x / ((6 + 8) * pi * 10 * 1e-3);
    CHECK(run.last("bead").velocity.x == near(speed, 1e-3 * speed));
}

TEST_CASE("a wing with a weighted nose finds a steady glide by itself") {
    const Json wing =
        box("wing", {0.2, 0.001, 0.8}, zero).with("mass", 0.05).with("centerOfMass", {0.045, 0, 0});
    const Sample end = Run(level({wing.with("velocity", {4, 0, 0})}).with("fluids", "air"), 20).last("wing");
    CHECK(end.spin == near(zero, 1e-3));
    CHECK(end.velocity.x > -end.velocity.y);
}

TEST_CASE("a fluid and a wind add their drags") {
    const Json drop = ball("drop", 0.1, zero).with("mass", 0.02).with("dragCoefficient", 0.5);
    const double weight = (0.02 - 1.225 * ballVolume(0.1)) * g;
    CHECK(Run(level({drop}).with("fluids", "air").with("wind", Json()), 4).last("drop").velocity.y ==
          near(-sqrt(weight / (1.5 * 1.225 / 2 * pi * 0.01)), 1e-5));
}

TEST_CASE("a fall through a fluid is of second order in the step") {
    const Json slate = box("slate", {0.3, 0.05, 0.2}, zero)
                           .with("mass", 8)
                           .with("rotation", turn({1, 0, 2}, 0.5))
                           .with("centerOfMass", {0.02, 0, 0})
                           .with("angularVelocity", {1, 2, 0});
    const auto endAt = [&](int rate) {
        const Json clock = object({{"rate", rate}, {"substeps", 1}});
        return Run(inPond({slate}, 9).with("time", clock), 1).last("slate").position;
    };
    const Vec3 exact = endAt(7680);
    CHECK(length(endAt(240) - exact) < 1e-3);
    CHECK(length(endAt(480) - exact) < length(endAt(240) - exact) / 3);
}

TEST_CASE("soft bodies float at their draught") {
    const double share = GENERATE(0.05, 0.6);
    for (const Json& soft : {softCube("soft", 0.3, 3).with("size", {0.6, 0.2, 0.6}),
                             softCloth("soft", 0.5, 5), softRope("soft", 1, 6)}) {
        const Json dropped = soft.with("material", lightStuff(share)).with("position", up * 0.15);
        CAPTURE(dropped.text());
        CHECK(immersionIn(withSoft(inPond({}), {dropped}), "soft", 900).shares[0] == near(share, 2e-3));
    }
}

TEST_CASE("a cloth and a rope sink at the terminal speeds of a plate and a cylinder") {
    const Json scene = withSoft(
        inPond({}, 1), {softCloth("cloth", 1, 4).with("material", lightStuff(2)),
                        softRope("rope", 2, 6).with("material", lightStuff(2)).with("position", {3, 0, 0})});
    const Run run(scene, 2);
    CHECK(-run.last("cloth").velocity.y == near(sqrt(2 * 0.01 * g / 1.17), 0.01));
    CHECK(-run.last("rope").velocity.y == near(sqrt(pi * 0.005 * g / 1.2), 0.02));
}

TEST_CASE("a light soft box starts up with its added mass") {
    const Json cube = softCube("cube", 1, 3).with("material", lightStuff(0.1));
    CHECK(Run(withSoft(inPond({}, 9), {cube}), 1.0 / 60).last("cube").velocity.y ==
          near(0.9 / 0.6 * g / 60, 5e-3));
}

TEST_CASE("a rope under water hangs by its weight less its buoyancy") {
    const Json rope = softRope("rope", 1, 6)
                          .with("radius", 0.02)
                          .with("material", lightStuff(3))
                          .with("rotation", turn(alongZ, pi / 2))
                          .with("linearDamping", 3);
    const Json hook = holding("hook", "Ball", "rope", nearestTo({0.5, 0, 0}));
    const Model model = modelOf(withSoft(inPond({}, 9), {rope}, {hook}));
    Simulation simulation(model);
    for (int step = 0; step < 120; ++step)
        simulation.step();
    const double weight = 2 * waterDensity * pi * 4e-4 * g;
    CHECK(simulation.state().joints[0].load.force == near(weight, 0.01 * weight));
}

} // namespace
} // namespace ferretsim::testing
