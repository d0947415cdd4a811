#include "study/recorder.hpp"

#include "level/level.hpp"
#include "observe/moment.hpp"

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
        sample_.tables.emplace_back(table->layout);
    }
}

const Sample& Recorder::sampleOf(const Model& model, const State& state) {
    sample_.time = withoutSignedZero(state.time);
    for (std::size_t i = 0; i < readers_.size(); ++i) {
        sample_.tables[i].clear();
        readers_[i].addRows(model, state, sample_.tables[i]);
    }
    return sample_;
}

void Recorder::observe(const Instant& instant) {
    if (writer_ != nullptr && sampling_.takes(instant))
        writer_->write(sampleOf(instant.model, instant.state));
}

} // namespace ferretsim
