#include "support/fluids.hpp"
#include "support/pick.hpp"
#include "support/soft_parts.hpp"

namespace ferretsim::testing {
namespace {

/// Just after a blast of 10 N·s/m² at the origin.
Run blasted(const Json& scene, double radius = 100, double falloff = 0) {
    const Json blast = object({{"radius", radius}, {"falloff", falloff}, {"impulsePerArea", 10}});
    return {withTimeline(scene, {object({{"time", 1.0 / 60}, {"explosion", blast}})}), 1.0 / 60};
}

TEST_CASE("an explosion strikes a box at its nearest point, by the area that it shows") {
    FOR_SEEDS(4);
    const Vec3 corner = pick.vector(0.5, 2);
    const Vec3 size{1, 2, 3};
    const Vec3 way = normalized(corner);
    const Vec3 impulse = way * (10 * dot(way, Vec3{6, 3, 2}));
    const Vec3 inertia = boxInertia(5, size);
    for (const Json& shape : {boxShape(size), hullShape(cornersOfBox(size))}) {
        const Sample end =
            blasted(space({body("crate", shape, corner + size * 0.5).with("mass", 5)})).last("crate");
        CHECK(end.velocity == near(impulse / 5.0, 1e-9));
        CHECK(scaled(end.spin, inertia) == near(cross(size * -0.5, impulse), 1e-9));
    }
}

TEST_CASE("an explosion fades, knows no shelter, and wakes only what it reaches") {
    const auto ballAt = [](const char* name, double x) {
        return ball(name, 0.5, {x, 0, 0}).with("mass", pi / 4).with("asleep", true);
    };
    const Json wall = box("wall", {0.1, 9, 9}, {0.2, 0, 0}).with("type", "static");
    const Run run = blasted(level({wall, ballAt("near", 1), ballAt("fading", 3.5), ballAt("far", 7),
                                   ballAt("off", -2).with("enabled", false)}),
                            2, 4);
    CHECK(run.last("near").velocity == near(Vec3{10, 0, 0}, 1e-12));
    CHECK(run.last("fading").velocity == near(Vec3{7.5, 0, 0}, 1e-12));
    CHECK(run.last("far").velocity == zero);
    CHECK(run.last("off").velocity == zero);
}

TEST_CASE("each part of a compound is struck by itself, and locks hold") {
    const Json pair = compound("pair",
                               {sphereShape(0.5).with("position", {0, 3, 0}),
                                sphereShape(0.5).with("position", {0, -3, 0})},
                               {4, 0, 0})
                          .with("mass", pi / 4);
    CHECK(blasted(space({pair})).last("pair").velocity == near(Vec3{16, 0, 0}, 1e-12));
    CHECK(blasted(space({pair.with("lockTranslation", true)})).last("pair").velocity == zero);
}

TEST_CASE("an explosion inside a shape pushes it towards its centroid") {
    CHECK(blasted(space({ball("shell", 1, {0, 0.5, 0}).with("mass", pi)})).last("shell").velocity ==
          near(up * 10.0, 1e-12));
    CHECK(blasted(space({ball("shell", 1, zero)})).last("shell").velocity == zero);
}

TEST_CASE("a blow under water moves the added mass too") {
    const Json scene = space({ball("ball", 0.1, up).with("mass", 1)}).with("fluids", "water");
    const double mass = 1 + waterDensity * ballVolume(0.1) / 2;
    CHECK(blasted(scene).last("ball").velocity == near(up * (0.1 * pi / mass), 1e-12));
    const Json blow = object({{"time", 0}, {"impulse", object({{"body", "ball"}, {"impulse", up}})}});
    CHECK(Run(withTimeline(scene, {blow}), 0).last("ball").velocity == near(up / mass, 1e-12));
}

TEST_CASE("soft bodies get the impulse of the area that they show") {
    for (const auto& [soft, area] : {std::pair{softCloth("soft", 1, 5), 1.0},
                                     {softRope("soft", 1, 5), 0.01},
                                     {softCube("soft", 1, 3), 1.0}}) {
        const Run run = blasted(withSoft(space({}), {soft.with("mass", 2).with("position", up * 50.0)}));
        CHECK(run.last("soft").velocity == near(up * (5 * area), 1e-3 * area));
    }
}

} // namespace
} // namespace ferretsim::testing
