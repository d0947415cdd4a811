#pragma once

#include "files/sample_writer.hpp"
#include "gauges/table.hpp"
#include "observe/observer.hpp"

namespace ferretsim {

/// Which instants of a run are recorded. The end always is.
class Sampling {
public:
    static Sampling everyStep() { return Sampling(1); }
    static Sampling onlyTheEnd() { return Sampling(0); }

    /// Rounded to whole steps, and at least one.
    static Sampling every(double seconds, const Clock& clock);

    [[nodiscard]] bool takes(const Instant& instant) const {
        return instant.last || (stride_ > 0 && instant.state.steps % stride_ == 0);
    }

    /// Steps from one sample to the next; 0 if only the end is sampled.
    [[nodiscard]] std::int64_t stride() const { return stride_; }

    /// In a run that reaches its end.
    [[nodiscard]] std::int64_t sampleCount(const Clock& clock) const;

private:
    explicit Sampling(std::int64_t stride) : stride_(stride) {}

    std::int64_t stride_;
};

/// Reads tables at the sampled instants and hands them to a writer. Timed rows are read at every instant.
class Recorder final : public Observer {
public:
    /// Throws InputError if the selection names something that the level does not have.
    Recorder(const Level& level, std::span<const Table* const> tables, const Selection& selection,
             Sampling sampling);

    /// Valid until the next sample.
    const Sample& sampleOf(const Model& model, const State& state);

    /// Of the first table, with its further columns.
    [[nodiscard]] const TableLayout& firstLayout() const { return sample_.tables.front().layout(); }

    /// To be called before the run.
    void writeTo(SampleWriter* writer) { writer_ = writer; }

    [[nodiscard]] bool needsHistory() const override;
    [[nodiscard]] bool needsLoads() const override;
    void observe(const Instant& instant) override;

private:
    /// Returns how many rows there are.
    std::size_t read(const Snapshot& now, bool onlyTimed);

    Sampling sampling_;
    std::vector<RowReader> readers_;
    std::vector<std::shared_ptr<const TableLayout>> longerLayouts_;
    Sample sample_;
    SampleWriter* writer_ = nullptr;
};

} // namespace ferretsim
