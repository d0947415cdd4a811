#pragma once

#include "observe/measure_plan.hpp"

namespace ferretsim {

/// Some numbers from a run. Names are looked up once; after that it serves any number of runs, one at a time,
/// of levels that list the same entities.
class Measures : public Observer {
public:
    /// Throws InputError, with an error for each request that has a mistake.
    Measures(const Level& level, std::vector<MeasureRequest> requests);

    /// To be called before each run. Throws InputError if a measure's time is after the end.
    void start(const Clock& clock);

    /// The same for a level whose parameters or curves may have changed.
    void start(const Level& level, const Clock& clock);

    [[nodiscard]] bool needsHistory() const override { return traits_.needsHistory; }
    [[nodiscard]] bool needsLoads() const override { return traits_.needsLoads; }
    [[nodiscard]] std::int64_t nextWanted(std::int64_t seen) const override;
    void observe(const Instant& instant) override;

    [[nodiscard]] std::size_t size() const { return requests_.size(); }

    /// After the run. Empty if what it asks about never happened, or if it is not finite.
    [[nodiscard]] std::optional<double> value(std::size_t request = 0) const;

    /// Whether it is only the value at the end of something that has one at every moment.
    [[nodiscard]] bool isOfMoment(std::size_t request) const;

    /// For such a one, during the run. NaN if it is empty.
    double valueAt(std::size_t request, const Snapshot& now);

private:
    void plan(const Level& level);

    std::vector<MeasureRequest> requests_;
    MeasurePlan plan_;
    std::vector<Index> schedule_; ///< for the end
    GaugeTraits traits_;
};

/// Just one, whose messages say where in the text a mistake is, but not where the text is.
class Measure final : public Measures {
public:
    Measure(const Level& level, std::string_view text) : Measures(level, {{std::string(trimmed(text))}}) {}
};

/// Adds an error for each of the level's own measures that has a mistake. A time after the end is none, since
/// the measure may be meant for a longer run.
void checkMeasures(const Level& level, Diagnostics& diagnostics);

} // namespace ferretsim
