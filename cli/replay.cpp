// ferretsim replay RUN.h5
#include "study/replay.hpp"

#include "files/csv_writer.hpp"
#include "files/scratch_folder.hpp"
#include "interruption.hpp"
#include "machine_options.hpp"
#include "model/compile.hpp"
#include "pages.hpp"
#include "recording_options.hpp"
#include "run_progress.hpp"
#include "study/diff.hpp"
#include "study/run.hpp"
#include "study/stored_tables.hpp"
#include "terminal.hpp"
#include "terminal_table.hpp"

#include <algorithm>

namespace ferretsim::cli {
namespace {

constexpr const char* replayExamples = R"(Examples:
  ferretsim replay run.h5
  ferretsim replay run.h5 -o again.csv
  ferretsim replay run.h5 --table contacts --every 0.1 > contacts.csv

What is written has the stored run's samples and bodies, unless options say otherwise.
Exit codes: 0 it agrees; 1 it differs; 2 bad input; 3 the run failed.)";

struct ReplayOptions {
    std::string file;
    RecordingOptions recording;
    MachineOptions machine;

    [[nodiscard]] bool printsTable() const { return recording.files().empty() && recording.namesTable(); }
};

ReplayOptions parseReplayOptions(Words words) {
    Arguments arguments(
        "ferretsim replay",
        "Runs the level that an HDF5 file holds, and says whether the result is still the same.\n"
        "It needs no other file.",
        replayExamples);
    ReplayOptions options;
    arguments.positional("RUN.h5", options.file, "A file that a run wrote");
    options.recording.addTo(arguments);
    options.machine.addTo(arguments);
    arguments.parse(words);
    return options;
}

/// As the stored run was recorded, but for what the flags say.
RecordingPlan outputPlan(const ReplayOptions& options, const Level& level, const Clock& clock,
                         RecordingPlan plan) {
    const RecordingOptions& flags = options.recording;
    const std::vector<std::filesystem::path> files = flags.files();
    const auto hdf5Files = std::ranges::count(files, FileFormat::Hdf5, formatOf);
    if (hdf5Files == 0)
        plan.tables = flags.tables();
    else if (flags.namesTable() || hdf5Files < std::ssize(files))
        plan.tables = joined(flags.tables(), plan.tables);
    else
        plan.tables = joined(plan.tables, flags.tables());

    const Selection selection = flags.selection(level);
    const std::optional<Sampling> sampling = flags.sampling(clock);
    if (files.empty() && flags.pages().empty() && !flags.namesTable() &&
        (sampling || !selection.bodies.empty()))
        throw InputError("--every, --final and --bodies apply to what is written; give -o or --table too");
    if (!selection.bodies.empty())
        plan.selection = selection;
    plan.sampling = sampling.value_or(plan.sampling);
    return plan;
}

/// Empty if it was interrupted.
std::optional<DiffResult> runAndCompare(const ReplayOptions& options, const Replay& replay) {
    const Model model = compile(replay.level);
    const RecordingPlan stored = replay.plan(model.clock);
    const RecordingPlan wanted = outputPlan(options, replay.level, model.clock, stored);
    const std::vector<std::filesystem::path> files = options.recording.files();
    refuseClashes(files, std::array{std::filesystem::path(options.file)});
    Run run(model, options.machine.execution());

    deferInterruptions();
    const ScratchFolder scratch;
    const std::array again{scratch / "run.h5"};
    std::mutex fileLock;
    Recording comparison(replay.level, model, run.state(), stored, again, fileLock);
    std::vector<Observer*> observers{comparison.observer()};
    const Pages pages(options.recording.pages(), std::array{std::filesystem::path(options.file)}, ".h5");
    std::optional<Recording> forPages;
    if (!pages.scratch().empty()) {
        const RecordingPlan plan{options.recording.pagePlan(replay.level, model.clock).tables,
                                 wanted.selection, wanted.sampling};
        observers.push_back(
            forPages.emplace(replay.level, model, run.state(), plan, pages.scratch(), fileLock).observer());
    }
    std::optional<Recording> output;
    std::optional<Recorder> printer;
    std::unique_ptr<SampleWriter> table;
    if (!files.empty()) {
        observers.push_back(
            output.emplace(replay.level, model, run.state(), wanted, files, fileLock).observer());
    } else if (options.printsTable()) {
        table = isTerminal(STDOUT_FILENO)
                    ? terminalTable()
                    : csvWriter(TextOutput::standardOutput(), wanted.tables.front()->layout);
        printer.emplace(replay.level, wanted.tables, wanted.selection, wanted.sampling).writeTo(table.get());
        observers.push_back(&*printer);
    }

    const auto finish = [&](Completeness completeness) {
        if (output)
            output->finish(completeness);
        if (table)
            table->finish(completeness);
    };
    bool ended = false;
    try {
        ended = runWithProgress(run, observers, !(table && isTerminal(STDOUT_FILENO)));
    } catch (const NonFiniteState&) {
        finish(Completeness::Partial);
        throw;
    }
    finish(ended ? Completeness::Whole : Completeness::Partial);
    if (!ended)
        return std::nullopt;
    comparison.finish(Completeness::Whole);
    if (forPages)
        forPages->finish(Completeness::Whole);
    pages.write(options.file);
    return diffFiles({again.front(), "the replay"}, {options.file}, {});
}

} // namespace

int replayCommand(Words words) {
    const ReplayOptions options = parseReplayOptions(words);
    Diagnostics warnings;
    const Replay replay = loadReplay(options.file, warnings);
    report(warnings.text());

    const std::optional<DiffResult> diff = runAndCompare(options, replay);
    resumeInterruption();
    if (!diff)
        return exitRunFailed;
    (options.printsTable() ? report : print)(diff->text);
    return diff->agree ? exitDone : exitDiffers;
}

} // namespace ferretsim::cli
