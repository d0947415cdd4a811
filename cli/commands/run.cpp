// ferretsim [run] LEVEL
#include "cli/interruption.hpp"
#include "cli/options/level_options.hpp"
#include "cli/options/machine_options.hpp"
#include "cli/options/recording_options.hpp"
#include "cli/output/run_outputs.hpp"
#include "cli/output/run_warnings.hpp"
#include "cli/output/stats.hpp"
#include "cli/terminal/terminal.hpp"
#include "model/compile.hpp"
#include "observe/measure.hpp"
#include "tables/csv/cells.hpp"

#include <tuple>

namespace ferretsim::cli {
namespace {

constexpr const char* runExamples = R"(
Examples:
  ferretsim level.json --seconds 0.5
  ferretsim level.json --every 0.1 -o run.h5 -o run.csv
  ferretsim level.json --table contacts --bodies 'crate*' > contacts.csv
  ferretsim level.json --set friction.scale=0.1 --measure bodies.puck.x
  ferretsim level.json --measure 'when(bodies.puck.speed < 0.01)'
  ferretsim level.json --table events

Exit codes: 0 done; 2 bad input, and nothing written; 3 the run failed.)";

struct RunOptions {
    std::string levelFile;
    LevelOptions level;
    RecordingOptions recording;
    MachineOptions machine;
    std::vector<std::string> measures;
    bool stats = false;
};

RunOptions parseRunOptions(Words words) {
    Arguments arguments(
        "ferretsim",
        "Runs a level and writes its trajectory: to files, as CSV to a pipe, or as a table of\n"
        "the final state to a terminal.",
        "Commands (each has its own --help):\n" + commandList() + runExamples);
    RunOptions options;
    arguments.positional("LEVEL", options.levelFile, "A level file, or - for standard input");
    options.level.addTo(arguments);
    options.recording.addTo(arguments);
    arguments.option("--measure", "MEASURE", options.measures,
                     "Print only this number, which NAME= in front may name; may be repeated");
    arguments.flag("--stats", options.stats, "Print timings and a checksum, as JSON on standard error");
    options.machine.addTo(arguments);
    arguments.parse(words);
    std::ignore = options.recording.tables(); // a mistake need not wait for a large level to be read
    return options;
}

void printMeasures(const Measures& measures) {
    for (std::size_t i = 0; i < measures.size(); ++i) {
        const std::optional<double> value = measures.value(i);
        print((value ? numberCell(*value) : "") + "\n");
    }
}

OutputRequest outputRequestOf(const RunOptions& options, const Level& level, const Clock& clock) {
    const RecordingOptions& flags = options.recording;
    const std::optional<Sampling> sampling = flags.sampling(clock);
    OutputRequest request;
    request.prints = !flags.namesOutput() && options.measures.empty();
    const bool toTerminal = request.prints && isTerminal(STDOUT_FILENO);
    request.plan = {flags.tables(), flags.selection(level),
                    sampling.value_or(toTerminal ? Sampling::onlyTheEnd() : Sampling::everyStep())};
    request.plan.selection.columns = flags.columns(request.plan.tables);
    request.files = flags.files();
    request.pages = flags.pages();
    request.animations = flags.animations();
    request.pageSampling = sampling.value_or(RunPages::defaultSampling(clock));
    request.measures = measuresFromFlags(options.measures);
    if (flags.namesOutput())
        request.inputs = inputsOf(options.levelFile, filesRead(level));
    return request;
}

} // namespace

int runCommand(Words words) {
    const RunOptions options = parseRunOptions(words);
    const Execution execution = options.machine.execution();
    Diagnostics diagnostics;
    Level level = options.level.load(options.levelFile, diagnostics);
    checkMeasures(level, diagnostics);
    diagnostics.throwIfErrors();
    options.level.reportWarnings(level.file, diagnostics);
    const Model model = compile(level);

    const OutputRequest request = outputRequestOf(options, level, model.clock);
    Measures measures(level, request.measures);
    measures.start(model.clock);
    RunWarnings warnings(level.file, options.level.strict());
    const std::vector<Observer*> observers{&warnings, &measures};

    Run run(model, execution);
    std::optional<DeferredInterruption> interruption;
    if (options.recording.namesOutput())
        interruption.emplace();
    RunOutputs outputs(level, run, request);
    level = {}; // the run can use its memory
    outputs.runAndWrite(observers);
    printMeasures(measures);
    if (options.stats)
        report(statsLine(execution, run));
    return exitDone;
}

} // namespace ferretsim::cli
