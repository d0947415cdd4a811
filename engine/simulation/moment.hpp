#pragma once

#include <cmath>
#include <cstdint>

namespace ferretsim {

/// Times no more than this share of a step apart count as one.
inline constexpr double sameMoment = 1e-6;

/// A time, placed among the steps. Step k ends at k / rate.
struct Moment {
    std::int64_t steps = 0;    ///< the whole steps that end by then
    double time = 0;           ///< s
    bool betweenSteps = false; ///< so it takes a short step more

    [[nodiscard]] std::int64_t allSteps() const { return steps + (betweenSteps ? 1 : 0); }
};

/// A time within a millionth of a step of a step's end is that end. time·rate must fit in 63 bits.
inline Moment momentAt(double time, double rate) {
    const double steps = time * rate;
    const double nearest = std::round(steps);
    if (std::abs(steps - nearest) <= sameMoment)
        return {static_cast<std::int64_t>(nearest), nearest / rate, false};
    return {static_cast<std::int64_t>(steps), time, true};
}

} // namespace ferretsim
