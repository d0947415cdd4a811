// ferretsim replay RUN.h5
#include "study/replay.hpp"

#include "cli/interruption.hpp"
#include "cli/options/machine_options.hpp"
#include "cli/options/recording_options.hpp"
#include "cli/output/run_outputs.hpp"
#include "files/scratch_folder.hpp"
#include "model/compile.hpp"
#include "study/diff/diff.hpp"
#include "study/stored_tables.hpp"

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

/// The stored run's and those that the flags ask for, starting with the one that a CSV is to hold.
std::vector<const Table*> tablesToWrite(const RecordingOptions& flags,
                                        const std::vector<const Table*>& stored) {
    const std::vector<std::filesystem::path> files = flags.files();
    const auto hdf5Files = std::ranges::count(files, FileFormat::Hdf5, formatOf);
    if (hdf5Files == 0)
        return flags.tables();
    const bool flagsLead = flags.namesTable() || hdf5Files < std::ssize(files);
    return flagsLead ? joined(flags.tables(), stored) : joined(stored, flags.tables());
}

/// As the stored run was recorded, but for what the flags say.
OutputRequest outputRequestOf(const ReplayOptions& options, const Level& level, const Clock& clock,
                              const RecordingPlan& stored) {
    const RecordingOptions& flags = options.recording;
    const Selection selection = flags.selection(level);
    const std::optional<Sampling> sampling = flags.sampling(clock);
    if (!flags.namesOutput() && !flags.namesTable() && (sampling || !selection.bodies.empty()))
        throw InputError("--every, --final and --bodies apply to what is written; give -o or --table too");
    RecordingPlan plan{tablesToWrite(flags, stored.tables),
                       selection.bodies.empty() ? stored.selection : selection,
                       sampling.value_or(stored.sampling)};
    const std::vector<std::string> columns = flags.columns(plan.tables);
    if (!columns.empty() && !flags.namesOutput() && !flags.namesTable())
        throw InputError("--columns applies to what is written; give -o or --table too");
    plan.selection.columns = columns.empty() ? stored.selection.columns : columns;
    return {.plan = plan,
            .files = flags.files(),
            .prints = flags.files().empty() && flags.namesTable(),
            .pages = flags.pages(),
            .animations = flags.animations(),
            .pageSampling = plan.sampling,
            .inputs = {options.file}};
}

} // namespace

int replayCommand(Words words) {
    const ReplayOptions options = parseReplayOptions(words);
    Diagnostics warnings;
    const Replay replay = loadReplay(options.file, warnings);
    report(warnings.text());
    const Model model = compile(replay.level);
    const RecordingPlan stored = replay.plan(model.clock);
    const OutputRequest request = outputRequestOf(options, replay.level, model.clock, stored);

    Run run(model, options.machine.execution());
    const DeferredInterruption interruption;
    const ScratchFolder scratch;
    const std::filesystem::path again = scratch / "run.h5";
    Recording comparison(replay.level, run, stored, {&again, 1});
    RunOutputs(replay.level, run, request).runAndWrite(std::array{comparison.observer()});
    comparison.finish(Completeness::Whole);

    const DiffResult diff = diffFiles({again, "the replay"}, {options.file}, {});
    (request.prints ? report : print)(diff.text);
    return diff.agree ? exitDone : exitDiffers;
}

} // namespace ferretsim::cli
