#include "support/pick.hpp"
#include "support/run.hpp"

namespace ferretsim::testing {
namespace {

constexpr Vec3 cube{1, 1, 1};

TEST_CASE("a crooked tower of ten stands") {
    FOR_SEEDS(2);
    std::vector<Json> bodies{ground()};
    for (int i = 0; i < 10; ++i)
        bodies.push_back(box(numbered("box", i), cube, {pick(-0.05, 0.05), i + 0.5, pick(-0.05, 0.05)}));
    const Run run(level(bodies).with("sleep", false), 10);
    CHECK(run.last("box9").position == near(run.at("box9", 0).position, 0.01));
    CHECK(run.last("box9").velocity == near(zero, 1e-3));
}

// The drop is inelastic, so all motion should end with it. Undamped, this wall keeps 0.15 m/s.
TEST_CASE("a tall wall that is let fall stops ringing") {
    constexpr int rows = 40;
    std::vector<Json> bodies{ground()};
    for (int row = 0; row < rows; ++row)
        for (int i = 0; i < rows - row; ++i)
            bodies.push_back(box(numbered("box", row * rows + i), cube, {i + row / 2.0, row + 0.55, 0}));
    const Run run(level(bodies).with("sleep", false), 2.5);
    const auto lateSpeed = [](const Sample& s) { return s.time > 2 ? abs(s.velocity.y) : 0; };
    CHECK(run.most(numbered("box", (rows - 1) * rows), lateSpeed) < 0.02);
}

TEST_CASE("a light box carries one many hundred times heavier") {
    FOR_SEEDS(3);
    const Json heavy = box("heavy", cube, up * 1.5).with("mass", pick(500, 1000));
    const Run run(level({ground(), box("light", cube, up * 0.5).with("mass", 1), heavy}).with("sleep", false),
                  3);
    CHECK(run.most("heavy", [](const Sample& s) { return length(s.position - up * 1.5); }) <= 2e-3);
}

TEST_CASE("an overhanging box tips only if its centre is past the edge") {
    FOR_SEEDS(3);
    const double margin = pick(0.01, 0.02);
    const Json table = box("table", {2, 1, 4}, {-1, -0.5, 0}).with("type", "static");
    const Vec3 size{1, 0.2, 0.5};
    const Run run(level({table, box("in", size, {-margin, 0.1, -1}), box("out", size, {margin, 0.1, 1})}), 3);
    CHECK(run.last("in").position == near({-margin, 0.1, -1}, 1e-3));
    CHECK(run.last("out").position.y < -1);
}

TEST_CASE("a loaded ball rocks until its centre of mass is lowest") {
    FOR_SEEDS(2);
    const Vec3 axis = heading(pick(0, 6));
    const Json toy = ball("toy", 0.5, up * 0.5)
                         .with("centerOfMass", up * -0.2)
                         .with("rotation", turn(axis, pick(0.3, 1)))
                         .with("angularDamping", 8);
    const Sample end = Run(level({ground(), toy}, stuff(1)).with("sleep", false), 8).last("toy");
    CHECK(rotate(end.rotation, up) == near(up, 1e-3));
    CHECK(end.position.y == near(0.5, 1e-3));
}

TEST_CASE("thrown dice all come to rest on a face") {
    FOR_SEEDS(1);
    constexpr int count = 400;
    std::vector<Json> bodies{ground()};
    for (int i = 0; i < count; ++i) {
        bodies.push_back(box(numbered("die", i), cube * 0.1, gridPoint(i, 20, 20) * 5 + up * pick(0.2, 1))
                             .with("velocity", onGround(pick.vector(-1, 1)))
                             .with("angularVelocity", pick.vector(-20, 20)));
    }
    const Run run(level(bodies, stuff(0.5, 0.4)).with("sleep", false), 5);
    for (int i = 0; i < count; ++i) {
        CAPTURE(i);
        const Sample end = run.last(numbered("die", i));
        REQUIRE(end.position.y == near(0.05, 5e-4));
        REQUIRE(end.velocity == near(zero, 1e-3));
    }
}

TEST_CASE("an overlap is undone without a kick") {
    FOR_SEEDS(3);
    const Run run(level({ground(), box("box", cube, up * pick(0.2, 0.4))}, stuff(0.5, 0.5)), 2);
    CHECK(run.most("box", [](const Sample& s) { return s.position.y; }) == near(0.5, 2e-3));
    CHECK(run.last("box").position.y == near(0.5, 1e-3));
}

TEST_CASE("a softer material leaves an overlap more slowly, and gains no velocity either") {
    const auto sunk = [](double softness) {
        const Json material = stuff(0.5).with("softness", softness);
        return Run(space({ground(), box("box", cube, up * 0.3)}, material), 0.05).last("box");
    };
    const Sample soft = sunk(0.05);
    CHECK(soft.position.y > 0.3);
    CHECK(soft.position.y < sunk(1).position.y - 0.01);
    CHECK(soft.velocity == near(zero, 1e-9));
}

} // namespace
} // namespace ferretsim::testing
