#pragma once

#include "cli/output/pages.hpp"
#include "study/animation.hpp"

#include <list>
#include <optional>

namespace ferretsim::cli {

/// What is to be written of a run.
struct OutputRequest {
    RecordingPlan plan; ///< for the files, or for standard output
    std::vector<std::filesystem::path> files;
    bool prints = false; ///< the plan's first table, to standard output
    std::vector<std::filesystem::path> pages;
    std::vector<std::filesystem::path> animations;
    Sampling pageSampling = Sampling::everyStep();
    std::vector<MeasureRequest> measures{}; ///< pages show those that have names
    std::vector<std::filesystem::path>
        inputs; ///< which no output may replace; the first gives pages their title
};

/// A run with its files, its pages and its table on standard output. It does not keep the level.
class RunOutputs {
public:
    /// The run has not started, and must outlive it. Throws InputError or WriteError.
    RunOutputs(const Level& level, Run& run, const OutputRequest& request);

    /// Runs to the end, for these observers too, and finishes the outputs. If the run fails or is
    /// interrupted, it keeps what was recorded, says where that is, and throws Exit. After an InputError
    /// nothing is kept.
    void runAndWrite(std::span<Observer* const> others);

private:
    /// False if it was interrupted.
    bool runWithProgress(std::span<Observer* const> others);
    void finish();
    [[noreturn]] void stopShort(const std::string& cause);

    Run& run_;
    std::optional<Recording> files_;
    std::optional<Recorder> printer_;
    std::unique_ptr<SampleWriter> table_; ///< the printer's, until it is finished
    std::optional<RunPages> pages_;
    std::list<Animation> animations_;
    std::filesystem::path source_;
    std::vector<Observer*> observers_;
    bool tablesScroll_ = false; ///< on the terminal, where a progress bar would be in their way
};

} // namespace ferretsim::cli
