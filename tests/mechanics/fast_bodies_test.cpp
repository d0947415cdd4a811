#include "support/pick.hpp"
#include "support/run.hpp"
#include "support/shapes.hpp"

namespace ferretsim::testing {
namespace {

/// Static sheets at least 16 m wide, whose top is at y = 0.
std::map<std::string, Json> thinSheets() {
    const auto slab = [](const Json& shape) {
        return body("sheet", shape, up * -0.001).with("type", "static");
    };
    return {{"box", slab(boxShape({16, 0.002, 16}))},
            {"hull", slab(hullShape(cornersOfBox({16, 0.002, 16})))},
            {"cylinder", slab(cylinderShape(8, 0.002))},
            {"mesh", body("sheet", flatMesh(7, 16), zero)},
            {"mesh from behind", body("sheet", flatMesh(7, 16), zero).with("rotation", turn({1, 0, 0}, pi))},
            {"heightfield", body("sheet", heightfield(8, 2, [](double, double) { return 0.0; }), zero)}};
}

TEST_CASE("a fast solid bounces off a thin sheet at the right time") {
    FOR_SEEDS(2);
    for (const auto& [sheetKind, sheet] : thinSheets()) {
        for (const char* kind : solidKinds) {
            const double speed = pick(150, 300);
            const Vec3 start = onGround(pick.vector(-1, 1)) + up * 5;
            CAPTURE(sheetKind, kind, speed, start);
            const Json shot = solid(kind, "shot", 0.1, start).with("velocity", up * -speed);
            const Sample end = Run(space({sheet, shot}, stuff(0.5, 0.5)), 0.05).last("shot");
            CHECK(end.position.y == near(0.05 + 0.5 * (speed * 0.05 - 4.95), 0.01));
        }
    }
}

TEST_CASE("a fast, tumbling solid never passes through a thin sheet, nor gains energy from it") {
    FOR_SEEDS(4);
    for (const auto& [sheetKind, sheet] : thinSheets()) {
        for (const char* kind : solidKinds) {
            const Vec3 velocity = (onGround(pick.vector(-0.1, 0.1)) - up) * pick(30, 1000);
            const Json shot = solid(kind, "shot", pick(0.02, 0.3), up * pick(0.3, 1))
                                  .with("rotation", pick.rotation())
                                  .with("velocity", velocity)
                                  .with("angularVelocity", pick.vector(-50, 50));
            const Json scene = space({sheet, shot}, stuff(pick(0, 1), seed % 2 * pick(0, 1)));
            CAPTURE(sheetKind, scene.text());
            const Run run(scene, 0.05);
            CHECK(run.most("shot", [](const Sample& s) {
                return length(onGround(s.position)) < 8 ? -s.position.y : -1; // it may skid off the edge
            }) < 0);
            CHECK(run.totalsAt(0.05).energy <= run.totalsAt(0).energy * (1 + 1e-6));
        }
    }
}

TEST_CASE("a fast solid is not deflected by what it narrowly misses") {
    FOR_SEEDS(2);
    std::vector<Json> posts{body("post", hollowBox({0.2, 0.2, 0.2}), zero)};
    for (const char* kind : solidKinds)
        posts.push_back(solid(kind, "post", 0.2, zero).with("type", "static"));
    for (const Json& post : posts) {
        for (const char* kind : solidKinds) {
            const Vec3 velocity{pick(80, 120), 0, 0};
            const Vec3 start{-pick(2, 4), 0.2 + pick(0.002, 0.02), 0};
            const Json scene = space({post, solid(kind, "shot", 0.2, start).with("velocity", velocity)});
            INFO(scene.text());
            CHECK(Run(scene, 0.1).last("shot").velocity == near(velocity, 1e-3));
        }
    }
}

} // namespace
} // namespace ferretsim::testing
