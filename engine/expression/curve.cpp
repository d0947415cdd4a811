#include "expression/curve.hpp"

#include <algorithm>
#include <cmath>

namespace ferretsim {
namespace {

struct Secant {
    double width;
    double slope;
};

/// Fritsch and Butland's weighted harmonic mean, which keeps both cubics monotonic.
double slopeBetween(Secant before, Secant after) {
    if (before.slope * after.slope <= 0)
        return 0;
    const double weight = (before.width + 2 * after.width) / (3 * (before.width + after.width));
    return 1 / (weight / before.slope + (1 - weight) / after.slope);
}

} // namespace

Curve::Curve(std::vector<double> x, std::vector<double> y, Interpolation interpolation, bool loops)
    : x_(std::move(x)), y_(std::move(y)), interpolation_(interpolation), loops_(loops && x_.size() > 1) {
    if (interpolation == Interpolation::Smooth)
        findSlopes();
}

// The ends are level, as what lies beyond them is, unless a loop joins them.
void Curve::findSlopes() {
    const auto secant = [&](std::size_t i) {
        return Secant{x_[i + 1] - x_[i], (y_[i + 1] - y_[i]) / (x_[i + 1] - x_[i])};
    };
    slopes_.resize(x_.size());
    for (std::size_t i = 1; i + 1 < x_.size(); ++i)
        slopes_[i] = slopeBetween(secant(i - 1), secant(i));
    if (loops_)
        slopes_.front() = slopes_.back() = slopeBetween(secant(x_.size() - 2), secant(0));
}

double Curve::operator()(double x) const {
    if (loops_ && (x < x_.front() || x >= x_.back())) {
        const double period = x_.back() - x_.front();
        const double phase = std::fmod(x - x_.front(), period);
        x = x_.front() + (phase < 0 ? phase + period : phase);
    }
    if (std::isnan(x))
        return x;
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(x_, x) - x_.begin());
    if (next == 0)
        return y_.front();
    const std::size_t i = next - 1;
    if (next == x_.size() || interpolation_ == Interpolation::Step)
        return y_[i];
    const double width = x_[next] - x_[i];
    const double rise = y_[next] - y_[i];
    const double t = (x - x_[i]) / width;
    if (interpolation_ == Interpolation::Linear)
        return y_[i] + t * rise;
    const double bulge = (1 - t) * (slopes_[i] * width - rise) - t * (slopes_[next] * width - rise);
    return std::clamp(y_[i] + t * (rise + (1 - t) * bulge), std::min(y_[i], y_[next]),
                      std::max(y_[i], y_[next]));
}

} // namespace ferretsim
