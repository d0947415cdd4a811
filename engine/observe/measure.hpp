#pragma once

#include "gauges/probe.hpp"
#include "observe/observer.hpp"
#include "observe/reducer.hpp"
#include "simulation/moment.hpp"

namespace ferretsim {

/// One number from a run. Names are looked up once; after that it serves any number of runs, one at a
/// time, of levels that list the same entities.
class Measure final : public Observer {
public:
    /// Throws InputError, whose message does not repeat the text.
    Measure(const Level& level, std::string_view text);

    /// To be called before each run. Throws InputError if the measure's time is after the end.
    void start(const Clock& clock);

    [[nodiscard]] bool needsHistory() const override { return probe_.timed(); }
    [[nodiscard]] bool needsLoads() const override { return probe_.needsLoads(); }
    [[nodiscard]] std::int64_t nextWanted(std::int64_t seen) const override;
    void observe(const Instant& instant) override;

    /// After the run. Empty if what it asks about never happened.
    [[nodiscard]] std::optional<double> value() const { return reducer_.result(); }

private:
    Measure(const Level& level, const MeasureSyntax& syntax);

    void read(const Snapshot& now);

    Probe probe_;
    std::vector<double> values_;
    Reducer reducer_;
    bool wholeRun_;
    std::optional<double> time_;    ///< s; the end if there is none
    std::optional<Moment> awaited_; ///< that time, until it has come
};

} // namespace ferretsim
