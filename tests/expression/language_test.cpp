#include "expression/formula.hpp"
#include "expression/parser.hpp"
#include "support/draws.hpp"
#include "support/near.hpp"

#include <cmath>
#include <numbers>

namespace ferretsim::testing {
namespace {

constexpr double nothing = std::numeric_limits<double>::quiet_NaN();

/// Knows x and y.
class TwoInputs final : public Binder {
public:
    std::optional<Meaning> bind(const Term& term) override {
        if (term.is(Term::Kind::Name) && (term.name == "x" || term.name == "y"))
            return Input{term.name == "x" ? 0U : 1U};
        return std::nullopt;
    }
    void offerNames(const Term& /*unknown*/, NearMiss& /*nearMiss*/) const override {}
    [[nodiscard]] bool allowsDraws() const override { return true; }
};

Formula formulaOf(const std::string& text) {
    TwoInputs binder;
    return explaining(text, [&] { return Formula(parseExpression(text), binder); });
}

double valueOf(const std::string& text, double x = 0, double y = 0) {
    return formulaOf(text)(std::array{x, y});
}

std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    for (std::size_t i = 0; i < times; ++i)
        all += text;
    return all;
}

TEST_CASE("Operators bind as they do on paper") {
    const auto [text, wanted] = GENERATE(table<std::string, double>({{"1 + 2 * 3", 7},
                                                                     {"8 / 4 / 2", 1},
                                                                     {"8 - 4 - 2", 2},
                                                                     {"2 ^ 3 ^ 2", 512},
                                                                     {"-2 ^ 2", -4},
                                                                     {"2 ^ -2", 0.25},
                                                                     {"10 ^ -3", 0.001},
                                                                     {"(-2) ^ 3", -8},
                                                                     {"2 * -3", -6},
                                                                     {"-7 % 3", 2},
                                                                     {"7 % -3", -2},
                                                                     {"-6 % 3", 0},
                                                                     {"1 + 1 == 2", 1},
                                                                     {"not 1 > 2", 1},
                                                                     {"1 or 0 and 0", 1},
                                                                     {"not 0 and 0", 0},
                                                                     {"3 and 4", 1},
                                                                     {"1 != 1", 0},
                                                                     {"1e-3+.5", 0.501},
                                                                     {"+ 2", 2},
                                                                     {"round(2.5) + round(-2.5)", 0},
                                                                     {"MAX(1, 5, 3)", 5},
                                                                     {"hypot(2, 3, 6)", 7},
                                                                     {"if(0, 1 / 0, 4)", 4},
                                                                     {"clamp(-1, 2, 3)", 2},
                                                                     {"sign(-3) + sign(0)", -1},
                                                                     {"180 * deg", std::numbers::pi}}));
    CAPTURE(text);
    CHECK(valueOf(text) == wanted);
}

TEST_CASE("The functions agree with the C library's") {
    Draws draws(1);
    for (int i = 0; i < 500; ++i) {
        const double x = draws.between(-1, 1);
        const double y = draws.between(0.01, 20);
        const std::array<std::pair<const char*, double>, 11> answers{
            {{"sin(y)", std::sin(y)},
             {"cos(y)", std::cos(y)},
             {"tan(x)", std::tan(x)},
             {"asin(x)", std::asin(x)},
             {"acos(x)", std::acos(x)},
             {"atan(y)", std::atan(y)},
             {"atan2(y, x)", std::atan2(y, x)},
             {"exp(y)", std::exp(y)},
             {"log(y)", std::log(y)},
             {"y ^ (3 * x)", std::pow(y, 3 * x)},
             {"hypot(1e200 * x, 1e200 * y)", 1e200 * std::hypot(x, y)}}};
        for (const auto& [text, wanted] : answers) {
            CAPTURE(text, x, y);
            CHECK(valueOf(text, x, y) == near(wanted, 1e-14 * abs(wanted) + 1e-15));
        }
    }
}

/// Written with the fewest brackets that keep its shape.
struct Worked {
    std::string text;
    double value = 0;
    int binding = 9;
};

Worked randomTree(Draws& draws, int depth, double x) { // NOLINT(misc-no-recursion)
    const auto pick = [&](double count) { return static_cast<std::size_t>(draws.between(0, count)); };
    if (depth == 0 || pick(6) == 0) {
        const auto number = static_cast<double>(1 + pick(9));
        return pick(2) == 0 ? Worked{"x", x} : Worked{numberText(number), number};
    }
    const Worked a = randomTree(draws, depth - 1, x);
    const Worked b = randomTree(draws, depth - 1, x);
    const auto within = [](const Worked& part, int binding) {
        return part.binding < binding ? '(' + part.text + ')' : part.text;
    };
    const auto infix = [&](const char* sign, int binding, double value) {
        return Worked{within(a, binding + (binding == 4 ? 1 : 0)) + sign + within(b, binding + 1), value,
                      binding};
    };
    const auto truth = [](bool holds) { return holds ? 1.0 : 0.0; };
    return std::array{infix("+", 5, a.value + b.value),
                      infix(" - ", 5, a.value - b.value),
                      infix("*", 6, a.value * b.value),
                      infix("<=", 4, truth(a.value <= b.value)),
                      infix(" and ", 2, truth(a.value != 0 && b.value != 0)),
                      infix(" or ", 1, truth(a.value != 0 || b.value != 0)),
                      Worked{'-' + within(a, 7), -a.value, 7},
                      Worked{within(a, 9) + "^2", a.value * a.value, 8},
                      Worked{"not " + within(a, 4), truth(a.value == 0), 3},
                      Worked{"min(" + a.text + ", " + b.text + ')', std::min(a.value, b.value)}}
        .at(pick(10));
}

TEST_CASE("A random tree is read back from its text") {
    Draws draws(2);
    for (int i = 0; i < 2000; ++i) {
        const double x = draws.between(-2, 2);
        const Worked tree = randomTree(draws, 5, x);
        CAPTURE(tree.text, x);
        CHECK(valueOf(tree.text, x) == tree.value);
    }
}

TEST_CASE("An empty operand makes the result empty, unless it is in the branch that is not taken") {
    for (const char* text : {"x + 1", "0 * x", "x < 1", "x == x", "x != 1", "not x", "1 or x", "0 and x",
                             "min(1, x)", "max(x, 1)", "x ^ 0", "1 ^ x", "sign(x)", "atan(x)", "sin(x)",
                             "exp(x)", "hypot(x, 1)", "clamp(1, x, 2)", "if(x, 1, 1)"}) {
        CAPTURE(text);
        CHECK(std::isnan(valueOf(text, nothing)));
    }
    CHECK(valueOf("if(y, x, 3)", nothing, 0) == 3);
}

TEST_CASE("Draws have their distributions, and two in one expression are independent") {
    const std::array formulas{formulaOf("random(2, 4)"), formulaOf("gauss(1, 3)"),
                              formulaOf("random(0, 1) - random(0, 1)")};
    const std::array<std::array<double, 2>, 3> moments{{{3, 1.0 / 3}, {1, 9}, {0, 1.0 / 6}}};
    constexpr int count = 20'000;
    for (std::size_t which = 0; which < formulas.size(); ++which) {
        const auto [mean, variance] = moments.at(which);
        double sum = 0;
        double squares = 0;
        for (std::uint64_t key = 0; key < count; ++key) {
            const double value = formulas.at(which)({}, key);
            sum += value;
            squares += square(value - mean);
        }
        CHECK(sum / count == near(mean, 4 * std::sqrt(variance / count)));
        CHECK(squares / count == near(variance, 0.04 * variance));
    }
}

TEST_CASE("A mistake in an expression has a place and a cause") {
    const auto [text, words] = GENERATE(table<std::string, std::string>({{"1 +", "at the end"},
                                                                         {"(1", "expected )"},
                                                                         {"2 x", "character 3"},
                                                                         {"é + é $", "character 7"},
                                                                         {"x = 1", "=="},
                                                                         {"x && y", "the word and"},
                                                                         {"x ** 2", "for a power"},
                                                                         {"1 < x < 2", "chained"},
                                                                         {"sine(1)", "did you mean \"sin\""},
                                                                         {"atan2(1)", "takes 2 values"},
                                                                         {"1e999", "a number between"},
                                                                         {"bodys.a.x", "no table"},
                                                                         {"bodies.a.x", "only a measure"},
                                                                         {"time", "only a measure"},
                                                                         {"x@1", "only a measure"},
                                                                         {"'x", "not closed"}}));
    CAPTURE(text);
    CHECK_THROWS_WITH(valueOf(text), mentions(words));
}

TEST_CASE("Expressions are read up to their limits, and refused past them") {
    CHECK(valueOf("0" + repeated("+x", longestExpression / 2 - 1), 1) == longestExpression / 2.0 - 1);
    CHECK_THROWS_WITH(valueOf(repeated("1+", longestExpression / 2) + '1'), mentions("limit of 10000 bytes"));
    const std::string fullest = "if(x, x, x or x and x < x + x * ";
    CHECK(valueOf(repeated(fullest, deepestExpression) + 'x' + repeated(")", deepestExpression), 2) == 2);
    for (const char* opening : {"(", "-", "not ", "2 ^ ", "abs("})
        CHECK_THROWS_WITH(valueOf(repeated(opening, deepestExpression + 1) + '1'), mentions("limit of 64"));
}

TEST_CASE("A path's names may hold signs, and its column ends at one") {
    const auto pathsIn = [](const std::string& text) {
        std::string paths;
        forEachTerm(parseExpression(text), [&](const Term& term) {
            paths += term.is(Term::Kind::Column) ? pathText(term.path) + ';' : "";
            return true;
        });
        return paths;
    };
    CHECK(pathsIn("2*bodies.left-leg*.x*bodies['a.b'].velocity[0]-1") ==
          "bodies.left-leg*.x;bodies[\"a.b\"].velocity[0];");
    CHECK(pathsIn("events.touch.a-1.b* - events.sleep.my box") == "events.touch.a-1.b*;events.sleep.my box;");
    CHECK(pathsIn("max(events.break.a, events.break.* and energy.total/2)") ==
          "events.break.a;events.break.*;energy.total;");
}

} // namespace
} // namespace ferretsim::testing
