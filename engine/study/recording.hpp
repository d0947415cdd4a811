#pragma once

#include "files/output_files.hpp"
#include "study/recorder.hpp"

#include <mutex>

namespace ferretsim {

struct RecordingPlan {
    std::vector<const Table*> tables; ///< a CSV holds the first
    Selection selection;
    Sampling sampling = Sampling::everyStep();
};

/// A recorder with its files, for runs that go on side by side. HDF5 is not thread-safe, so all that touches
/// the files holds `fileLock`.
class Recording final : private SampleWriter {
public:
    /// `start` is the run's first state. Throws InputError or WriteError.
    Recording(const Level& level, const Model& model, const State& start, const RecordingPlan& plan,
              std::span<const std::filesystem::path> files, std::mutex& fileLock);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording() override;

    [[nodiscard]] Observer* observer() { return &recorder_; }

    /// As OutputFiles::finish. Without it, no file is left.
    void finish(Completeness completeness) override;

private:
    void write(const Sample& sample) override;

    Recorder recorder_;
    std::mutex& fileLock_;
    std::unique_ptr<OutputFiles> files_;
};

} // namespace ferretsim
