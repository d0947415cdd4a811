#include "observe/reducer.hpp"
#include "simulation/moment.hpp"
#include "support/catch.hpp"

namespace ferretsim {

namespace {

using Timed = std::vector<std::pair<double, std::vector<double>>>;

std::optional<double> reduced(Reduction reduction, const Timed& series, const Condition& condition = {},
                              bool steady = true) {
    Reducer reducer(reduction, condition, steady);
    reducer.add(-1, std::vector{1e9, -1e9});
    reducer.reset();
    for (const auto& [time, values] : series)
        reducer.add(time, values);
    return reducer.result();
}

} // namespace

TEST_CASE("max and min range over times and rows") {
    const Timed series{{0, {-3, -2}}, {1, {-7, -4}}, {2, {-5, -6}}};
    CHECK(reduced(Reduction::Max, series) == -2);
    CHECK(reduced(Reduction::Min, series) == -7);
    CHECK_FALSE(reduced(Reduction::Max, {{0, {}}, {1, {}}}));
}

TEST_CASE("the mean of a ramp does not depend on where it is sampled") {
    CHECK(reduced(Reduction::Mean, {{0, {0}}, {3, {3}}, {3.5, {3.5}}, {4, {4}}}) == 2);
    CHECK(reduced(Reduction::Mean, {{0, {1, 2}}}) == 1.5);
}

TEST_CASE("the mean counts a row only while it is there") {
    CHECK(reduced(Reduction::Mean, {{0, {}}, {1, {5}}, {2, {5}}, {3, {}}}) == 5);
}

TEST_CASE("when follows each row on its own, and takes the first to cross") {
    const Condition aboveOne{true, false, 1};
    CHECK(reduced(Reduction::When, {{0, {0.5, -1}}, {1, {0, 7}}, {2, {9, 9}}}, aboveOne) == 0.25);
    CHECK(reduced(Reduction::When, {{0, {2}}, {1, {3}}}, aboveOne) == 0);
    CHECK_FALSE(reduced(Reduction::When, {{0, {0}}, {1, {1}}}, aboveOne));
    CHECK(reduced(Reduction::When, {{0, {}}, {1, {0, 7}}}, aboveOne, false) == 1);
}

TEST_CASE("a time within a millionth of a step is that step") {
    const Moment snapped = momentAt(4.15, 60); // the product is 249.00000000000003
    CHECK((snapped.steps == 249 && !snapped.betweenSteps));
    CHECK(momentAt(0.5 - 1e-9, 60).time == 0.5);
    const Moment between = momentAt(0.5 - 1e-7, 60);
    CHECK((between.steps == 29 && between.betweenSteps));
}

} // namespace ferretsim
