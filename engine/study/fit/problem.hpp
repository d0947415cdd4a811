// What is to be fitted, and to what, checked against the level.
#pragma once

#include "gauges/table.hpp"
#include "level/tuner.hpp"
#include "study/fit/measured.hpp"

namespace ferretsim {

/// A number in the level that the fit may change. The search sees it as a share of its range, from 0 to 1.
struct FreeValue {
    std::string path;
    std::string flag;
    double low = 0;
    double high = 0;
    std::optional<double> guess; ///< what the level gives, if that is in the range

    bool isParameter = false;

    /// Whether equal shares are equal ratios, as they are in a range of two decades or more.
    [[nodiscard]] bool logarithmic() const { return low > 0 && high >= 100 * low; }
    [[nodiscard]] double valueAt(double share) const;
    [[nodiscard]] double shareOf(double value) const;
};

/// A measured file, with its names looked up.
struct Trial {
    struct Subject {
        std::size_t row = 0;   ///< among those that `reader` gives
        Index entry = noIndex; ///< in Level::bodies, counting on into softBodies; none for a marker
        double reach = 0;      ///< m: turns an angle into a distance
    };

    Measured measured;
    RowReader reader;
    std::vector<Subject> subjects; ///< for each of the measured bodies

    /// Puts the bodies as they were first seen, and ends the run when they were last seen.
    void stage(Level& level) const;
};

struct FitProblem {
    /// `ranges` are each PATH=LOW:HIGH. Warnings are added to `diagnostics`. Throws InputError.
    FitProblem(const Level& original, std::span<const std::string> ranges,
               std::span<const std::string> measuredFiles, Diagnostics& diagnostics);

    Level given;
    std::vector<NamedFile> files;
    Level level; ///< `given`, with its repeats split wherever a path or a trial needs one copy
    std::vector<FreeValue> free;
    std::vector<Slot> slots;    ///< into `level`, for each free value that is not a parameter
    std::optional<Tuner> tuner; ///< for the others
    std::vector<Trial> trials;  ///< none if the fit is to the level's expectations

    /// The checked level for one run: of a trial, if there is one. Without shares the free values stay as
    /// they are. Throws InputError, or adds errors.
    [[nodiscard]] Level staged(std::span<const double> shares, const Trial* trial,
                               Diagnostics& diagnostics) const;

    /// `given` with only the free values changed. Throws InputError.
    [[nodiscard]] Level fitted(std::span<const double> shares) const;
};

} // namespace ferretsim
