#pragma once

#include "files/scratch_folder.hpp"
#include "files/sweep/journal.hpp"
#include "study/page/page.hpp"
#include "study/recording.hpp"

namespace ferretsim::cli {

/// Whether the name ends in .html.
bool isPage(const std::filesystem::path& name);

/// Writes each page, and reports what they leave out. Throws InputError or WriteError.
void writePages(std::span<const std::filesystem::path> names, std::span<const PageInput> inputs);

/// The pages of a run. They are made from an ordinary HDF5 file, which is recorded in a scratch folder.
class RunPages {
public:
    /// The run has not started. Throws InputError if it would leave nothing to play, or a page could not be
    /// written.
    RunPages(std::vector<std::filesystem::path> names, const Level& level, const Run& run,
             const RecordingPlan& plan, std::span<const MeasureRequest> measures);

    /// For a run whose flags give none.
    static Sampling defaultSampling(const Clock& clock);

    [[nodiscard]] std::array<Observer*, 2> observers() { return {recording_.observer(), &log_}; }

    /// After the run. They are titled with the name of `source`.
    void write(const std::filesystem::path& source);

private:
    std::vector<std::filesystem::path> names_;
    ScratchFolder folder_;
    std::filesystem::path scratch_ = folder_ / "run.h5";
    Recording recording_;
    page::ScriptLog log_;
};

/// Of a sweep whose journal has every row, titled with the name of `source`.
void writeSweepPages(std::span<const std::filesystem::path> names, const std::filesystem::path& source,
                     SweepLayout layout, SweepJournal& journal);

} // namespace ferretsim::cli
