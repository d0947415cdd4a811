#pragma once

#include "tables/measure_syntax.hpp"

#include <span>

namespace ferretsim {

/// Boils the values seen at a series of times down to one number.
class Reducer {
public:
    /// `steady` says that the nth value is about the same thing at every time, so that it can be
    /// interpolated. `overStep` says that each value is a mean since the time before.
    Reducer(Reduction reduction, const Condition& condition, bool steady, bool overStep = false)
        : reduction_(reduction), condition_(condition), steady_(steady), overStep_(overStep) {}

    void reset();

    /// Times rise from call to call.
    void add(double time, std::span<const double> values);

    /// Whether later values can no longer change the result.
    [[nodiscard]] bool settled() const {
        return (reduction_ == Reduction::When || reduction_ == Reduction::First) && result_.has_value();
    }

    /// Empty if there has been no value, or the condition has never held.
    [[nodiscard]] std::optional<double> result() const { return result_; }

private:
    struct Tally {
        double sum = 0;
        double count = 0;
    };

    void addToMean(double time, std::span<const double> values);
    void findCrossing(double time, std::span<const double> values);

    Reduction reduction_;
    Condition condition_;
    bool steady_;
    bool overStep_;

    std::optional<double> result_;
    std::optional<double> lastTime_;
    std::vector<double> lastValues_; ///< for When
    Tally lastTally_;                ///< for Mean
    Tally integral_;                 ///< of the tallies over time, doubled
};

} // namespace ferretsim
