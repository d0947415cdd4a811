#include "laws/bath.hpp"
#include "support/fluids.hpp"
#include "support/pick.hpp"
#include "support/soft_parts.hpp"

namespace ferretsim::testing {
namespace {

/// On a shape at rest in water that flows like that.
Immersion heldInStream(const Json& held, const Vec3& flow, double viscosity = 1e-3) {
    const Json water = object({{"type", "water"}, {"velocity", flow}, {"viscosity", viscosity}});
    return immersionIn(space({held}).with("fluids", water), "held");
}

Json heldShape(const Json& shape) {
    return body("held", shape, zero);
}

double pressureOf(double speed) {
    return waterDensity * square(speed) / 2;
}

TEST_CASE("a heeled barge has the righting moment of the wall-sided formula") {
    FOR_SEEDS(4);
    const double heel = pick(0.05, 0.4);
    const Json barge = box("barge", {2, 1, 5}, zero).with("rotation", turn(alongZ, heel));
    const Immersion wet = immersionIn(level({barge}).with("fluids", pond()), "barge");
    const double radius = 4 / (12 * 0.5); // from the centre of buoyancy to the metacentre
    const double arm = (radius - 0.25 + radius / 2 * square(std::tan(heel))) * std::sin(heel);
    CHECK(wet.force == near(up * (5 * waterDensity * g), 1e-8));
    CHECK(wet.torque == near(alongZ * (-arm * 5 * waterDensity * g), 1e-8));
}

TEST_CASE("where fluids overlap the last listed holds") {
    const auto sharesIn = [](const std::vector<Json>& fluids) {
        const Json zones = Json::list({boxZone("tank", {0.25, -9, -9}, {9, 0.25, 9}, {})});
        return immersionIn(level({box("cube", {1, 1, 1}, zero)})
                               .with("zones", zones)
                               .with("fluids", Json::list(fluids)),
                           "cube")
            .shares;
    };
    const Json oil = object({{"name", "oil"}, {"density", 800}, {"surface", 0.125}});
    CHECK(sharesIn({"air", oil, pond(-0.25)}) == std::vector{0.375, 0.375, 0.25});
    CHECK(sharesIn({pond(-0.25), oil}) == std::vector{0.0, 0.625});
    const Json tank = object({{"name", "tank"}, {"zone", "tank"}});
    CHECK(sharesIn({"air", pond(), tank}) == std::vector{0.4375, 0.375, 0.1875});
    CHECK(sharesIn({"air", tank.with("surface", 0)}) == std::vector{0.875, 0.125});
}

TEST_CASE("the shares of any solid in any fluids make up the whole") {
    FOR_SEEDS(24);
    const Json zones =
        Json::list({object({{"name", "a"},
                            {"shape", boxShape({1, 1, 1})},
                            {"position", pick.vector(-0.7, 0.7)},
                            {"rotation", pick.rotation()}}),
                    object({{"name", "b"}, {"shape", sphereShape(1)}, {"position", pick.vector(-1, 1)}})});
    const Json fluids = Json::list(
        {"water", pond(pick(-0.3, 0.3)), idealWater().with("zone", "a"), idealWater().with("zone", "b")});
    const Json thing = solid(solidKinds.at(seed % 6), "thing", 1, zero).with("rotation", pick.rotation());
    const Immersion wet = immersionIn(level({thing}).with("zones", zones).with("fluids", fluids), "thing");
    CHECK(wet.shares[0] + wet.shares[1] + wet.shares[2] + wet.shares[3] == near(1, 1e-9));
    CHECK(wet.force == near(up * (modelOf(level({thing})).bodies[0].mass / 1000 * waterDensity * g), 1e-6));
    CHECK(wet.torque == near(zero, 1e-6));
}

TEST_CASE("a ball on the edge of a round zone is in it by their lens") {
    const Json zones = Json::list({object({{"name", "drop"}, {"shape", sphereShape(1)}})});
    const Json scene = level({ball("ball", 0.1, {0.6, 0.8, 0})}).with("zones", zones);
    CHECK(immersionIn(scene.with("fluids", idealWater().with("zone", "drop")), "ball").shares[0] ==
          near(0.5 - 3 * 0.1 / 16, 1e-4));
}

TEST_CASE("a ball's drag follows the standard curve") {
    // Measured coefficients, from Clift, Grace and Weber's table.
    for (const auto& [reynolds, drag] : {std::pair{0.01, 2400.0},
                                         {1, 27.1},
                                         {10, 4.26},
                                         {100, 1.087},
                                         {1e3, 0.471},
                                         {1e4, 0.417},
                                         {1e5, 0.5}}) {
        CAPTURE(reynolds);
        const Vec3 force =
            heldInStream(heldShape(sphereShape(0.5)), {1, 0, 0}, waterDensity / reynolds).force;
        CHECK(force.x / (pressureOf(1) * pi / 4) == near(drag, 0.05 * drag));
    }
}

TEST_CASE("other shapes have the handbook's drag") {
    const auto coefficientOf = [](const Json& shape, double area) {
        return heldInStream(heldShape(shape), {2, 0, 0}).force.x / (pressureOf(2) * area);
    };
    CHECK(coefficientOf(boxShape({1, 1, 1}), 1) == near(1.05, 0.02));
    CHECK(coefficientOf(hullShape(cornersOfBox({1, 1, 1})), 1) == near(1.05, 0.02));
    CHECK(coefficientOf(boxShape({0.01, 1, 1}), 1) == near(1.17, 0.02));
    CHECK(coefficientOf(cylinderShape(0.05, 10), 1) == near(1.2, 0.08));
    CHECK(coefficientOf(capsuleShape(0.05, 9.9), 1) == near(1.2, 0.08));
    CHECK(coefficientOf(boxShape({0.001, 0.1, 100}), 10) == near(2, 0.15));
}

TEST_CASE("a given drag coefficient acts on the frontal area") {
    FOR_SEEDS(4);
    const Vec3 way = normalized(pick.vector(-1, 1));
    const auto forceOn = [&](const Json& shape) {
        return heldInStream(heldShape(shape).with("dragCoefficient", 0.7), way * 3.0).force /
               (0.7 * pressureOf(3));
    };
    CHECK(forceOn(boxShape({1, 2, 3})) == near(way * dot(abs(way), Vec3{6, 3, 2}), 1e-9));
    CHECK(forceOn(cylinderShape(1, 3)) == near(way * (pi * abs(way.y) + 6 * length(onGround(way))), 1e-9));
    CHECK(dot(forceOn(boxShape({1, 0.01, 1})), way) == near(dot(abs(way), Vec3{0.01, 1, 0.01}), 1e-9));
}

TEST_CASE("a wing lifts by Helmbold's slope at its quarter chord, and then stalls") {
    const auto loadAt = [](double angle) {
        return heldInStream(heldShape(boxShape({1, 0.002, 6})),
                            Vec3{std::cos(angle), std::sin(angle), 0} * 5.0);
    };
    const Immersion small = loadAt(0.05);
    const double slope = 2 * pi * 6 / (2 + sqrt(40.0));
    CHECK(small.force.y / (6 * pressureOf(5)) == near(slope * 0.05, 2e-3));
    CHECK(small.torque.z / small.force.y == near(-0.25, 0.01));
    CHECK(loadAt(0.4).force.y < loadAt(0.25).force.y);
}

TEST_CASE("spin in a creeping flow meets Kirchhoff's torque") {
    const Json spun = heldShape(sphereShape(0.01)).with("angularVelocity", Vec3{0.1, 0.2, -0.2});
    CHECK(heldInStream(spun, zero, 10).torque == near(Vec3{0.1, 0.2, -0.2} * (-8 * pi * 10 * 1e-6), 1e-7));
}

TEST_CASE("a still fluid never adds energy, and its mobility is the inverse of its mass") {
    FOR_SEEDS(36);
    Json thing =
        seed % 7 == 6 ? box("thing", {1, 0.02, 2}, zero) : solid(solidKinds.at(seed % 7), "thing", 1, zero);
    thing = thing.with("rotation", pick.rotation()).with("centerOfMass", pick.vector(-0.2, 0.2));
    thing = seed % 2 == 0 ? thing.with("dragCoefficient", pick(0, 1)) : thing;
    const Model model = modelOf(level({thing}).with("fluids", Json::list({"air", pond(pick(-0.3, 1))})));
    Bath bath;
    bath.hold(model, model.initialSettings, 0);
    bath.place(model.initialBodies[0]);
    const Vec6 velocity = stacked(pick.vector(-2, 2), pick.vector(-5, 5));
    const Vec6 load = plusTimes(bath.loadAt(velocity), bath.loadAt({}), -1);
    CHECK(dot(linearPart(load), linearPart(velocity)) + dot(angularPart(load), angularPart(velocity)) < 0);

    const Body& own = model.bodies[0];
    const Sym3 inertia = fromPrincipal(axesOf(model.initialBodies[0].rotation), own.inertia);
    const Vec6 momentum = stacked(linearPart(velocity) * own.mass, inertia * angularPart(velocity));
    const Vec6 back = bath.mobility() * plusTimes(momentum, bath.addedMass() * velocity, 1);
    CHECK(linearPart(back) == near(linearPart(velocity), 1e-9));
    CHECK(angularPart(back) == near(angularPart(velocity), 1e-9));
}

TEST_CASE("a soft body at rest is buoyed up and dragged like the solid that it is") {
    FOR_SEEDS(4);
    const Quat rotation = pick.rotation();
    const auto compare = [&](const Json& soft, const Json& rigid, const Json& fluid) {
        const Immersion found =
            immersionIn(withSoft(level({}), {soft.with("rotation", rotation)}).with("fluids", fluid), "held");
        const Immersion wanted = immersionIn(level({rigid}).with("fluids", fluid), "held");
        CHECK(found.force == near(wanted.force, 1e-6 * length(wanted.force)));
        CHECK(found.shares[0] == near(wanted.shares[0], 1e-6));
        return length(found.torque - wanted.torque);
    };
    for (const auto& [soft, rigid] :
         {std::pair{softCube("held", 1, 4), heldShape(boxShape({1, 1, 1})).with("rotation", rotation)},
          {softCloth("held", 1, 5), heldShape(boxShape({1, 0.01, 1})).with("rotation", rotation)},
          {softRope("held", 1, 6),
           heldShape(cylinderShape(0.005, 1)).with("rotation", rotation * turn(alongZ, pi / 2))}}) {
        CHECK(compare(soft, rigid, pond(pick(-0.05, 0.05))) < 0.02);
        compare(soft, rigid, idealWater().with("velocity", pick.vector(-1, 1)));
    }
}

} // namespace
} // namespace ferretsim::testing
