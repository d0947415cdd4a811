#include "math/elementary.hpp"
#include "support/pick.hpp"

#include <numbers>

namespace ferretsim::testing {
namespace {

constexpr double pi = std::numbers::pi;

double ulpsFrom(long double exact, double value) {
    const double rounded = abs(static_cast<double>(exact));
    return static_cast<double>(std::abs(value - exact) / (std::nextafter(rounded, infinity) - rounded));
}

/// The most that `error` gives in many tries; NaN if it ever gives that.
template <class Error>
double worstOf(const Error& error) {
    double worst = 0;
    for (int i = 0; i < 20000 && !std::isnan(worst); ++i)
        worst = max(worst, error());
    return worst;
}

long double extended(double x) {
    return x;
}

TEST_CASE("sin and cos are within 3 ulp") {
    Pick pick(1);
    const double range = GENERATE(1e-9, 1.0, 10.0, 1e3, 1e6);
    CAPTURE(range);
    CHECK(worstOf([&] {
              const double x = pick(-range, range);
              return max(ulpsFrom(std::sin(extended(x)), portable::sin(x)),
                         ulpsFrom(std::cos(extended(x)), portable::cos(x)));
          }) <= 3);
}

TEST_CASE("sin and cos keep their precision beside their roots") {
    for (int k = 1; k < 300; ++k) {
        const double x = k * (pi / 2);
        CHECK(ulpsFrom(std::sin(extended(x)), portable::sin(x)) <= 3);
        CHECK(ulpsFrom(std::cos(extended(x)), portable::cos(x)) <= 3);
    }
}

TEST_CASE("a huge angle still gives a point on the circle") {
    for (const double x : {1.1e6, -3e9, 7e14})
        CHECK_THAT(portable::sin(x), WithinAbs(std::sin(x), 1e-15));
    CHECK_THAT(square(portable::sin(1e308)) + square(portable::cos(1e308)), WithinAbs(1, 1e-15));
}

TEST_CASE("exp is within 3 ulp, down to the subnormals") {
    Pick pick(2);
    const auto error = [](double x) { return ulpsFrom(std::exp(extended(x)), portable::exp(x)); };
    CHECK(worstOf([&] { return error(pick(-1, 1)); }) <= 3);
    CHECK(worstOf([&] { return error(pick(-746, 709.7)); }) <= 3);
}

TEST_CASE("log is within 3 ulp, beside 1 too") {
    Pick pick(3);
    const auto error = [](double x) { return ulpsFrom(std::log(extended(x)), portable::log(x)); };
    CHECK(worstOf([&] { return error(pick(0.3, 3)); }) <= 3);
    CHECK(worstOf([&] { return error(1 + pick(-1e-9, 1e-9)); }) <= 3);
    CHECK(worstOf([&] { return error(std::exp(pick(-744, 709))); }) <= 3);
}

TEST_CASE("atan2 is within 3 ulp in every quadrant") {
    Pick pick(4);
    const double height = GENERATE(1e-12, 0.5, 1.0, 1e12);
    CHECK(worstOf([&] {
              const double x = pick(-1, 1);
              const double y = pick(-height, height);
              return ulpsFrom(std::atan2(extended(y), extended(x)), portable::atan2(y, x));
          }) <= 3);
}

TEST_CASE("the obvious points are exact") {
    CHECK(portable::sin(0) == 0);
    CHECK(portable::cos(0) == 1);
    CHECK(portable::sin(pi / 2) == 1);
    CHECK(portable::cos(pi) == -1);
    CHECK(portable::exp(0) == 1);
    CHECK(portable::log(1) == 0);
    CHECK(portable::log(2) == std::numbers::ln2);
    CHECK(portable::atan2(0, 2) == 0);
    CHECK(portable::atan2(2, 2) == pi / 4);
    CHECK(portable::atan2(-2, 0) == -pi / 2);
    CHECK(portable::atan2(0, -2) == pi);
}

TEST_CASE("atan2 ignores the sign of a zero") {
    CHECK(portable::atan2(-0.0, -1) == pi);
    CHECK(portable::atan2(0, -0.0) == 0);
}

TEST_CASE("limits and NaN carry through") {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    CHECK(portable::exp(710) == infinity);
    CHECK(portable::exp(infinity) == infinity);
    CHECK(portable::exp(-infinity) == 0);
    CHECK(portable::log(0) == -infinity);
    CHECK(portable::log(infinity) == infinity);
    CHECK(portable::atan2(infinity, infinity) == pi / 4);
    for (const double value :
         {portable::sin(infinity), portable::cos(nan), portable::exp(nan), portable::log(nan),
          portable::log(-1), portable::atan2(nan, 0), portable::atan2(0, nan)})
        CHECK(std::isnan(value));
}

} // namespace
} // namespace ferretsim::testing
