#include "support/catch.hpp"
#include "support/diagnostics.hpp"
#include "tables/path.hpp"

namespace ferretsim::test {

TEST_CASE("A path ends where a measure or a value goes on") {
    std::string_view text = R"(bodies["a.b=\"c"].velocity[2] > 1.5)";
    const Path path = takePath(text);
    CHECK(text == "> 1.5");
    REQUIRE(path.size() == 4);
    CHECK((path[1].kind == PathStep::Kind::Quoted && path[1].text == "a.b=\"c"));
    CHECK((path[3].kind == PathStep::Kind::Number && path[3].number == 2));
}

TEST_CASE("A broken path is refused") {
    for (const char* text : {"", "a.", "a..b", "a[", "a[-1]", "a[b]", "a[\"b", "a[1]b", "a=1"})
        CHECK_THROWS_AS(parsePath(text), InputError);
}

TEST_CASE("Any name can be put in a path") {
    for (const char* name : {"puck", "left leg", "a.b", "a*", "\"", "a\\", "[0]", " a", "é"}) {
        const Path path = parsePath(pathTo("bodies", name));
        CHECK((path.size() == 2 && path[1].matches(name) && !path[1].isPattern()));
    }
}

TEST_CASE("A star stands for any text") {
    for (const char* pattern : {"*", "crate_12", "crate*", "*12", "c*_*2", "crate_12**"})
        CHECK(matchesWildcard(pattern, "crate_12"));
    for (const char* pattern : {"", "crate", "Crate*", "*1", "crate_1*12", "*2*1*"})
        CHECK_FALSE(matchesWildcard(pattern, "crate_12"));
}

} // namespace ferretsim::test
