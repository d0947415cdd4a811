#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace ferretsim {

enum class Reduction : std::uint8_t { First, Sum, Count, Max, Min, ArgMax, ArgMin, Mean, Rms, Integral };

/// What a value says about the time since the one before.
enum class Series : std::uint8_t {
    Points,    ///< it is the end of a straight line
    StepMeans, ///< it held all through
    Events     ///< nothing
};

/// Boils the values seen at a series of times down to one number. Empty values, which are NaN, are left out.
class Reducer {
public:
    Reducer(Reduction reduction, Series series) : reduction_(reduction), series_(series) {}

    void reset() { *this = Reducer(reduction_, series_); }

    /// One value for each row. Times do not fall from call to call.
    void add(double time, std::span<const double> values);

    /// Whether later values can no longer change the result.
    [[nodiscard]] bool settled() const { return reduction_ == Reduction::First && sawNumber_; }

    /// NaN if it has seen no number. But a sum, a count or an integral of no rows at all is 0.
    [[nodiscard]] double result() const;

private:
    struct Tally {
        double sum = 0;
        double count = 0;
    };

    void addToExtreme(double time, std::span<const double> values);
    void addToTotal(double time, std::span<const double> values);

    Reduction reduction_;
    Series series_;

    bool sawNumber_ = false;
    bool sawEmpty_ = false;
    double best_ = 0; ///< the extreme, or the first
    double bestTime_ = 0;
    std::optional<double> lastTime_;
    Tally last_;
    Tally total_; ///< of the tallies; unless they are of events, their integral over time, doubled
};

} // namespace ferretsim
