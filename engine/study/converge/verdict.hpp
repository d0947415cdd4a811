// What the values of one measure at finer and finer steps say about it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace ferretsim {

/// At 1, 2, 4 and 8 times the level's rate. NaN is empty.
using RefinedValues = std::array<double, 4>;

struct ConvergenceTolerance {
    double relative = 0;
    double absolute = 0;
};

struct RateFinding {
    enum class Verdict : std::uint8_t {
        Ok,       ///< the level's own rate is within tolerance of the finest
        Refine,   ///< it is not, but the values settle
        Sensitive ///< they do not
    };

    Verdict verdict = Verdict::Ok;
    std::optional<double> order{};  ///< the power of the step that the error goes with, from the three finest
    std::optional<double> enough{}; ///< for Refine, how many times the rate; none if a million is too few
};

RateFinding convergenceOf(const RefinedValues& values, const ConvergenceTolerance& tolerance);

} // namespace ferretsim
