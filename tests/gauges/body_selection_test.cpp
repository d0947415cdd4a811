#include "gauges/body_selection.hpp"
#include "level/load.hpp"
#include "support/near.hpp"

namespace ferretsim {

namespace {

using Ranks = std::vector<Index>;

Level yard() {
    Diagnostics diagnostics;
    return parseLevel(R"({"bodies": [
        {"name": "ground", "shape": "plane"},
        {"name": "crate", "shape": "sphere", "radius": 1, "repeat": {"count": [3, 1, 1], "step": [3, 0, 0]}},
        {"name": "one, two", "shape": "sphere", "radius": 1},
        {"name": "cup", "shape": "sphere", "radius": 1}]})",
                      "yard.json", {}, diagnostics);
}

Ranks listed(std::string_view list) {
    const Level level = yard();
    return bodiesNamed(level, parseBodyList(level, list));
}

} // namespace

TEST_CASE("named bodies come once each, in the level's order") {
    CHECK(listed("cup, ground,cup") == Ranks{0, 5});
    CHECK(listed("c*,crate_1") == Ranks{1, 2, 3, 5});
    CHECK(listed("crate") == Ranks{1, 2, 3});
    CHECK(listed("crate_2") == Ranks{3});
    CHECK(listed("one, two") == Ranks{4});
    CHECK(movingBodies(yard()) == Ranks{1, 2, 3, 4, 5});
}

TEST_CASE("every name must fit a body") {
    CHECK_THROWS_WITH(listed("cup,crtae"), testing::mentions("did you mean \"crate\""));
    CHECK_THROWS_AS(listed("cup,x*"), InputError);
    CHECK_THROWS_AS(listed("crate_3"), InputError);
    CHECK_THROWS_AS(listed(""), InputError);
}

} // namespace ferretsim
