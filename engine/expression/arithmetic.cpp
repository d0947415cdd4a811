#include "expression/arithmetic.hpp"

#include "math/elementary.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace ferretsim {
namespace {

using Operands = const double*;

constexpr double noValue = std::numeric_limits<double>::quiet_NaN();

double unlessEmpty(Operands x, double result) {
    return std::isnan(x[0]) || std::isnan(x[1]) ? noValue : result;
}

double truthOf(Operands x, bool holds) {
    return unlessEmpty(x, holds ? 1 : 0);
}

/// With the sign of the divisor. fmod is exact.
double flooredRemainder(Operands x) {
    const double remainder = std::fmod(x[0], x[1]);
    return remainder != 0 && (remainder < 0) != (x[1] < 0) ? remainder + x[1] : remainder;
}

/// By squaring, so that 2 ^ 9 and 10 ^ -3 are exact.
double wholePower(double base, double exponent) {
    double result = 1;
    for (auto bits = static_cast<unsigned>(std::abs(exponent)); bits > 0; bits >>= 1U, base *= base)
        result *= (bits & 1U) != 0 ? base : 1;
    return exponent < 0 ? 1 / result : result;
}

double raised(Operands x) {
    constexpr double largestSquared = 1024; // beyond it, only a base near 1 has a finite power
    const double base = x[0];
    const double exponent = x[1];
    const bool isWhole = exponent == std::floor(exponent);
    if (std::isnan(base) || (base < 0 && !isWhole))
        return noValue;
    if (isWhole && std::abs(exponent) <= largestSquared)
        return wholePower(base, exponent);
    if (exponent == 0.5)
        return std::sqrt(base);
    const double size = portable::exp(exponent * portable::log(std::abs(base)));
    return base < 0 && std::fmod(exponent, 2) != 0 ? -size : size;
}

/// Scaled by a power of two, so that the squares neither overflow nor vanish.
double hypotenuse(Operands x) {
    const double larger = unlessEmpty(x, std::max(std::abs(x[0]), std::abs(x[1])));
    if (larger > 1e-150 && larger < 1e150)
        return std::sqrt(x[0] * x[0] + x[1] * x[1]);
    if (larger == 0 || !std::isfinite(larger))
        return larger;
    const int exponent = std::ilogb(larger);
    const double a = std::ldexp(x[0], -exponent);
    const double b = std::ldexp(x[1], -exponent);
    return std::ldexp(std::sqrt(a * a + b * b), exponent);
}

double angleTo(double y, double x) {
    return std::isnan(x) || std::isnan(y) ? noValue : portable::atan2(y, x);
}

double cosineFromSine(double sine) {
    return std::sqrt((1 - sine) * (1 + sine));
}

double clampedBetween(Operands x) {
    return std::isnan(x[0]) || !(x[1] <= x[2]) ? noValue : std::clamp(x[0], x[1], x[2]);
}

double chosen(Operands x) {
    return std::isnan(x[0]) ? noValue : x[0] != 0 ? x[1] : x[2];
}

double signOfNumber(Operands x) {
    return x[0] > 0 ? 1 : x[0] < 0 ? -1 : x[0];
}

/// Adding zero turns −0 into 0, on whose sign nothing may depend.
double quotient(Operands x) {
    return x[0] / (x[1] + 0.0);
}

constexpr auto everyOperation = std::to_array<Operation>({
    {"+", 2, [](Operands x) { return x[0] + x[1]; }},
    {"-", 2, [](Operands x) { return x[0] - x[1]; }},
    {"-", 1, [](Operands x) { return 0 - x[0]; }},
    {"*", 2, [](Operands x) { return x[0] * x[1]; }},
    {"/", 2, quotient},
    {"%", 2, flooredRemainder},
    {"^", 2, raised},
    {"<", 2, [](Operands x) { return truthOf(x, x[0] < x[1]); }},
    {"<=", 2, [](Operands x) { return truthOf(x, x[0] <= x[1]); }},
    {">", 2, [](Operands x) { return truthOf(x, x[0] > x[1]); }},
    {">=", 2, [](Operands x) { return truthOf(x, x[0] >= x[1]); }},
    {"==", 2, [](Operands x) { return truthOf(x, x[0] == x[1]); }},
    {"!=", 2, [](Operands x) { return truthOf(x, x[0] != x[1]); }},
    {"and", 2, [](Operands x) { return truthOf(x, x[0] != 0 && x[1] != 0); }},
    {"or", 2, [](Operands x) { return truthOf(x, x[0] != 0 || x[1] != 0); }},
    {"not", 1, [](Operands x) { return 1 - std::abs(signOfNumber(x)); }},
    {"sin", 1, [](Operands x) { return portable::sin(x[0]); }},
    {"cos", 1, [](Operands x) { return portable::cos(x[0]); }},
    {"tan", 1, [](Operands x) { return portable::sin(x[0]) / portable::cos(x[0]); }},
    {"asin", 1, [](Operands x) { return angleTo(x[0], cosineFromSine(x[0])); }},
    {"acos", 1, [](Operands x) { return angleTo(cosineFromSine(x[0]), x[0]); }},
    {"atan", 1, [](Operands x) { return angleTo(x[0], 1); }},
    {"atan2", 2, [](Operands x) { return angleTo(x[0], x[1]); }},
    {"sqrt", 1, [](Operands x) { return std::sqrt(x[0]); }},
    {"exp", 1, [](Operands x) { return portable::exp(x[0]); }},
    {"log", 1, [](Operands x) { return portable::log(x[0]); }},
    {"abs", 1, [](Operands x) { return std::abs(x[0]); }},
    {"sign", 1, signOfNumber},
    {"floor", 1, [](Operands x) { return std::floor(x[0]); }},
    {"ceil", 1, [](Operands x) { return std::ceil(x[0]); }},
    {"round", 1, [](Operands x) { return std::round(x[0]); }},
    {"hypot", 2, hypotenuse, true},
    {"min", 2, [](Operands x) { return unlessEmpty(x, std::min(x[0], x[1])); }, true},
    {"max", 2, [](Operands x) { return unlessEmpty(x, std::max(x[0], x[1])); }, true},
    {"clamp", 3, clampedBetween},
    {"if", 3, chosen},
});

} // namespace

std::span<const Operation> operations() {
    return everyOperation;
}

} // namespace ferretsim
