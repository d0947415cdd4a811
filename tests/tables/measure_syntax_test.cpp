#include "support/catch.hpp"
#include "support/diagnostics.hpp"
#include "tables/measure_syntax.hpp"

namespace ferretsim {

TEST_CASE("a measure is a path, perhaps with a time") {
    const MeasureSyntax plain = parseMeasure("bodies.puck.x");
    CHECK(plain.reduction == Reduction::None);
    CHECK(plain.path.size() == 3);
    CHECK_FALSE(plain.time);
    CHECK(parseMeasure(" bodies.puck.vx @ .25 ").time == 0.25);
}

TEST_CASE("a measure's function may be in any letter case") {
    CHECK(parseMeasure("max(bodies.b*.y)").reduction == Reduction::Max);
    CHECK(parseMeasure("MIN ( bodies.b*.y@1 )").reduction == Reduction::Min);
    CHECK(parseMeasure("Mean(energy.total)").reduction == Reduction::Mean);
}

TEST_CASE("signs inside a quoted name belong to the name") {
    const MeasureSyntax measure = parseMeasure(R"m(when(bodies["a (1) > b@2"].x<=-1e-3))m");
    CHECK(measure.path.at(1).text == "a (1) > b@2");
    CHECK(measure.condition.threshold == -1e-3);
    CHECK(parseMeasure(R"m(bodies["f(x)"].x)m").reduction == Reduction::None);
}

TEST_CASE("a condition holds at its threshold only with an equals sign") {
    const auto holds = [](const std::string& comparison, double value) {
        return parseMeasure("when(energy.total " + comparison + " 2)").condition.holds(value);
    };
    CHECK((holds(">", 3) && !holds(">", 2) && !holds(">", 1)));
    CHECK((holds(">=", 3) && holds(">=", 2) && !holds(">=", 1)));
    CHECK((!holds("<", 3) && !holds("<", 2) && holds("<", 1)));
    CHECK((!holds("<=", 3) && holds("<=", 2) && holds("<=", 1)));
}

TEST_CASE("malformed measures are refused") {
    const std::string text = GENERATE("", "max()", "sum(a.b)", "max(a.b", "a.b)", "max(max(a.b))",
                                      "max(a.b)@1", "a.b@", "a.b@-1", "a.b@nan", "a.b@1s", "a.b > 1",
                                      "when(a.b)", "when(a.b == 1)", "when(a.b > c.d)", "when(a.b@1 > 1)");
    CAPTURE(text);
    CHECK_THROWS_AS(parseMeasure(text), InputError);
}

} // namespace ferretsim
