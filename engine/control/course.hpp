// How a controlled position goes through a part of a step.
#pragma once

#include "math/scalar.hpp"

#include <array>

namespace ferretsim {

/// A parabola, over times from 0 to `seconds`.
struct Course {
    double seconds = 1;
    double start = 0;
    double end = 0;
    double acceleration = 0;

    [[nodiscard]] bool moves() const { return start != end || acceleration != 0; }
    [[nodiscard]] double middle() const { return (start + end) / 2 - acceleration * square(seconds) / 8; }
    [[nodiscard]] double startRate() const { return (end - start) / seconds - acceleration * seconds / 2; }
    [[nodiscard]] double endRate() const { return (end - start) / seconds + acceleration * seconds / 2; }
};

/// The one nearer to zero, or zero if their signs differ.
constexpr double minmod(double a, double b) {
    return a > 0 ? max(min(a, b), 0) : min(max(a, b), 0);
}

/// From five evenly spaced values. A parabola through a corner would overshoot, and throw what it carries. So
/// the acceleration is at most twice that of either half, which leaves a smooth motion's as it is.
inline Course courseThrough(const std::array<double, 5>& x, double seconds) {
    const auto bend = [&](int first, int stride) {
        return (x[first + 2 * stride] - x[first + stride]) - (x[first + stride] - x[first]);
    };
    return {seconds, x[0], x[4],
            4 * minmod(bend(0, 2), 8 * minmod(bend(0, 1), bend(2, 1))) / square(seconds)};
}

} // namespace ferretsim
