// ferretsim [run] LEVEL
#include "files/csv_cells.hpp"
#include "files/csv_writer.hpp"
#include "files/output_files.hpp"
#include "interruption.hpp"
#include "level_options.hpp"
#include "machine_options.hpp"
#include "model/compile.hpp"
#include "observe/measure.hpp"
#include "pages.hpp"
#include "recording_options.hpp"
#include "run_progress.hpp"
#include "run_warnings.hpp"
#include "stats.hpp"
#include "support/text.hpp"
#include "terminal.hpp"
#include "terminal_table.hpp"

#include <algorithm>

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
    arguments.option("--measure", "MEASURE", options.measures, "Print only this number; may be repeated");
    arguments.flag("--stats", options.stats, "Print timings and a checksum, as JSON on standard error");
    options.machine.addTo(arguments);
    arguments.parse(words);
    return options;
}

std::vector<Measure> startMeasures(const std::vector<std::string>& texts, const Level& level,
                                   const Clock& clock) {
    std::vector<Measure> measures;
    for (const std::string& text : texts)
        blaming("--measure " + text, [&] { measures.emplace_back(level, text).start(clock); });
    return measures;
}

void printMeasures(const std::vector<Measure>& measures) {
    for (const Measure& measure : measures) {
        const std::optional<double> value = measure.value();
        print((value ? numberCell(*value) : "") + "\n");
    }
}

std::vector<std::filesystem::path> inputsOf(const std::string& levelFile, const Level& level) {
    std::vector<std::filesystem::path> inputs{levelFile == "-" ? "/dev/stdin" : levelFile};
    for (const NamedFile& file : namedFiles(level))
        inputs.push_back(std::filesystem::path(levelFile).parent_path() / file.name);
    return inputs;
}

std::unique_ptr<SampleWriter> openFiles(const RunOptions& options, const Level& level, const Sample& example,
                                        std::int64_t sampleCount) {
    const std::vector<std::filesystem::path> files = options.recording.files();
    refuseClashes(files, inputsOf(options.levelFile, level));
    Hdf5Contents contents;
    if (std::ranges::count(files, FileFormat::Hdf5, formatOf) > 0)
        contents = {levelJson(level), namedFiles(level), sampleCount};
    deferInterruptions();
    return std::make_unique<OutputFiles>(files, example, contents);
}

/// Keeps what has been written, says where it is, and ends the program.
[[noreturn]] void stopShort(const std::string& cause, SampleWriter* writer) {
    report(cause + "\n");
    if (writer != nullptr)
        writer->finish(Completeness::Partial);
    if (const auto* files = dynamic_cast<const OutputFiles*>(writer))
        for (const std::filesystem::path& file : files->partialFiles())
            report("What was recorded until then is in " + file.string() + "\n");
    resumeInterruption();
    throw Exit{exitRunFailed};
}

} // namespace

int runCommand(Words words) {
    const RunOptions options = parseRunOptions(words);
    const Execution execution = options.machine.execution();
    const std::vector<const Table*> tables = options.recording.tables();
    const bool toFiles = !options.recording.files().empty();
    const bool toStandardOutput = !toFiles && options.measures.empty() && options.recording.pages().empty();
    const bool toTerminal = toStandardOutput && isTerminal(STDOUT_FILENO);

    Diagnostics diagnostics;
    Level level = options.level.load(options.levelFile, diagnostics);
    options.level.reportWarnings(level.file, diagnostics);
    const Model model = compile(level);

    const Sampling sampling = options.recording.sampling(model.clock)
                                  .value_or(toTerminal ? Sampling::onlyTheEnd() : Sampling::everyStep());
    Recorder recorder(level, tables, options.recording.selection(level), sampling);
    std::vector<Measure> measures = startMeasures(options.measures, level, model.clock);
    RunWarnings warnings(level.file, options.level.strict());
    std::vector<Observer*> observers{&recorder, &warnings};
    for (Measure& measure : measures)
        observers.push_back(&measure);

    Run run(model, execution);
    std::optional<Pages> pages;
    std::mutex fileLock;
    std::optional<Recording> forPages;
    if (!options.recording.pages().empty()) {
        pages.emplace(options.recording.pages(), inputsOf(options.levelFile, level), ".h5");
        deferInterruptions();
        const RecordingPlan plan = options.recording.pagePlan(level, model.clock);
        observers.push_back(
            forPages.emplace(level, model, run.state(), plan, pages->scratch(), fileLock).observer());
    }
    std::unique_ptr<SampleWriter> writer;
    if (toFiles)
        writer = openFiles(options, level, recorder.sampleOf(model, run.state()),
                           sampling.sampleCount(model.clock));
    else if (toStandardOutput)
        writer =
            toTerminal ? terminalTable() : csvWriter(TextOutput::standardOutput(), tables.front()->layout);
    recorder.writeTo(writer.get());
    level = {}; // the run can use its memory

    try {
        const bool tablesScroll = toTerminal && sampling.sampleCount(model.clock) > 1;
        if (!runWithProgress(run, observers, !tablesScroll)) {
            forPages.reset(); // the signal ends the program, and would leave the scratch file
            pages.reset();
            stopShort("interrupted at " + numberText(run.state().time) + " s", writer.get());
        }
        if (writer)
            writer->finish(Completeness::Whole);
    } catch (const InputError&) {
        throw; // past a limit: nothing is kept
    } catch (const std::exception& error) {
        stopShort(std::string("error: ") + error.what(), writer.get());
    }
    if (pages && forPages) {
        forPages->finish(Completeness::Whole);
        pages->write(options.levelFile);
    }
    printMeasures(measures);
    if (options.stats)
        report(statsLine(model, execution, run));
    return exitDone;
}

} // namespace ferretsim::cli
