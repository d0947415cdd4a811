// Setting, reading, copying and batching worlds.
#include "support/catch.hpp"

#include <ferretsim/batch.hpp>

#include <cmath>

namespace ferretsim::testing {
namespace {

/// It floats, and so has no joint to the world.
constexpr std::string_view floatingArm = R"({"gravity": [0, 0, 0], "parameters": {"drive": 0, "size": 0.1},
  "bodies": [
    {"name": "base", "shape": "sphere", "radius": "size", "mass": 5, "angularVelocity": [0.1, 0.2, 0.3]},
    {"name": "upper", "shape": "sphere", "radius": 0.1, "mass": 1, "position": [1, 0, 0]},
    {"name": "hand", "shape": "sphere", "radius": 0.1, "mass": 1, "position": [2, 0, 0]}],
  "joints": [
    {"name": "shoulder", "jointType": "Hinge", "entityId": "upper", "connectedEntityId": "base",
     "anchorSelf": [-1, 0, 0], "axis": [0, 0, 1], "motorMode": "Force"},
    {"name": "wrist", "jointType": "Prismatic", "entityId": "hand", "connectedEntityId": "upper",
     "axis": [1, 0, 0], "limits": [-0.5, 0.5]}],
  "controls": {"joints.shoulder.targetForce": "3 * clamp(drive, -1, 1)"}
})";

TEST_CASE("a joint that is placed carries its subtree, whose other joints stay as they were") {
    World world = World::fromText(floatingArm);
    world.set("joints.wrist.position", 0.25);
    world.set("joints.wrist.velocity", -0.5);
    world.set("joints.shoulder.velocity", 2);
    world.set("joints.shoulder.position", 8);
    CHECK_THAT(world.get("joints.shoulder.position"), WithinAbs(8, 1e-12));
    CHECK_THAT(world.get("joints.shoulder.velocity"), WithinAbs(2, 1e-12));
    CHECK_THAT(world.get("joints.wrist.position"), WithinAbs(0.25, 1e-12));
    CHECK_THAT(world.get("joints.wrist.velocity"), WithinAbs(-0.5, 1e-12));
    CHECK_THAT(world.body("hand").position[0], WithinAbs(2.25 * std::cos(8), 1e-12));
    CHECK_THAT(world.body("hand").position[1], WithinAbs(2.25 * std::sin(8), 1e-12));
    CHECK(world.body("base").position == std::array<double, 3>{});
}

TEST_CASE("a parameter that is set gives the bits of one that was loaded so") {
    World loaded = World::fromText(floatingArm, {.set = {"parameters.drive=0.5"}});
    World set = World::fromText(floatingArm);
    set.set("drive", 0.5);
    loaded.step(20);
    set.step(20);
    CHECK(set.checksum() == loaded.checksum());
    CHECK_THAT(set.get("joints.shoulder.motor / drive"), WithinAbs(3, 1e-12));
    CHECK_THROWS_AS(set.set("size", 1), LevelError);
}

TEST_CASE("a copy and a restored world carry on to the same bits, and damaged bytes are refused") {
    World world = World::fromFile(FERRETSIM_SOURCE_DIR "/tests/determinism/levels/every-shape.json");
    world.step(20);
    World copy = world.copy();
    std::string saved = world.save();
    World restored = World::restore(saved);
    for (World* each : {&world, &copy, &restored})
        each->step(20);
    CHECK(copy.checksum() == world.checksum());
    CHECK(restored.checksum() == world.checksum());
    CHECK(restored.events().size() == world.events().size());

    saved[saved.size() / 2] ^= 1;
    CHECK_THROWS_AS(World::restore(saved), LevelError);
    CHECK_THROWS_AS(World::restore(""), LevelError);
}

TEST_CASE("each world of a batch has the bits of that world alone, on any number of threads") {
    const Variation masses{"bodies.hand.mass", {"1", "2", "1", "3", "1"}};
    const std::vector<double> drives{-1, -0.5, 0, 0.5, 1};
    for (const int threads : {1, 3}) {
        Batch batch = Batch::fromText(floatingArm, drives.size(), {.threads = threads}, {masses});
        batch.step(7);
        batch.reset();
        batch.set({"drive"}, drives);
        batch.step(30);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            World alone = World::fromText(floatingArm, {.set = {masses.path + '=' + masses.values[i]}});
            alone.set("drive", drives[i]);
            alone.step(30);
            CHECK(batch.checksums()[i] == alone.checksum());
            CHECK(batch.get({"time", "bodies.hand.ax"})[2 * i + 1] == alone.get("bodies.hand.ax"));
        }
    }
}

TEST_CASE("a batch refuses tables, masks and variations of the wrong size") {
    Batch batch = Batch::fromText(floatingArm, 2);
    CHECK_THROWS_AS(batch.set({"drive"}, {1, 2, 3}), LevelError);
    CHECK_THROWS_AS(batch.reset({true}), LevelError);
    CHECK_THROWS_AS(Batch::fromText(floatingArm, 0), LevelError);
    CHECK_THROWS_AS(Batch::fromText(floatingArm, 2, {}, {{"gravity.x", {"1"}}}), LevelError);
}

} // namespace
} // namespace ferretsim::testing
