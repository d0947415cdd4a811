#include "support/model.hpp"
#include "support/near.hpp"
#include "support/pick.hpp"

#include <algorithm>

namespace ferretsim::testing {
namespace {

using Names = std::vector<std::string>;

Names namesOf(const Model& model, std::span<const Index> bodies) {
    Names names;
    for (const Index index : bodies)
        names.push_back(model.bodyNames[index]);
    return names;
}

/// Some share a position, so that only their names can order them.
std::vector<Json> scatteredBalls(Pick& pick) {
    std::vector<Json> bodies{ground()};
    for (int i = 0; i < 40; ++i) {
        const Json part = ball(numbered("ball", i), 0.1, i % 4 == 0 ? up : pick.vector(-9, 9));
        bodies.push_back(i % 5 == 0 ? part.with("type", "static") : part);
    }
    return bodies;
}

TEST_CASE("repeat makes a grid of copies, x running fastest") {
    const Json grid = ball("ball", 0.1, {1, 2, 3}).with("repeat", repeat({2, 3, 4}, {-1, 10, 100}));
    const Model model = modelOf(level({ground(), grid.with("force", up)}));
    REQUIRE(model.dynamicCount == 24);
    CHECK(model.initialBodies[bodyNamed(model, "ball_1")].position == Vec3{0, 2, 3});
    CHECK(model.initialBodies[bodyNamed(model, "ball_2")].position == Vec3{1, 12, 3});
    CHECK(model.initialBodies[bodyNamed(model, "ball_23")].position == Vec3{0, 22, 303});
    for (Index copy = 0; copy < 24; ++copy) {
        CHECK(model.bodyEntries[copy] == 1);
        CHECK(model.initialSettings.bodies[copy].force == up);
        CHECK(model.colliders[model.bodies[copy].firstCollider].body == copy);
    }
}

TEST_CASE("the plain name finds all copies in the level's order, even after one was changed") {
    const Json row =
        level({puck(), ball("ball", 0.1, up).with("repeat", repeat({3, 1, 1}, {-1, 0, 0})), ground()});
    const Assignment change = parseAssignment(GENERATE("bodies.puck.mass=3", "bodies.ball_1.mass=3"));
    Diagnostics warnings;
    const Model model = compile(parseLevel(row.text(), "level.json", {change}, warnings));
    const BodyFinder finder(model);
    CHECK(namesOf(model, model.listedBodies) == Names{"puck", "ball_0", "ball_1", "ball_2", "ground"});
    CHECK(namesOf(model, finder.find("ball")) == Names{"ball_0", "ball_1", "ball_2"});
    CHECK(namesOf(model, finder.find("ball_1")) == Names{"ball_1"});
    CHECK(finder.find("Puck").empty());
}

TEST_CASE("dynamic bodies come first, in an order that ignores the listing") {
    FOR_SEEDS(5);
    std::vector<Json> bodies = scatteredBalls(pick);
    const Model model = modelOf(level(bodies));
    REQUIRE(model.dynamicCount == 32);
    for (Index i = 0; i < countOf(model.bodies); ++i)
        CHECK((model.bodies[i].motion == Motion::Dynamic) == (i < 32));
    std::ranges::reverse(bodies);
    CHECK(modelOf(level(bodies)).bodyNames == model.bodyNames);
}

TEST_CASE("a far body leaves the order of the others alone") {
    FOR_SEEDS(5);
    std::vector<Json> bodies = scatteredBalls(pick);
    const Names wanted = modelOf(level(bodies)).bodyNames;
    bodies.push_back(ball("far", 1, pick.vector(-1, 1) * (seed == 1 ? 1e307 : 1e6)));
    Names names = modelOf(level(bodies)).bodyNames;
    std::erase(names, "far");
    CHECK(names == wanted);
}

TEST_CASE("bodies that are next in the order are close in space") {
    const Model model =
        modelOf(level({ball("ball", 0.1, {-8, -8, -8}).with("repeat", repeat({16, 16, 16}, {1, 1, 1}))}));
    for (Index i = 0; i < model.dynamicCount; i += 8)
        REQUIRE(model.initialBodies[i + 7].position - model.initialBodies[i].position == Vec3{1, 1, 1});
}

} // namespace
} // namespace ferretsim::testing
