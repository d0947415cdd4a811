#include "study/recording.hpp"

namespace ferretsim {

Recording::Recording(const Level& level, const Model& model, const State& start, const RecordingPlan& plan,
                     std::span<const std::filesystem::path> files, std::mutex& fileLock)
    : recorder_(level, plan.tables, plan.selection, plan.sampling), fileLock_(fileLock) {
    const Hdf5Contents contents{levelJson(level), namedFiles(level), plan.sampling.sampleCount(model.clock)};
    const Sample& example = recorder_.sampleOf(model, start);
    recorder_.writeTo(this);
    const std::lock_guard lock(fileLock_);
    files_ = std::make_unique<OutputFiles>(files, example, contents);
}

Recording::~Recording() {
    const std::lock_guard lock(fileLock_);
    files_.reset();
}

void Recording::finish(Completeness completeness) {
    const std::lock_guard lock(fileLock_);
    files_->finish(completeness);
}

void Recording::write(const Sample& sample) {
    const std::lock_guard lock(fileLock_);
    files_->write(sample);
}

} // namespace ferretsim
