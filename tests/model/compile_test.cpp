#include "support/model.hpp"
#include "support/near.hpp"
#include "support/pick.hpp"

#include <numbers>

namespace ferretsim::testing {
namespace {

const Body& bodyOf(const Model& model, const std::string& name) {
    return model.bodies[bodyNamed(model, name)];
}

TEST_CASE("mass comes from density, or is given and scales the inertia") {
    const Json brick = box("brick", {1, 2, 3}, zero).with("material", object({{"density", 20}}));
    const Model model =
        modelOf(level({brick, brick.with("name", "light").with("mass", 12), ball("ball", 0.5, zero)}));
    CHECK(bodyOf(model, "brick").mass == 120);
    CHECK(bodyOf(model, "brick").inertia == near({130, 100, 50}, 1e-12));
    CHECK(bodyOf(model, "light").inertia == near({13, 10, 5}, 1e-12));
    CHECK(bodyOf(model, "light").response.inverseInertia == near({1 / 13.0, 0.1, 0.2}, 1e-15));
    CHECK(bodyOf(model, "ball").mass == near(1000 * std::numbers::pi / 6, 1e-12));
}

TEST_CASE("density does not even round a given mass") {
    FOR_SEEDS(10);
    const Json brick = box("a", pick.vector(0.1, 2), zero).with("mass", pick(1, 9));
    const Model model = modelOf(
        level({brick, brick.with("name", "b").with("material", object({{"density", pick(10, 9000)}}))}));
    CHECK(bodyOf(model, "a").inertia == bodyOf(model, "b").inertia);
}

TEST_CASE("a plain body's inertial frame is exactly the level's frame") {
    const Model model =
        modelOf(level({box("box", {3, 1, 2}, {0.1, 0.2, 0.3}).with("rotation", Quat{0.5, 0.5, 0.5, 0.5})}));
    CHECK(model.bodies[0].frame.position == zero);
    CHECK(model.bodies[0].frame.rotation.vector() == zero);
    CHECK(model.initialBodies[0].position == Vec3{0.1, 0.2, 0.3});
    CHECK(model.initialBodies[0].rotation.vector() == Vec3{0.5, 0.5, 0.5});
}

TEST_CASE("a given centre and tensor set the inertial frame and leave the shape where it was") {
    FOR_SEEDS(10);
    const Pose pose{pick.vector(-5, 5), pick.rotation()};
    const Vec3 centre = pick.vector(-0.3, 0.3);
    const Vec3 moments = pick.vector(2, 3);
    const Sym3 tensor = fromPrincipal(axesOf(pick.rotation()), moments);
    const Json loaded =
        ball("ball", 1, pose.position)
            .with("rotation", pose.rotation)
            .with("mass", 7)
            .with("centerOfMass", centre)
            .with("inertia", Json::list({tensor.xx, tensor.yy, tensor.zz, tensor.xy, tensor.xz, tensor.yz}));
    const Model model = modelOf(level({loaded}));
    const Pose inertial = poseOf(model.initialBodies[0]);
    CHECK(inertial.position == near(pose * centre, 1e-13));
    for (const Pose& child : {model.bodies[0].frame, model.colliders[0].pose}) {
        CHECK((inertial * child).position == near(pose.position, 1e-13));
        CHECK((inertial * child).rotation == nearTurn(pose.rotation, 1e-13));
    }
    const Vec3 spin = pick.vector(-1, 1);
    CHECK(fromPrincipal(axesOf(inertial.rotation), model.bodies[0].inertia) * spin ==
          near(rotate(pose.rotation, tensor * unrotate(pose.rotation, spin)), 1e-13));
    CHECK(model.bodies[0].turningRadius == near(length(centre), 1e-13));
}

TEST_CASE("locked axes have no inverse mass and start at rest") {
    const Json locked = ball("ball", 1, zero)
                            .with("mass", 2)
                            .with("velocity", {1, 2, 3})
                            .with("angularVelocity", {4, 5, 6})
                            .with("lockTranslation", Json::list({"y"}))
                            .with("lockRotation", Json::list({"x", "z"}));
    const Model model = modelOf(level({locked}));
    CHECK(model.bodies[0].response.inverseMass == Vec3{0.5, 0, 0.5});
    CHECK(model.bodies[0].response.freeRotation == up);
    CHECK(model.initialBodies[0].velocity == Vec3{1, 0, 3});
    CHECK(model.initialBodies[0].angularVelocity == Vec3{0, 5, 0});
}

TEST_CASE("a static body has no mass, however large it is") {
    const Model model =
        modelOf(level({ground(), box("land", {1e200, 1e200, 1e200}, zero).with("type", "static")}));
    CHECK(model.dynamicCount == 0);
    for (const Body& fixed : model.bodies) {
        CHECK(fixed.mass == 0);
        CHECK(fixed.response.inverseMass == zero);
        CHECK(fixed.response.inverseInertia == zero);
        CHECK(fixed.turningRadius == 0);
    }
}

TEST_CASE("a mass or inertia that cannot be computed with is an error that names the body") {
    const auto refused = [](const Json& odd, const std::string& cause) {
        CHECK_THROWS_AS(modelOf(level({odd})), InputError);
        CHECK_THROWS_WITH(modelOf(level({odd})),
                          mentions("level.json:1:") && mentions("bodies.odd") && mentions(cause));
    };
    refused(ball("odd", 1e110, zero), R"(mass of "odd" is too large)");
    refused(ball("odd", 1e-110, zero), R"(mass of "odd" is too small)");
    refused(ball("odd", 1e70, zero), R"(inertia of "odd" is too large)");
    refused(ball("odd", 1e-70, zero), R"(inertia of "odd" is too small)");
    refused(ball("odd", 1e-200, zero).with("mass", 1), R"(inertia of "odd")");
    refused(ball("odd", 1, zero).with("mass", 1e-310), R"(mass of "odd" is too small)");
}

TEST_CASE("a reused model keeps nothing of the level before") {
    const Json row = ball("ball", 1, zero)
                         .with("repeat", repeat({3, 1, 1}, {2, 0, 0}))
                         .with("friction", scale(2))
                         .with("ignoreLayers", Json::list({"default"}));
    Model model = modelOf(
        level({ground(), row}).with("zones", Json::list({boxZone("zone", zero, {1, 1, 1}, scale(3))})));
    Diagnostics warnings;
    compile(parseLevel(level({ground(), puck()}, stuff(0.25)).text(), "next.json", {}, warnings), model);
    CHECK(model.bodyNames == std::vector<std::string>{"puck", "ground"});
    CHECK(model.colliders.size() == 2);
    CHECK(model.groups.empty());
    CHECK(model.zones.empty());
    CHECK(model.initialSettings.zoneFriction.empty());
    CHECK(!model.initialSettings.bodies[0].friction.scale);
    CHECK(model.bodies[1].mass == 0);
    CHECK(model.layersCollide(model.bodies[0].layer, model.bodies[1].layer));
    CHECK(model.pairs.between(0, 0, false).kineticFriction == 0.25);
}

TEST_CASE("two bodies collide unless either ignores the other's layer") {
    FOR_SEEDS(5);
    constexpr int count = 12;
    constexpr int layers = 5;
    std::array<std::array<bool, layers>, count> ignores{};
    std::vector<Json> bodies;
    for (int i = 0; i < count; ++i) {
        std::vector<Json> ignored;
        for (int layer = layers - 1; layer > 0; --layer) {
            ignores[i][layer] = pick(0, 1) < 0.25;
            if (ignores[i][layer])
                ignored.emplace_back(numbered("layer", layer));
        }
        bodies.push_back(ball(numbered("ball", i), 1, pick.vector(-9, 9))
                             .with("layer", numbered("layer", i % layers))
                             .with("ignoreLayers", Json::list(ignored)));
    }
    const Model model = modelOf(level(bodies));
    const auto layerOf = [&](int listed) { return model.bodies[model.listedBodies[listed]].layer; };
    for (int a = 0; a < count; ++a) {
        for (int b = 0; b < count; ++b) {
            CHECK(model.layersCollide(layerOf(a), layerOf(b)) ==
                  !(ignores[a][b % layers] || ignores[b][a % layers]));
        }
    }
}

} // namespace
} // namespace ferretsim::testing
