// Random numbers that are fixed by a key, which is a Digest or as well mixed as one.
#pragma once

#include "math/elementary.hpp"
#include "support/digest.hpp"

#include <cmath>
#include <numbers>

namespace ferretsim {

/// From 0 up to, but not including, 1.
inline double fractionOf(std::uint64_t key) {
    return static_cast<double>(key >> 11) / 0x1p53;
}

inline double uniformDraw(double low, double high, std::uint64_t key) {
    return low + (high - low) * fractionOf(key);
}

/// By Box and Muller's transform.
inline double normalDraw(double mean, double deviation, std::uint64_t key) {
    const double radius = std::sqrt(-2 * portable::log(1 - fractionOf(key)));
    return mean + deviation * radius * portable::cos(2 * std::numbers::pi * fractionOf(scrambled(key)));
}

} // namespace ferretsim
