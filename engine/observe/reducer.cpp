#include "observe/reducer.hpp"

#include "math/scalar.hpp"

#include <numeric>

namespace ferretsim {

void Reducer::reset() {
    result_.reset();
    lastTime_.reset();
    integral_ = {};
}

void Reducer::add(double time, std::span<const double> values) {
    switch (reduction_) {
    case Reduction::None:
        result_ = values.empty() ? std::nullopt : std::optional(values.front());
        break;
    case Reduction::First:
        if (!result_ && !values.empty())
            result_ = values.front();
        break;
    case Reduction::Max:
        for (const double value : values)
            result_ = max(result_.value_or(value), value);
        break;
    case Reduction::Min:
        for (const double value : values)
            result_ = min(result_.value_or(value), value);
        break;
    case Reduction::Mean:
        addToMean(time, values);
        break;
    case Reduction::When:
        findCrossing(time, values);
        break;
    }
    lastTime_ = time;
}

/// By the trapezoid rule, so that neither the rate nor a short last step tilts it.
void Reducer::addToMean(double time, std::span<const double> values) {
    const Tally now{std::accumulate(values.begin(), values.end(), 0.0), static_cast<double>(values.size())};
    if (lastTime_) {
        const double span = time - *lastTime_;
        lastTally_ = overStep_ ? now : lastTally_;
        integral_.sum += (lastTally_.sum + now.sum) * span;
        integral_.count += (lastTally_.count + now.count) * span;
    }
    lastTally_ = now;
    if (const Tally& tally = lastTime_ ? integral_ : now; tally.count > 0)
        result_ = tally.sum / tally.count;
}

void Reducer::findCrossing(double time, std::span<const double> values) {
    if (settled())
        return;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!condition_.holds(values[i]))
            continue;
        double crossing = time;
        // The condition failed for the last value, so the two differ.
        if (steady_ && lastTime_ && i < lastValues_.size())
            crossing -=
                (time - *lastTime_) * ((values[i] - condition_.threshold) / (values[i] - lastValues_[i]));
        result_ = min(result_.value_or(crossing), crossing);
    }
    lastValues_.assign(values.begin(), values.end());
}

} // namespace ferretsim
