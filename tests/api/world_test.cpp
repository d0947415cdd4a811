#include "support/catch.hpp"

#include <ferretsim/world.hpp>

namespace ferretsim::testing {
namespace {

constexpr std::string_view thrownBall = R"({
  "time": {"seconds": 2, "rate": 50},
  "bodies": [
    {"name": "ball", "shape": "sphere", "radius": 0.1, "position": [1, 2, 3], "velocity": [4, 0, 0],
     "centerOfMass": [0, 0.05, 0]},
    {"name": "post", "type": "static", "shape": "box", "size": [1, 1, 1], "position": [-9, 0, 0]}
  ]
})";

template <class Error, class Action>
std::string messageOf(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing was thrown";
}

bool mentions(const std::string& message, std::string_view part) {
    UNSCOPED_INFO(message);
    return message.find(part) != std::string::npos;
}

TEST_CASE("a world steps a thrown ball along its parabola, and gives the pose of its frame") {
    World world = World::fromText(thrownBall, {.set = {"gravity=[0,-2,0]"}});
    CHECK(world.rate() == 50);
    CHECK(world.duration() == 2);
    CHECK(world.bodyNames() == std::vector<std::string>{"ball", "post"});
    while (world.steps() < 25)
        world.step();

    const World moved = std::move(world);
    CHECK(moved.time() == 0.5);
    const BodyMotion ball = moved.body("ball");
    CHECK(std::abs(ball.position[0] - 3) < 1e-12);
    CHECK(std::abs(ball.position[1] - 1.75) < 1e-12);
    CHECK(std::abs(ball.velocity[1] + 1) < 1e-12);
    CHECK(std::abs(std::abs(ball.rotation[3]) - 1) < 1e-12);
    CHECK(moved.body(1).position == std::array<double, 3>{-9, 0, 0});
}

TEST_CASE("a world's checksum follows its state, and not how the machine is used") {
    const auto checksumAfter = [](int steps, const WorldOptions& options) {
        World world =
            World::fromFile(FERRETSIM_SOURCE_DIR "/tests/determinism/levels/large-pile.json", options);
        while (world.steps() < steps)
            world.step();
        return world.checksum();
    };
    const std::string expected = checksumAfter(3, {});
    CHECK(checksumAfter(4, {}) != expected);
    for (const std::string& target : simdNames())
        CHECK(checksumAfter(3, {.threads = 2, .simd = target}) == expected);
}

TEST_CASE("a world refuses a bad level, option or name with a LevelError that says why") {
    const auto refusal = [](std::string_view level, const WorldOptions& options) {
        return messageOf<LevelError>([&] { World::fromText(level, options); });
    };
    CHECK(mentions(refusal("{\n\"gravitty\": 1}", {}), "level:2:"));
    CHECK(mentions(refusal(thrownBall, {.set = {"bodies.bal.mass=1"}}), "bal"));
    CHECK(mentions(refusal(thrownBall, {.threads = 0}), "threads"));
    CHECK(mentions(refusal(thrownBall, {.simd = "mmx"}), "scalar"));
    CHECK(mentions(messageOf<LevelError>([] { World::fromFile("absent.json"); }), "absent.json"));

    const World world = World::fromText(thrownBall);
    CHECK(mentions(messageOf<LevelError>([&] { return world.body("bal"); }), "did you mean \"ball\""));
    CHECK(mentions(messageOf<LevelError>([&] { return world.body(2); }), "no body 2"));
}

TEST_CASE("a world keeps the level's warnings") {
    const World world = World::fromText(R"({"materials": {"glue": {"friction": 5}}})");
    REQUIRE(world.warnings().size() == 1);
    CHECK(mentions(world.warnings().front(), "materials.glue.friction"));
}

TEST_CASE("a world whose state overflows throws a RunError, and goes on throwing it") {
    World world = World::fromText(R"({"time": {"rate": 0.01}, "bodies": [
        {"name": "rocket", "shape": "sphere", "radius": 1, "velocity": [1e308, 0, 0]}]})");
    for (int attempt = 0; attempt < 2; ++attempt)
        CHECK(mentions(messageOf<RunError>([&] { world.step(); }), "rocket"));
}

} // namespace
TEST_CASE("a world obeys its controls, and ends where a trigger stops it") {
    World world = World::fromText(R"({"gravity": [0, 0, 0],
        "bodies": [{"name": "ball", "shape": "sphere", "radius": 1, "mass": 1}],
        "controls": {"bodies.ball.force.x": "2 * time"},
        "timeline": [{"when": "bodies.ball.vx > 0.99", "stop": true}]})");
    while (!world.stopped() && world.time() < 2)
        world.step();
    CHECK(world.time() == 1);
    CHECK_THAT(world.body("ball").velocity[0], WithinAbs(1, 1e-12));
    CHECK(mentions(messageOf<RunError>([&] { world.step(); }), "stopped the run"));
    CHECK(mentions(messageOf<LevelError>([] { World::fromText(R"({"controls": {"gravity.x": "tiem"}})"); }),
                   "level:1:15"));
}

} // namespace ferretsim::testing
