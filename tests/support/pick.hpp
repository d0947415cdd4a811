#pragma once

#include "math/rotation.hpp"
#include "support/catch.hpp"

#include <cstdint>
#include <random>

namespace ferretsim::testing {

/// Seeded random values that are the same with every standard library, as its distributions are not.
class Pick {
public:
    explicit Pick(int seed) : engine_(static_cast<std::uint64_t>(seed)) {}

    double operator()(double low, double high) {
        return low + (high - low) * std::ldexp(static_cast<double>(engine_() >> 11U), -53);
    }

    Vec3 vector(double low, double high) {
        return {(*this)(low, high), (*this)(low, high), (*this)(low, high)};
    }

    Quat rotation() {
        const Vec3 v = vector(-1, 1);
        return normalized(Quat{v.x, v.y, v.z, (*this)(-1, 1)});
    }

private:
    std::mt19937_64 engine_;
};

} // namespace ferretsim::testing

/// Runs the rest of a test once for each seed from 1 to `count`, with a Pick called `pick`.
#define FOR_SEEDS(count)                                                                                     \
    const int seed = GENERATE(range(1, (count) + 1));                                                        \
    CAPTURE(seed);                                                                                           \
    ::ferretsim::testing::Pick pick(seed)
