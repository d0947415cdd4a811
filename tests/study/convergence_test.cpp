#include "study/converge/verdict.hpp"
#include "support/catch.hpp"

#include <cmath>

namespace ferretsim {

TEST_CASE(
    "an error that goes with the square of the step is told by its order, and by the rate that is enough") {
    const RefinedValues values{1 + 64.0, 1 + 16.0, 1 + 4.0, 1 + 1.0};
    CHECK(convergenceOf(values, {0, 63}).verdict == RateFinding::Verdict::Ok);
    CHECK(convergenceOf(values, {0, 20}).enough == 2);
    CHECK(convergenceOf(values, {0, 3}).enough == 4);
    const RateFinding strict = convergenceOf(values, {0, 0.1});
    CHECK(strict.verdict == RateFinding::Verdict::Refine);
    CHECK(std::abs(strict.order.value_or(0) - 2) < 1e-12);
    CHECK(strict.enough == 32); // where the error is 1/16
    CHECK_FALSE(convergenceOf(values, {0, 0}).enough);
}

TEST_CASE("values that wander, or come and go, are sensitive") {
    for (const RefinedValues& values :
         {RefinedValues{1, 5, 3, 4}, {1, 2, 3, 4}, {1, 1, 1, NAN}, {NAN, NAN, NAN, 1}})
        CHECK(convergenceOf(values, {0.01, 0}).verdict == RateFinding::Verdict::Sensitive);
    CHECK(convergenceOf({NAN, NAN, NAN, NAN}, {}).verdict == RateFinding::Verdict::Ok);
}

} // namespace ferretsim
