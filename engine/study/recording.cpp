#include "study/recording.hpp"

#include <algorithm>

namespace ferretsim {

Recording::Recording(const Level& level, const Run& run, const RecordingPlan& plan,
                     std::span<const std::filesystem::path> files, std::mutex* fileLock)
    : recorder_(level, plan.tables, plan.selection, plan.sampling), fileLock_(fileLock) {
    Hdf5Contents contents;
    if (std::ranges::count(files, FileFormat::Hdf5, formatOf) > 0)
        contents = {storedLevelJson(level), namedFiles(level), plan.sampling.sampleCount(run.model().clock)};
    const Sample& example = recorder_.sampleOf(run.model(), run.state());
    recorder_.writeTo(this);
    const auto lock = lockFiles();
    files_ = std::make_unique<OutputFiles>(files, example, contents);
}

Recording::~Recording() {
    const auto lock = lockFiles();
    files_.reset();
}

void Recording::finish(Completeness completeness) {
    const auto lock = lockFiles();
    files_->finish(completeness);
}

void Recording::write(const Sample& sample) {
    const auto lock = lockFiles();
    files_->write(sample);
}

std::unique_lock<std::mutex> Recording::lockFiles() const {
    return fileLock_ != nullptr ? std::unique_lock(*fileLock_) : std::unique_lock<std::mutex>();
}

} // namespace ferretsim
