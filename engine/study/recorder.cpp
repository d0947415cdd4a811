#include "study/recorder.hpp"

#include "level/spec/level.hpp"
#include "simulation/moment.hpp"

#include <algorithm>

namespace ferretsim {

Sampling Sampling::every(double seconds, const Clock& clock) {
    return Sampling(static_cast<std::int64_t>(std::clamp(std::round(seconds * clock.rate), 1.0, mostSteps)));
}

std::int64_t Sampling::sampleCount(const Clock& clock) const {
    if (stride_ == 0)
        return 1;
    const Moment end = momentAt(clock.seconds, clock.rate);
    const bool endIsExtra = end.betweenSteps || end.steps % stride_ != 0;
    return 1 + end.steps / stride_ + (endIsExtra ? 1 : 0);
}

Recorder::Recorder(const Level& level, std::span<const Table* const> tables, const Selection& selection,
                   Sampling sampling)
    : sampling_(sampling) {
    for (const Table* table : tables) {
        readers_.push_back(table->select(level, selection));
        const std::vector<std::size_t> further = furtherColumns(table->layout, selection);
        if (!further.empty())
            longerLayouts_.push_back(std::make_shared<const TableLayout>(table->layout.with(further)));
        sample_.tables.emplace_back(further.empty() ? table->layout : *longerLayouts_.back());
    }
}

const Sample& Recorder::sampleOf(const Model& model, const State& state) {
    read({model, state}, false);
    return sample_;
}

bool Recorder::needsHistory() const {
    return std::ranges::any_of(sample_.tables, &Rows::timed);
}

bool Recorder::needsLoads() const {
    return std::ranges::any_of(readers_, &RowReader::needsLoads);
}

void Recorder::observe(const Instant& instant) {
    const bool sampled = sampling_.takes(instant);
    if (read(instant, !sampled) > 0 || sampled)
        writer_->write(sample_);
}

std::size_t Recorder::read(const Snapshot& now, bool onlyTimed) {
    sample_.time = withoutSignedZero(now.state.time);
    sample_.onlyTimed = onlyTimed;
    std::size_t count = 0;
    for (std::size_t i = 0; i < readers_.size(); ++i) {
        Rows& rows = sample_.tables[i];
        rows.clear();
        if (!onlyTimed || rows.timed())
            readers_[i].addRows(now, rows);
        count += rows.size();
    }
    return count;
}

} // namespace ferretsim
