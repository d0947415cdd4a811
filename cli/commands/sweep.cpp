// ferretsim sweep LEVEL
#include "cli/interruption.hpp"
#include "cli/options/sweep_options.hpp"
#include "cli/output/pages.hpp"
#include "cli/output/stats.hpp"
#include "cli/slurm/slurm.hpp"
#include "cli/terminal/progress_bar.hpp"
#include "cli/terminal/terminal.hpp"
#include "files/output_files.hpp"
#include "files/sweep/csv.hpp"
#include "files/sweep/files.hpp"
#include "files/write_error.hpp"
#include "study/sweep/blocks.hpp"
#include "study/sweep/merge.hpp"
#include "study/sweep/summary.hpp"
#include "support/stopwatch.hpp"

#include <fmt/format.h>

#include <set>

namespace ferretsim::cli {
namespace {

/// One process's part of a sweep.
class SweepJob {
public:
    explicit SweepJob(const SweepOptions& options)
        : options_(options), execution_(options.machine.execution()), shard_(options.shard()),
          files_(options.recording.files()), pageNames_(options.recording.pages()), plan_(options.plan()),
          range_(shard_.value_or(Shard{}).of(plan_.layout.cases)), tally_(plan_) {}

    int run() {
        refuseClashes(options_.filesAndSummary(), options_.inputs(plan_));
        if (options_.summary)
            summary_.emplace(*options_.summary, plan_.layout);
        if (const std::optional<Failures> failures = finishedEarlier()) {
            if (summary_)
                copyShard(files_.front(), *summary_);
            return conclude(*failures);
        }
        refuseClashes(pageNames_, options_.inputs(plan_));
        const DeferredInterruption interruption;
        if (toStandardOutput())
            writeToStandardOutput();
        else
            writeToFiles();
        return conclude(tally_.failures());
    }

private:
    [[nodiscard]] bool toStandardOutput() const { return files_.empty() && pageNames_.empty(); }

    /// Only a shard's file says which sweep it is of. Any other is made again, to the same bytes.
    [[nodiscard]] std::optional<Failures> finishedEarlier() const {
        std::error_code ignored;
        if (!options_.resume || !shard_ || std::filesystem::exists(journalNameOf(files_.front()), ignored))
            return std::nullopt;
        std::optional<Failures> failures;
        for (const std::filesystem::path& file : files_) {
            failures = inspectShard(file, plan_.layout.markOf(*shard_));
            if (!failures)
                break;
        }
        return failures;
    }

    void note(std::span<const CaseRow> rows) {
        tally_.add(rows);
        if (summary_)
            summary_->write(rows);
    }

    void writeToStandardOutput() {
        const auto writer = sweepCsvWriter(TextOutput::standardOutput(), plan_.layout, {range_, shard_});
        const bool whole = runFrom(range_.begin, [&](std::span<const CaseRow> rows) {
            note(rows);
            writer->write(rows);
        });
        writer->finish();
        if (!whole)
            endInterrupted(casesRun_);
        if (summary_)
            summary_->finish();
    }

    /// The rows go only to the journal until all are there, since a killed HDF5 file cannot be continued.
    void writeToFiles() {
        refuseUnwritable(files_);
        refuseUnwritable(pageNames_);
        const std::filesystem::path journalName =
            journalNameOf((files_.empty() ? pageNames_ : files_).front());
        SweepJournal journal(journalName, plan_.layout, plan_.digests, shard_.value_or(Shard{}),
                             options_.resume);
        if (journal.found() > 0 && !options_.resume)
            report(fmt::format("warning: starting afresh; --resume would have kept {} cases\n",
                               journal.found()));
        try {
            const bool whole =
                runFrom(journal.range().end, [&](std::span<const CaseRow> rows) { journal.append(rows); });
            copyToFiles(journal, whole ? Completeness::Whole : Completeness::Partial);
            if (!whole)
                endInterrupted(journal.range().size());
            if (summary_)
                summary_->finish();
            if (!pageNames_.empty())
                writeSweepPages(pageNames_, options_.levelFile, plan_.layout, journal);
        } catch (const WriteError& error) {
            throw std::runtime_error(
                fmt::format("{}\n{} cases are kept in {}; the same command with --resume goes on from there",
                            error.what(), journal.range().size(), journalName.string()));
        }
        journal.remove();
        std::error_code ignored;
        if (journal.found() > 0)
            for (const std::filesystem::path& file : files_)
                std::filesystem::remove(partialNameOf(file), ignored);
    }

    void copyToFiles(SweepJournal& journal, Completeness completeness) {
        SweepFiles files(files_, plan_.layout, {journal.range(), shard_, completeness});
        journal.replay([&](std::span<const CaseRow> rows) {
            note(rows);
            files.write(rows);
        });
        files.finish();
    }

    /// False if it was interrupted.
    bool runFrom(std::int64_t first, const std::function<void(std::span<const CaseRow>)>& take) {
        ProgressBar bar;
        const bool rowsScroll = toStandardOutput() && isTerminal(STDOUT_FILENO);
        SweepListener listener;
        listener.rows = [&](std::span<const CaseRow> rows) {
            take(rows);
            casesRun_ += std::ssize(rows);
        };
        listener.warning = [&](std::int64_t index, const std::string& warning) {
            if (warnings_.size() < mostWarnings && warnings_.insert(warning).second)
                report(fmt::format("warning: case {}: {}\n", index, warning));
        };
        listener.shortfall = [&](std::int64_t index, const std::string& text) {
            shortfalls_.note(index, text);
        };
        listener.progress = [&](double done) { bar.update(rowsScroll ? 0 : done); };
        listener.stopped = interrupted;
        listener.wantsLines = toStandardOutput();
        listener.totals = options_.stats ? &totals_ : nullptr;
        bool whole = false;
        running_.time([&] { whole = runCases(plan_, {first, range_.end}, execution_, listener); });
        return whole;
    }

    [[noreturn]] void endInterrupted(std::int64_t done) const {
        report(fmt::format("interrupted after {} of {} cases\n", done, range_.size()));
        for (const std::filesystem::path& file : files_)
            report("They are in " + partialNameOf(file).string() + "\n");
        if (!toStandardOutput())
            report("The same command with --resume goes on from there.\n");
        throw Exit{exitRunFailed};
    }

    [[nodiscard]] int conclude(const Failures& failures) const {
        if (shortfalls_.count > 0)
            report("warning: " + shortfalls_.text() + "\n");
        const std::vector<std::string> idlePaths = tally_.idlePaths();
        for (const std::string& path : idlePaths)
            report("warning: varying " + path + " changed no measure\n");
        const bool tooStrict = options_.level.strict() && !idlePaths.empty();
        if (tooStrict)
            report("error: --strict allows no warnings\n");
        if (failures.count > 0)
            report("error: " + failures.text() + "\n");
        if (options_.stats)
            report(sweepStatsLine(casesRun_, failures.count, totals_, execution_, running_.seconds()));
        return failures.count > 0 || tooStrict ? exitRunFailed : exitDone;
    }

    static constexpr std::size_t mostWarnings = 10;

    const SweepOptions& options_;
    Execution execution_;
    std::optional<Shard> shard_;
    std::vector<std::filesystem::path> files_;
    std::vector<std::filesystem::path> pageNames_;
    SweepPlan plan_;
    CaseRange range_;
    Tally tally_;
    std::optional<Summary> summary_;
    Shortfalls shortfalls_;
    std::set<std::string> warnings_; ///< that have been shown
    std::int64_t casesRun_ = 0;      ///< by this process
    SweepTotals totals_;             ///< of those
    Stopwatch running_;
};

} // namespace

int sweepCommand(Words words) {
    const SweepOptions options = SweepOptions::parse(words);
    if (!options.slurm.given())
        return SweepJob(options).run();
    const SlurmFolder folder = slurmFolderOf(options);
    if (options.slurm.task == "merge")
        mergeSlurmShards(folder, options.recording.files(), options.summary);
    else if (options.slurm.task)
        return SweepJob(slurmShardOptions(options, folder)).run();
    else
        submitSweep(options, words, folder);
    return exitDone;
}

} // namespace ferretsim::cli
