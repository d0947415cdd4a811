// Each function shrinks its argument by an exact identity and sums a Taylor series of what is left.
#include "math/elementary.hpp"

#include "math/scalar.hpp"

#include <array>
#include <cstddef>
#include <numbers>

namespace ferretsim::portable {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// A constant to more than double precision: high + low.
struct Extended {
    double high = 0;
    double low = 0;
};

constexpr Extended halfPi{std::numbers::pi / 2, 0x1.1a62633145c07p-54};
constexpr Extended atanOfHalf{0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56};
/// The high part has 32 bits, so its product with any exponent is exact.
constexpr Extended logOfTwo{0x1.62e42fee00000p-1, 0x1.a39ef35793c76p-33};
/// All but the last have 33 bits, so their products with a count under 2²⁰ are exact.
constexpr std::array halfPiPieces{0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e000000p-69,
                                  0x1.b839a252049c1p-104};

/// 1/first!, 1/(first + stride)!, … Factorials are exact as doubles up to 22!.
template <std::size_t Count>
constexpr std::array<double, Count> inverseFactorials(int first, int stride) {
    std::array<double, Count> terms{};
    double factorial = 1;
    int reached = 1;
    for (int order = first; double& term : terms) {
        while (reached < order)
            factorial *= ++reached;
        term = 1 / factorial;
        order += stride;
    }
    return terms;
}

/// 1/3, 1/5, …
template <std::size_t Count>
constexpr std::array<double, Count> inverseOdds() {
    std::array<double, Count> terms{};
    for (int odd = 3; double& term : terms) {
        term = 1.0 / odd;
        odd += 2;
    }
    return terms;
}

constexpr auto sineSeries = inverseFactorials<8>(3, 2);
constexpr auto cosineSeries = inverseFactorials<8>(2, 2);
constexpr auto expSeries = inverseFactorials<12>(2, 1);
constexpr auto logSeries = inverseOdds<10>();
constexpr auto atanSeries = inverseOdds<16>();

template <std::size_t Count>
double polynomial(const std::array<double, Count>& coefficients, double x) {
    double sum = coefficients.back();
    for (std::size_t i = Count - 1; i-- > 0;)
        sum = sum * x + coefficients[i];
    return sum;
}

/// The same as four sums in x⁴, which the processor can work on at once.
template <std::size_t Count>
double polynomialInFours(const std::array<double, Count>& coefficients, double x) {
    static_assert(Count % 4 == 0);
    const double squared = x * x;
    const double fourth = squared * squared;
    const auto sumFrom = [&](std::size_t first) {
        double sum = coefficients[Count - 4 + first];
        for (std::size_t i = Count - 4; i > 0; i -= 4)
            sum = sum * fourth + coefficients[i - 4 + first];
        return sum;
    };
    return sumFrom(0) + (sumFrom(1) * x + (sumFrom(2) + sumFrom(3) * x) * squared);
}

double nearestWhole(double x) {
    return std::floor(x + 0.5);
}

/// sin(x + quarterTurns·π/2)
double shiftedSine(double x, int quarterTurns) {
    if (!std::isfinite(x))
        return notANumber;
    while (abs(x) > 1e6) {
        const double rest = std::fmod(x, 4 * halfPi.high); // exact
        x = rest - (x - rest) * (halfPi.low / halfPi.high);
    }
    const double count = nearestWhole(x * (1 / halfPi.high));
    for (const double piece : halfPiPieces)
        x -= count * piece;
    const auto quadrant = static_cast<unsigned>(static_cast<int>(count) + quarterTurns) % 4;
    const double z = -x * x;
    const double value =
        quadrant % 2 == 0 ? x + x * z * polynomial(sineSeries, z) : 1 + z * polynomial(cosineSeries, z);
    return quadrant < 2 ? value : -value;
}

/// atan t for t in [0, 1], from atan t = atan c + atan((t − c) / (1 + c·t)) with c = 0, ½ or 1.
double atanUpToOne(double t) {
    Extended base;
    if (t > 0.75) {
        base = {halfPi.high / 2, halfPi.low / 2};
        t = (t - 1) / (1 + t);
    } else if (t > 0.34) {
        base = atanOfHalf;
        t = (2 * t - 1) / (2 + t);
    }
    const double z = -t * t;
    return base.high + (t + (t * z * polynomialInFours(atanSeries, z) + base.low));
}

} // namespace

double sin(double x) {
    return shiftedSine(x, 0);
}

double cos(double x) {
    return shiftedSine(x, 1);
}

double exp(double x) {
    if (!(abs(x) < 750))
        return x < 0 ? 0 : x * infinity;
    const double exponent = nearestWhole(x * std::numbers::log2e);
    const double r = (x - exponent * logOfTwo.high) - exponent * logOfTwo.low;
    return std::ldexp(1 + (r + r * r * polynomial(expSeries, r)), static_cast<int>(exponent));
}

double log(double x) {
    if (!(x > 0) || x == infinity)
        return x == 0 ? -infinity : x < 0 ? notANumber : x;
    int exponent = 0;
    double mantissa = std::frexp(x, &exponent);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --exponent;
    }
    // log(1 + f) = 2·atanh s with s = f / (2 + f), and 2s = f − s·f keeps the leading term exact.
    const double f = mantissa - 1;
    const double s = f / (2 + f);
    const double correction = s * (f - 2 * s * s * polynomial(logSeries, s * s));
    return exponent * logOfTwo.high + (f - (correction - exponent * logOfTwo.low));
}

double atan2(double y, double x) {
    const double rise = abs(y);
    const double run = abs(x);
    double angle = 0;
    if (rise > run) {
        const double fromVertical = atanUpToOne(run / rise);
        angle = halfPi.high + ((x < 0 ? fromVertical : -fromVertical) + halfPi.low);
    } else if (rise != 0 || run != 0) {
        const double fromLevel = atanUpToOne(rise == run ? 1 : rise / run);
        angle = x < 0 ? 2 * halfPi.high - (fromLevel - 2 * halfPi.low) : fromLevel;
    }
    return y < 0 ? -angle : angle;
}

} // namespace ferretsim::portable
