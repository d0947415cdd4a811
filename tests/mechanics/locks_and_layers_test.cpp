#include "support/pick.hpp"
#include "support/run.hpp"

namespace ferretsim::testing {
namespace {

TEST_CASE("a locked axis takes neither starting velocity, load nor gravity") {
    FOR_SEEDS(3);
    const Vec3 velocity = pick.vector(1, 3);
    const Vec3 force = pick.vector(1, 3);
    const Json bead = ball("bead", 0.1, {1, 2, 3})
                          .with("mass", 1)
                          .with("velocity", velocity)
                          .with("force", force)
                          .with("lockTranslation", Json::list({"y", "z"}));
    const Sample end = Run(level({bead}), 1).last("bead");
    CHECK(end.position == near({1 + velocity.x + force.x / 2, 2, 3}, 1e-12));
    CHECK(end.velocity == near({velocity.x + force.x, 0, 0}, 1e-12));
}

TEST_CASE("a tilted box locked to one world axis turns about it with its moment about that axis") {
    FOR_SEEDS(3);
    const Vec3 size{0.2, 0.5, 0.9};
    const Quat tilt = pick.rotation();
    const Vec3 torque = pick.vector(0.2, 1);
    const Json rotor = box("rotor", size, zero)
                           .with("mass", 10)
                           .with("rotation", tilt)
                           .with("torque", torque)
                           .with("angularVelocity", {3, 2, 1})
                           .with("lockRotation", Json::list({"x", "z"}));
    const Sample end = Run(space({rotor}), 1).last("rotor");
    const double acceleration = torque.y / fromPrincipal(axesOf(tilt), boxInertia(10, size)).yy;
    CHECK(end.spin == near(up * (2 + acceleration), 1e-4));
    CHECK(end.rotation == nearTurn(turn(up, 2 + acceleration / 2) * tilt, 1e-3));
}

TEST_CASE("a box that cannot turn lands on its corner and stays there") {
    FOR_SEEDS(3);
    const Quat tilt = pick.rotation();
    const Json crate = box("box", {1, 1, 1}, up).with("rotation", tilt).with("lockRotation", true);
    const Sample end = Run(level({ground(), crate}), 1.5).last("box");
    CHECK(end.rotation == nearTurn(tilt, 1e-12));
    CHECK(end.position == near(up * dot(abs(unrotate(tilt, up)), {0.5, 0.5, 0.5}), 1e-3));
}

TEST_CASE("a body with every axis locked is as good as a wall") {
    FOR_SEEDS(3);
    const double restitution = pick(0.3, 1);
    const Json wall = box("wall", {1, 1, 1}, {1, 0.2, 0.1})
                          .with("mass", 0.01)
                          .with("lockTranslation", true)
                          .with("lockRotation", true);
    const Run run(space({wall, ball("ball", 0.1, zero).with("velocity", {2, 0, 0})}, stuff(0.5, restitution)),
                  0.5);
    CHECK(run.last("ball").velocity == near({-2 * restitution, 0, 0}, 2e-3));
    CHECK(run.last("wall").position == Vec3{1, 0.2, 0.1});
}

TEST_CASE("a ball on a rail takes only the part of a blow that is along it") {
    FOR_SEEDS(3);
    const double offset = pick(0.05, 0.15);
    const Json striker = ball("striker", 0.1, {-0.5, 0, 0}).with("mass", 1).with("velocity", {2, 0, 0});
    const Json railed =
        ball("railed", 0.1, {0, 0, offset}).with("mass", 1).with("lockTranslation", Json::list({"z"}));
    const Run run(space({striker, railed}, stuff(0, 1)), 0.5);
    const Vec3 normal = heading(std::asin(offset / 0.2));
    const Vec3 impulse = normal * (2 * 2 * normal.x / (1 + square(normal.x)));
    CHECK(run.last("striker").velocity == near(Vec3{2, 0, 0} - impulse, 1e-2));
    CHECK(run.last("railed").velocity == near({impulse.x, 0, 0}, 1e-2));
}

TEST_CASE("bodies pass through each other if either ignores the other's layer") {
    const Json shelf = box("shelf", {10, 0.2, 1}, {0, 0.9, 0})
                           .with("type", "static")
                           .with("layer", "shelves")
                           .with("ignoreLayers", Json::list({"dust"}));
    const Run run(
        level({ground(), shelf, ball("plain", 0.1, {-2, 1.3, 0}),
               ball("ignored", 0.1, {-1, 1.3, 0}).with("layer", "dust"),
               ball("ignoring", 0.1, {1, 1.3, 0}).with("ignoreLayers", Json::list({"shelves"})),
               ball("ghost", 0.1, {2, 1.3, 0}).with("ignoreLayers", Json::list({"shelves", "default"}))}),
        1);
    CHECK(run.last("plain").position.y == near(1.1, 1e-3));
    CHECK(run.last("ignored").position.y == near(0.1, 1e-3));
    CHECK(run.last("ignoring").position.y == near(0.1, 1e-3));
    CHECK(run.last("ghost").position.y == near(1.3 - g / 2, 1e-9));
}

TEST_CASE("a body that ignores all layers but one still lands on that one") {
    const Json ghost = ball("ghost", 0.1, {0, 1.3, 0}).with("ignoreLayers", Json::list({"default", "floor"}));
    const Json shy = ball("shy", 0.1, {0, 1.3, 0}).with("ignoreLayers", Json::list({"default"}));
    const Run run(level({ground().with("layer", "floor"), ghost, shy}), 1);
    CHECK(run.last("shy").position.y == near(0.1, 1e-3));
    CHECK(run.last("ghost").position.y == near(1.3 - g / 2, 1e-9));
}

} // namespace
} // namespace ferretsim::testing
