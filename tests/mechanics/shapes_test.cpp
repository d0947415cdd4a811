#include "support/pick.hpp"
#include "support/run.hpp"
#include "support/shapes.hpp"

namespace ferretsim::testing {
namespace {

TEST_CASE("a cylinder and a capsule roll down a slope at the rate that their inertia sets, without bumps") {
    FOR_SEEDS(3);
    const double angle = pick(0.1, 0.3);
    const double radius = pick(0.1, 0.3);
    const double span = pick(0.3, 1);
    const double caps = 4 * radius / 3;
    const auto check = [&](const Json& shape, double inertiaShare) {
        const Json log = body("log", shape, up * radius).with("rotation", turn({1, 0, 0}, pi / 2));
        const Run run(level({ground(), log}).with("gravity", slope(angle)), 2);
        const double distance = 2 * g * std::sin(angle) / (1 + inertiaShare);
        CHECK(run.last("log").position == near({distance, radius, 0}, 1e-3 * distance));
        CHECK(run.most("log", [&](const Sample& s) { return abs(s.position.y - radius); }) < 1e-4);
    };
    check(cylinderShape(radius, span), 0.5);
    check(capsuleShape(radius, span), (span / 2 + 0.4 * caps) / (span + caps));
}

TEST_CASE("a pyramid with an inner and a repeated point has a pyramid's mass, inertia and centre") {
    FOR_SEEDS(3);
    const double half = pick(0.3, 0.6);
    const double height = pick(0.5, 1);
    const Json pyramid = body("pyramid",
                              hullShape({{-half, 0, -half},
                                         {-half, 0, half},
                                         {half, 0, -half},
                                         {half, 0, half},
                                         up * height,
                                         up * (height / 2),
                                         {half, 0, half}}),
                              zero);
    const double mass = 1000 * 4 * square(half) * height / 3;
    const Sample pushed =
        Run(space({pyramid.with("force", up * mass).with("torque", up * mass)}), 1).last("pyramid");
    CHECK(pushed.velocity == near(up, 1e-9));
    CHECK(pushed.spin == near(up / (0.4 * square(half)), 1e-6));
    const Sample spun = Run(space({pyramid.with("angularVelocity", {0, 0, pi})}), 1).last("pyramid");
    CHECK(spun.position == near(up * (height / 2), 1e-4));
}

TEST_CASE("a compound of two densities balances on a post under its centre of mass, and only there") {
    FOR_SEEDS(3);
    const double heavy = pick(2, 4);
    const auto half = [](double x, double density) {
        return boxShape({1, 0.1, 0.5})
            .with("position", {x, 0, 0})
            .with("material", object({{"density", density}}));
    };
    const Json beam = compound("beam", {half(-0.5, 1000), half(0.5, 1000 * heavy)}, up * 0.05);
    const auto tiltOver = [&](double x) {
        const Json post = box("post", {0.1, 2, 1}, {x, -1, 0}).with("type", "static");
        return apart(Run(level({post, beam}), 1.5).last("beam").rotation, Quat{});
    };
    const double centre = 0.5 * (heavy - 1) / (heavy + 1);
    CHECK(tiltOver(centre) < 1e-4);
    CHECK(tiltOver(centre - 0.08) > 0.1);
}

TEST_CASE("a ball rolls straight down a sloping heightfield") {
    FOR_SEEDS(3);
    const double fall = pick(0.1, 0.3);
    const Json hill = body("hill", heightfield(20, 0.7, [&](double x, double) { return -fall * x; }), zero);
    const Vec3 downhill = normalized(Vec3{1, -fall, 0});
    const Vec3 start = normalized(Vec3{fall, 1, 0}) * 0.2 + Vec3{0, 0, 0.2};
    CHECK(Run(level({hill, ball("ball", 0.2, start)}), 2).last("ball").position ==
          near(start + downhill * (5.0 / 7 * g * -downhill.y * 2), 1e-3));
}

TEST_CASE("every solid comes to rest on every shape") {
    FOR_SEEDS(1);
    std::vector<Json> bases{body("", flatMesh(3, 1), zero),
                            body("", heightfield(4, 0.3, [](double, double) { return 0.0; }), zero)};
    for (const char* kind : solidKinds)
        bases.push_back(solid(kind, "", 0.4, zero).with("type", "static"));
    for (std::size_t i = 0; i < bases.size(); ++i) {
        for (const char* kind : solidKinds) {
            const Json base = bases[i].with("name", "base").with("position", up * (i < 2 ? 0 : -0.2));
            INFO(kind << " on " << base.text());
            const Json top = solid(kind, "top", 0.4, up * pick(0.3, 0.6)).with("lockRotation", true);
            const Sample end = Run(level({base, top}), 1).last("top");
            CHECK(end.position == near(up * 0.2, 1e-3));
            CHECK(end.velocity == near(zero, 1e-3));
        }
    }
}

TEST_CASE("a stack of flat-ended solids stands still on a mesh") {
    std::vector<Json> bodies{body("floor", flatMesh(8, 2), zero)};
    double height = 0;
    double size = 0.6;
    for (const char* kind : {"cylinder", "cylinder", "box", "hull", "cylinder", "hull"}) {
        bodies.push_back(solid(kind, numbered("storey", static_cast<int>(bodies.size())), size,
                               {0.03, height + size / 2, 0.02}));
        height += size;
        size *= 0.8;
    }
    const Run run(level(bodies), 2);
    CHECK(run.last("storey6").position == near(run.at("storey6", 0).position, 1e-3));
}

} // namespace
} // namespace ferretsim::testing
