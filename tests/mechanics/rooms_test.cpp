// Random closed rooms: nothing escapes, and energy does not rise.
#include "support/pick.hpp"
#include "support/run.hpp"
#include "support/shapes.hpp"

namespace ferretsim::testing {
namespace {

/// Thin walls round the cube from −1 to 1.
std::vector<Json> roomWalls(bool ofMesh) {
    if (ofMesh)
        return {body("room", hollowBox({2, 2, 2}), zero)};
    std::vector<Json> walls;
    for (int i = 0; i < 6; ++i) {
        Vec3 size{2.04, 2.04, 2.04};
        Vec3 position;
        size[i / 2] = 0.02;
        position[i / 2] = i % 2 == 0 ? 1.01 : -1.01;
        walls.push_back(box(numbered("wall", i), size, position).with("type", "static"));
    }
    return walls;
}

void checkRoom(Pick& pick, bool ofMesh, int count, double speed, const Json& material) {
    std::vector<Json> bodies = roomWalls(ofMesh);
    for (int i = 0; i < count; ++i) {
        const char* kind = solidKinds.at(static_cast<std::size_t>(i) % solidKinds.size());
        const Vec3 spot = (gridPoint(i, 3, 3) - Vec3{1, 1, 1}) * 0.65;
        bodies.push_back(solid(kind, numbered("solid", i), pick(0.15, 0.35), spot)
                             .with("rotation", pick.rotation())
                             .with("velocity", pick.vector(-speed, speed))
                             .with("angularVelocity", pick.vector(-10, 10)));
    }
    const Json scene = level(bodies, material);
    INFO(scene.text());
    constexpr int steps = 90;
    const Run run(scene, steps / 60.0);

    double aboveFloor = run.totalsAt(0).energy;
    for (int i = 0; i < count; ++i) {
        const std::string name = numbered("solid", i);
        CAPTURE(name);
        CHECK(run.most(name, [](const Sample& s) { return largest(abs(s.position)); }) < 1);
        aboveFloor += run.model().bodies[bodyNamed(run.model(), name)].mass * g;
    }
    double lowest = infinity;
    double rise = 0;
    for (int step = 0; step <= steps; ++step) {
        const double energy = run.totalsAt(step / 60.0).energy;
        lowest = min(lowest, energy);
        rise = max(rise, energy - lowest);
    }
    CHECK(rise / aboveFloor < 1e-3);
}

TEST_CASE("solids tossed about a closed room stay in it and gain no energy") {
    FOR_SEEDS(6);
    const Json material = stuff(pick(0, 1), pick(0, 1));
    checkRoom(pick, seed % 2 == 0, seed <= 4 ? 12 : 27, 4, material);
}

TEST_CASE("perfectly elastic solids stay in a closed room and gain no energy") {
    FOR_SEEDS(4);
    checkRoom(pick, seed % 2 == 0, 6, 4, stuff(seed <= 2 ? 0 : 0.5, 1));
}

TEST_CASE("solids fired about a closed room stay in it and gain no energy") {
    FOR_SEEDS(4);
    const Json material = stuff(pick(0, 1), pick(0, 0.9));
    checkRoom(pick, seed % 2 == 0, 12, 100, material);
}

} // namespace
} // namespace ferretsim::testing
