#include "cli/output/run_outputs.hpp"

#include "cli/command.hpp"
#include "cli/interruption.hpp"
#include "cli/terminal/progress_bar.hpp"
#include "cli/terminal/table.hpp"
#include "cli/terminal/terminal.hpp"
#include "files/csv/writer.hpp"
#include "files/write_error.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

#include <utility>

namespace ferretsim::cli {

RunOutputs::RunOutputs(const Level& level, Run& run, const OutputRequest& request) : run_(run) {
    const RecordingPlan& plan = request.plan;
    refuseClashes(request.files, request.inputs);
    refuseClashes(request.pages, request.inputs);
    refuseClashes(request.animations, request.inputs);
    for (const std::filesystem::path& name : request.animations)
        observers_.push_back(
            &animations_.emplace_back(name, level, run.model(), plan.selection, plan.sampling));
    if (!request.files.empty())
        observers_.push_back(files_.emplace(level, run, plan, request.files).observer());
    if (request.prints) {
        const bool toTerminal = isTerminal(STDOUT_FILENO);
        printer_.emplace(level, plan.tables, plan.selection, plan.sampling);
        table_ =
            toTerminal ? terminalTable() : csvWriter(TextOutput::standardOutput(), printer_->firstLayout());
        tablesScroll_ = toTerminal && plan.sampling.sampleCount(run.model().clock) > 1;
        printer_->writeTo(table_.get());
        observers_.push_back(&*printer_);
    }
    if (!request.pages.empty()) {
        source_ = request.inputs.front();
        pages_.emplace(request.pages, level, run,
                       RecordingPlan{plan.tables, plan.selection, request.pageSampling}, request.measures);
        std::ranges::copy(pages_->observers(), std::back_inserter(observers_));
    }
}

void RunOutputs::runAndWrite(std::span<Observer* const> others) {
    try {
        if (!runWithProgress(others))
            stopShort("interrupted at " + numberText(run_.state().time) + " s");
        finish();
    } catch (const InputError&) {
        throw; // past a limit
    } catch (const std::exception& error) {
        stopShort(std::string("error: ") + causeOf(error));
    }
    if (pages_)
        pages_->write(source_);
}

bool RunOutputs::runWithProgress(std::span<Observer* const> others) {
    observers_.insert(observers_.end(), others.begin(), others.end());
    ProgressBar bar;
    return run_.toEnd(observers_, [&](double done) {
        if (!tablesScroll_)
            bar.update(done);
        return !interrupted();
    });
}

void RunOutputs::finish() {
    if (files_)
        files_->finish(Completeness::Whole);
    for (; !animations_.empty(); animations_.pop_front())
        animations_.front().finish(Completeness::Whole);
    if (table_)
        std::exchange(table_, nullptr)->finish(Completeness::Whole);
}

void RunOutputs::stopShort(const std::string& cause) {
    // The files come first, since after a hang-up nobody may be left to report to.
    std::vector<std::filesystem::path> kept;
    if (files_) {
        files_->finish(Completeness::Partial);
        kept = files_->partialFiles();
    }
    for (Animation& animation : animations_) {
        try {
            kept.push_back(animation.finish(Completeness::Partial));
        } catch (const WriteError&) {
            continue; // what stopped the run is the error to report
        }
    }
    report(cause + "\n");
    if (table_)
        std::exchange(table_, nullptr)->finish(Completeness::Partial);
    for (const std::filesystem::path& file : kept)
        if (!file.empty())
            report("What was recorded until then is in " + file.string() + "\n");
    throw Exit{exitRunFailed};
}

} // namespace ferretsim::cli
