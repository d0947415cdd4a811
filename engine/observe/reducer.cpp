#include "observe/reducer.hpp"

#include "gauges/probe.hpp"

#include <cmath>

namespace ferretsim {

void Reducer::add(double time, std::span<const double> values) {
    if (reduction_ == Reduction::Sum || reduction_ == Reduction::Count || reduction_ >= Reduction::Mean)
        addToTotal(time, values);
    else
        addToExtreme(time, values);
}

void Reducer::addToExtreme(double time, std::span<const double> values) {
    const bool rises = reduction_ == Reduction::Max || reduction_ == Reduction::ArgMax;
    for (const double value : values) {
        if (std::isnan(value) || settled())
            continue;
        if (!sawNumber_ || (rises ? value > best_ : value < best_)) {
            best_ = value;
            bestTime_ = time;
        }
        sawNumber_ = true;
    }
}

/// By the trapezoid rule, so that neither the rate nor a short last step tilts it.
void Reducer::addToTotal(double time, std::span<const double> values) {
    Tally now;
    for (const double value : values) {
        if (std::isnan(value)) {
            sawEmpty_ = true;
            continue;
        }
        now.sum += reduction_ == Reduction::Rms     ? value * value
                   : reduction_ == Reduction::Count ? static_cast<double>(value != 0)
                                                    : value;
        ++now.count;
    }
    sawNumber_ = sawNumber_ || now.count > 0;
    if (series_ == Series::Events) {
        total_ = {total_.sum + now.sum, total_.count + now.count};
    } else if (lastTime_) {
        const Tally& before = series_ == Series::StepMeans ? now : last_;
        total_.sum += (before.sum + now.sum) * (time - *lastTime_);
        total_.count += (before.count + now.count) * (time - *lastTime_);
    }
    last_ = now;
    lastTime_ = time;
}

double Reducer::result() const {
    const bool adds =
        reduction_ == Reduction::Sum || reduction_ == Reduction::Count || reduction_ == Reduction::Integral;
    if (!sawNumber_)
        return adds && !sawEmpty_ ? 0 : emptyValue;
    if (adds)
        return reduction_ == Reduction::Integral ? total_.sum / 2 : total_.sum;
    if (reduction_ == Reduction::Mean || reduction_ == Reduction::Rms) {
        const Tally& tally = total_.count > 0 ? total_ : last_; // over no time at all
        return reduction_ == Reduction::Rms ? std::sqrt(tally.sum / tally.count) : tally.sum / tally.count;
    }
    return reduction_ == Reduction::ArgMax || reduction_ == Reduction::ArgMin ? bestTime_ : best_;
}

} // namespace ferretsim
