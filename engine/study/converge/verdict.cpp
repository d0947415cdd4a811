#include "study/converge/verdict.hpp"

#include "math/elementary.hpp"

#include <cmath>
#include <numbers>

namespace ferretsim {
namespace {

/// By how much the change shrinks from one halving of the step to the next. A method of order p gives 2^p.
double shrinkage(const RefinedValues& values, std::size_t first) {
    return (values[first + 1] - values[first]) / (values[first + 2] - values[first + 1]);
}

/// Whether they close in on a limit from one side at a steady pace, as chaos seldom does by chance.
bool closeIn(const RefinedValues& values) {
    constexpr double slowest = 1.4;   // order ½
    constexpr double unsteadiest = 2; // one order
    const double early = shrinkage(values, 0);
    const double late = shrinkage(values, 1);
    return early > slowest && late > slowest && early < unsteadiest * late && late < unsteadiest * early;
}

/// By Richardson's estimate of the error that is left in the finest.
std::optional<double> extrapolatedFactor(const RefinedValues& values, double allowed) {
    constexpr int mostDoublings = 20;
    const double pace = shrinkage(values, 1);
    double error = std::abs(values[3] - values[2]) / (pace - 1);
    for (int doublings = 3; doublings <= mostDoublings; ++doublings, error /= pace)
        if (error <= allowed)
            return std::ldexp(1.0, doublings);
    return std::nullopt;
}

} // namespace

RateFinding convergenceOf(const RefinedValues& values, const ConvergenceTolerance& tolerance) {
    const double finest = values.back();
    const double allowed = tolerance.absolute + tolerance.relative * std::abs(finest);
    const auto agrees = [&](double value) {
        return std::isnan(finest) ? std::isnan(value) : std::abs(value - finest) <= allowed;
    };
    RateFinding result;
    if (const double pace = std::abs(shrinkage(values, 1)); pace > 0 && std::isfinite(pace))
        result.order = portable::log(pace) / std::numbers::ln2;
    if (agrees(values[0]))
        return result;
    result.verdict = RateFinding::Verdict::Refine;
    if (agrees(values[2]))
        result.enough = agrees(values[1]) ? 2 : 4;
    else if (closeIn(values))
        result.enough = extrapolatedFactor(values, allowed);
    else
        result.verdict = RateFinding::Verdict::Sensitive;
    return result;
}

} // namespace ferretsim
