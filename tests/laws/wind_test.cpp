#include "laws/wind.hpp"
#include "support/air.hpp"
#include "support/model.hpp"
#include "support/near.hpp"
#include "support/pick.hpp"

namespace ferretsim::testing {
namespace {

WindLoad loadIn(const Json& scene, const std::string& name = "body", double time = 0,
                Winds which = Winds::All) {
    const Model model = modelOf(scene);
    const Index index = bodyNamed(model, name);
    return windLoadOn(model, model.initialSettings, time, index, model.initialBodies[index], which);
}

WindLoad loadOn(const Json& held, const Json& winds) {
    return loadIn(space({held}).with("wind", winds));
}

TEST_CASE("a plank broadside to 8 m/s feels 58.8 N and no torque") {
    const WindLoad load = loadOn(box("body", {3, 0.5, 1}, zero), wind({0, 0, -8}));
    CHECK(load.force == near({0, 0, -58.8}, 1e-12));
    CHECK(load.torque == zero);
}

TEST_CASE("a sphere ignores lift and obeys the speed cap, and winds add") {
    FOR_SEEDS(3);
    const double radius = pick(0.2, 0.8);
    const Vec3 air = pick.vector(-5, 5) + Vec3{20, 0, 0};
    const Vec3 velocity = pick.vector(-2, 2);
    const Json held = ball("body", radius, zero);
    const double area = pi * square(radius);
    CHECK(loadOn(held, wind(air).with("lift", 2)).force == near(airForce(area, air), 1e-10));
    CHECK(loadOn(held, wind(air).with("maxSpeed", 50)).force ==
          near(airForce(area, air, zero, 0, 50), 1e-10));
    CHECK(loadOn(held, wind(air).with("maxSpeed", 0)).force == zero);
    CHECK(
        loadOn(held.with("velocity", velocity), Json::list({wind(air), wind(zero).with("drag", 2)})).force ==
        near(airForce(area, air - velocity) + airForce(area, velocity * -2), 1e-10));
}

TEST_CASE("a tilted box, and a hull of its corners, feel the sum over their windward faces") {
    FOR_SEEDS(5);
    const Vec3 size{2, 0.1, 1};
    const Quat rotation = pick.rotation();
    const Vec3 air = pick.vector(-5, 5);
    const double lift = pick(-1, 1);
    WindLoad wanted;
    for (int k = 0; k < 3; ++k) {
        const Vec3 axis = axesOf(rotation)[k];
        const Vec3 n = dot(axis, air) < 0 ? axis : -axis;
        const double area = size[(k + 1) % 3] * size[(k + 2) % 3] * -dot(n, normalized(air));
        wanted.force += airForce(area, air, n, lift);
        wanted.torque += cross(n * (size[k] / 2), airForce(area, air, n, lift));
    }
    for (const Json& shape : {boxShape(size), hullShape(cornersOfBox(size))}) {
        const WindLoad load =
            loadOn(body("body", shape, {1, 2, 3}).with("rotation", rotation), wind(air).with("lift", lift));
        CHECK(load.force == near(wanted.force, 1e-10));
        CHECK(load.torque == near(wanted.torque, 1e-10));
    }
}

TEST_CASE("a tilted capsule is pushed at its windward side") {
    FOR_SEEDS(5);
    const double radius = pick(0.1, 0.3);
    const double span = pick(1, 2);
    const Quat rotation = pick.rotation();
    const Vec3 air = pick.vector(-5, 5);
    const double lift = pick(-1, 1);
    const Vec3 e = rotate(rotation, up);
    const Vec3 d = normalized(air);
    const Vec3 n = e * dot(d, e) - d;
    const Vec3 force = airForce(pi * square(radius) + 2 * radius * span * length(cross(e, d)), air, n, lift);
    const WindLoad load = loadOn(body("body", capsuleShape(radius, span), zero).with("rotation", rotation),
                                 wind(air).with("lift", lift));
    CHECK(load.force == near(force, 1e-10));
    CHECK(load.torque == near(cross(n * radius, force), 1e-10));
}

TEST_CASE("a cylinder feels what a prism of 32 sides does, even as it tumbles") {
    FOR_SEEDS(3);
    std::vector<Vec3> corners;
    for (int i = 0; i < 32; ++i) {
        corners.push_back(heading(i * pi / 16, 0.3) + up);
        corners.push_back(heading(i * pi / 16, 0.3) - up);
    }
    const Json drum = body("body", cylinderShape(0.3, 2), zero);
    CHECK(loadOn(drum, wind({5, 0, 0})).force == near(airForce(1.2, {5, 0, 0}), 1e-10));
    CHECK(loadOn(drum, wind(up)).force == near(airForce(16 * 0.09 * std::sin(pi / 16), up), 1e-10));

    const Json tumbling = drum.with("rotation", pick.rotation()).with("angularVelocity", pick.vector(-5, 5));
    const Json gale = wind(pick.vector(-5, 5)).with("lift", 0.7);
    const WindLoad prism = loadOn(tumbling.with("shape", hullShape(corners)), gale);
    CHECK(loadOn(tumbling, gale).force == near(prism.force, 1e-9));
    CHECK(loadOn(tumbling, gale).torque == near(prism.torque, 1e-9));
}

TEST_CASE("a spinning plate is braked at the centroids of its fans, with no special diagonal") {
    const Json plate = box("body", {3, 1e-9, 3}, zero).with("angularVelocity", {2, 0, 0});
    const WindLoad load = loadOn(plate, wind(zero));
    // Two triangles of 9/4 m², each 1 m from the axis and so at 2 m/s.
    CHECK(load.torque == near({-2 * halfRho * 2.25 * 4, 0, 0}, 1e-6));
    CHECK(load.force == zero);
}

TEST_CASE("a wind can pick parts by name or by zone, and turns a body about its centre of mass") {
    const Json parts = compound("body",
                                {sphereShape(0.5).with("name", "left").with("position", {-1, 0, 0}),
                                 sphereShape(0.5).with("name", "right").with("position", {1, 0, 0})},
                                up * 7);
    const Json duct = object({{"name", "duct"}, {"min", Vec3{0.9, 6, -1}}, {"max", Vec3{2, 8, 1}}});
    const Json scene = space({parts}).with("zones", Json::list({duct}));
    const Vec3 force = airForce(pi / 4, up * 3);
    CHECK(loadIn(scene.with("wind", wind(up * 3))).force == near(force * 2, 1e-12));
    for (const Json& choosy :
         {wind(up * 3).with("shapes", Json::list({"right"})), wind(up * 3).with("zone", "duct")}) {
        const WindLoad load = loadIn(scene.with("wind", choosy));
        CHECK(load.force == near(force, 1e-12));
        CHECK(load.torque == near(cross({1, 0, 0}, force), 1e-12));
    }
}

TEST_CASE("a hull is in a wind's zone if its centre is, wherever its frame lies") {
    std::vector<Vec3> corners = cornersOfBox({1, 1, 1});
    for (Vec3& corner : corners)
        corner.x += 5;
    const auto forceWithZoneAt = [&](double x) {
        const Json zone = object({{"name", "z"}, {"min", Vec3{x - 1, -1, -1}}, {"max", Vec3{x + 1, 1, 1}}});
        return loadIn(space({body("body", hullShape(corners), zero)})
                          .with("zones", Json::list({zone}))
                          .with("wind", wind(up).with("zone", "z")))
            .force;
    };
    CHECK(forceWithZoneAt(5) == near(up * halfRho, 1e-12));
    CHECK(forceWithZoneAt(0) == zero);
}

TEST_CASE("a wind blows from its start up to its end, on the bodies that it names") {
    const Json gust =
        wind(up).with("from", 1).with("until", 2).with("wake", false).with("bodies", Json::list({"body"}));
    const Json scene = space({ball("body", 1, zero), ball("other", 1, up * 5)}).with("wind", gust);
    const Model model = modelOf(scene);
    const auto feels = [&](const char* name, double time, Winds which) {
        const bool blows = windBlowsOn(model, model.initialSettings, time, bodyNamed(model, name), which);
        CHECK(blows == (loadIn(scene, name, time, which).force.y > 0));
        return blows;
    };
    CHECK(!feels("body", 0.999, Winds::All));
    CHECK(feels("body", 1, Winds::All));
    CHECK(!feels("body", 2, Winds::All));
    CHECK(!feels("body", 1, Winds::Waking));
    CHECK(!feels("other", 1, Winds::All));
}

TEST_CASE("only a cap that the level left at its default is reported") {
    const auto caps = [](const Json& gale, double speed) {
        const Model model =
            modelOf(space({box("body", {1, 1, 1}, zero).with("velocity", up * speed)}).with("wind", gale));
        return defaultMaxSpeedCaps(model, model.initialSettings, 0, 0, model.initialBodies[0]);
    };
    CHECK(caps(wind(up * 12), 0));
    CHECK(caps(wind(zero), 11));
    CHECK(!caps(wind(up * 12), 3));
    CHECK(!caps(wind(up * 10), 0));
    CHECK(!caps(wind(up * 12).with("maxSpeed", 10), 0));
}

} // namespace
} // namespace ferretsim::testing
