#include "study/sweep/quantiles.hpp"
#include "support/catch.hpp"

#include <array>
#include <cmath>

namespace ferretsim {

TEST_CASE("quantiles of a few numbers are interpolated") {
    Quantiles quantiles;
    for (const double value : {30.0, 10.0, 20.0, 70.0, 40.0})
        quantiles.add(value);
    CHECK(quantiles.at(std::array{0.0, 0.125, 0.5, 0.9375, 1.0}) ==
          std::vector<double>{10, 15, 30, 62.5, 70});
}

TEST_CASE("quantiles of millions are within a thousandth of their rank, in rising or scattered order") {
    constexpr std::int64_t count = 2'000'003; // a prime, so that each stride gives every rank once
    const std::int64_t stride = GENERATE(1, 1'236'067);
    Quantiles quantiles;
    for (std::int64_t i = 0; i < count; ++i)
        quantiles.add(static_cast<double>(i * stride % count) / (count - 1));
    constexpr std::array shares{0.05, 0.5, 0.95};
    const std::vector<double> found = quantiles.at(shares);
    for (std::size_t i = 0; i < shares.size(); ++i)
        CHECK(std::abs(found[i] - shares[i]) < 1e-3);
}

} // namespace ferretsim
