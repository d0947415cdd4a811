#include "observe/reducer.hpp"
#include "simulation/moment.hpp"
#include "support/catch.hpp"

namespace ferretsim {

namespace {

using Timed = std::vector<std::pair<double, std::vector<double>>>;

double reduced(Reduction reduction, const Timed& values, Series series = Series::Points) {
    Reducer reducer(reduction, series);
    reducer.add(-1, std::vector{1e9, -1e9});
    reducer.reset();
    for (const auto& [time, rows] : values)
        reducer.add(time, rows);
    return reducer.result();
}

} // namespace

TEST_CASE("max and min range over times and rows") {
    const Timed series{{0, {-3, -2}}, {1, {-7, -4}}, {2, {-5, -6}}};
    CHECK(reduced(Reduction::Max, series) == -2);
    CHECK(reduced(Reduction::Min, series) == -7);
    CHECK(reduced(Reduction::ArgMin, series) == 1);
    CHECK(std::isnan(reduced(Reduction::Max, {{0, {}}, {1, {NAN}}})));
}

TEST_CASE("the mean of a ramp does not depend on where it is sampled") {
    CHECK(reduced(Reduction::Mean, {{0, {0}}, {3, {3}}, {3.5, {3.5}}, {4, {4}}}) == 2);
    CHECK(reduced(Reduction::Mean, {{0, {1, 2}}}) == 1.5);
}

TEST_CASE("the mean counts a row only while it is there") {
    CHECK(reduced(Reduction::Mean, {{0, {}}, {1, {5}}, {2, {5}}, {3, {}}}) == 5);
}

TEST_CASE("a mean over a step counts for the whole of that step") {
    const Timed series{{0, {}}, {1, {4}}, {3, {1}}};
    CHECK(reduced(Reduction::Integral, series, Series::StepMeans) == 6);
    CHECK(reduced(Reduction::Rms, series, Series::StepMeans) == std::sqrt(6));
}

TEST_CASE("a total of no rows is 0, and one of empty rows is empty") {
    CHECK(reduced(Reduction::Integral, {{0, {}}, {1, {}}}) == 0);
    CHECK(reduced(Reduction::Count, {}, Series::Events) == 0);
    CHECK(std::isnan(reduced(Reduction::Integral, {{0, {NAN}}, {1, {NAN}}})));
}

TEST_CASE("a time within a millionth of a step is that step") {
    const Moment snapped = momentAt(4.15, 60); // the product is 249.00000000000003
    CHECK((snapped.steps == 249 && !snapped.betweenSteps));
    CHECK(momentAt(0.5 - 1e-9, 60).time == 0.5);
    const Moment between = momentAt(0.5 - 1e-7, 60);
    CHECK((between.steps == 29 && between.betweenSteps));
}

} // namespace ferretsim
