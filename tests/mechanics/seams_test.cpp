// A flat floor feels the same whatever it is made of.
#include "support/pick.hpp"
#include "support/run.hpp"
#include "support/shapes.hpp"

namespace ferretsim::testing {
namespace {

/// A floor of 24 by 24 cells with its top at y = 0, and one body on it.
Json onSeamedFloor(const std::string& floor, double cell, const Json& mover, double friction) {
    const Json tiles = box("tile", {cell, cell, cell}, Vec3{-11.5, -0.5, -11.5} * cell)
                           .with("type", "static")
                           .with("repeat", repeat({24, 1, 24}, {cell, 0, cell}));
    return level({floor == "mesh" ? body("floor", flatMesh(24, 24 * cell), zero) : tiles, mover},
                 stuff(friction, 0.3));
}

/// Sends a body across the floor, and checks that it keeps its height and both velocities throughout.
void checkCrossing(const std::string& floor, const Json& mover, const Vec3& velocity, const Vec3& spin,
                   double friction) {
    const double speed = length(velocity);
    const double cell = max(speed / 20, 0.02);
    const Json moving = mover.with("velocity", velocity).with("angularVelocity", spin);
    const Run run(onSeamedFloor(floor, cell, moving, friction), min(8 * cell / speed, 0.75));
    const double height = run.at("mover", 0).position.y;
    CHECK(run.most("mover", [&](const Sample& s) { return apart(s.velocity, velocity); }) < 1e-3 * speed);
    CHECK(run.most("mover", [&](const Sample& s) { return apart(s.spin, spin); }) < 1e-2 * speed);
    CHECK(run.most("mover", [&](const Sample& s) { return abs(s.position.y - height); }) < 1e-4);
}

TEST_CASE("balls and cylinders roll over seams without feeling them") {
    const std::string floor = "mesh";
    const double speed = GENERATE(0.05, 2.0, 30.0);
    const double course = GENERATE(0.0, 0.37, -pi / 4); // along the seams, askew, and along the diagonals
    const Vec3 velocity = heading(course, speed);
    for (const Json& shape : {sphereShape(0.05), cylinderShape(0.05, 0.1)}) {
        CAPTURE(floor, speed, course, shape.text());
        const Json mover = body("mover", shape, up * 0.05).with("rotation", turn(velocity, pi / 2));
        checkCrossing(floor, mover, velocity, cross(up, velocity) / 0.05, 0.5);
    }
}

TEST_CASE("flat-bottomed solids slide over seams without feeling them") {
    const std::string floor = "mesh";
    const double speed = GENERATE(0.05, 2.0, 30.0);
    const double course = GENERATE(0.0, 0.37);
    for (const char* kind : {"box", "cylinder", "hull", "compound"}) {
        CAPTURE(floor, speed, course, kind);
        checkCrossing(floor, solid(kind, "mover", 0.1, up * 0.05), heading(course, speed), zero, 0);
    }
}

} // namespace
} // namespace ferretsim::testing
