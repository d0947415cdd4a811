// A step in which nothing changes is taken whole. These end such a stretch at any moment within a step.
#include "support/pick.hpp"
#include "support/run.hpp"

namespace ferretsim::testing {
namespace {

TEST_CASE("a puck that has slid steadily stops to within the error of a substep") {
    FOR_SEEDS(20);
    const double speed = pick(1, 3);
    const double slowing = 0.5 * g;
    const Sample end = Run(level({ground(), puck("puck", speed)}), 1).last("puck");
    CHECK(end.position.x == near(speed * speed / (2 * slowing), slowing / (240 * 240) / 4));
    CHECK(end.velocity == near(zero, 1e-7));
}

TEST_CASE("a puck that has slid steadily meets a wall at the right time") {
    FOR_SEEDS(20);
    const double distance = pick(0.5, 1.5);
    const Json wall =
        body("wall", object({{"type", "plane"}, {"normal", Vec3{-1, 0, 0}}}), {distance + 0.2, 0, 0});
    const Sample end =
        Run(level({ground().with("material", stuff(0)), wall, puck("puck", 4)}, stuff(0, 1)), 1).last("puck");
    CHECK(end.position.x == near(2 * distance - 4, 1e-4));
}

} // namespace
} // namespace ferretsim::testing
