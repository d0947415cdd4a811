#pragma once

#include "files/output_files.hpp"
#include "study/recorder.hpp"
#include "study/run.hpp"

#include <mutex>

namespace ferretsim {

struct RecordingPlan {
    std::vector<const Table*> tables; ///< a CSV holds the first
    Selection selection;
    Sampling sampling = Sampling::everyStep();
};

/// A recorder with its files.
class Recording final : private SampleWriter {
public:
    /// The run has not started. HDF5 is not thread-safe, so runs that go on side by side share a `fileLock`,
    /// which is held by all that touches the files. Throws InputError or WriteError.
    Recording(const Level& level, const Run& run, const RecordingPlan& plan,
              std::span<const std::filesystem::path> files, std::mutex* fileLock = nullptr);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording() override;

    [[nodiscard]] Observer* observer() { return &recorder_; }

    /// As OutputFiles::finish. Without it, no file is left.
    void finish(Completeness completeness) override;

    [[nodiscard]] const std::vector<std::filesystem::path>& partialFiles() const {
        return files_->partialFiles();
    }

private:
    void write(const Sample& sample) override;
    [[nodiscard]] std::unique_lock<std::mutex> lockFiles() const;

    Recorder recorder_;
    std::mutex* fileLock_;
    std::unique_ptr<OutputFiles> files_;
};

} // namespace ferretsim
