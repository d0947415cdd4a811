#include "cli/options/sweep_options.hpp"

#include "cli/options/parse_count.hpp"
#include "files/output_files.hpp"
#include "files/sweep/hdf5.hpp"
#include "model/compile.hpp"
#include "observe/measure.hpp"
#include "study/sweep/summary.hpp"

#include <algorithm>
#include <charconv>

namespace ferretsim::cli {
namespace {

constexpr const char* sweepExamples =
    R"(VALUES is a list (0.1,0.2 or Ice,Wood or [1,0,0],[0,1,0]), linspace(low,high,n),
logspace(low,high,n), range(low,high,step), uniform(low,high) or normal(mean,sd).

Examples:
  ferretsim sweep level.json --vary 'friction.scale=linspace(0.1,1,10)' --measure bodies.puck.x
  ferretsim sweep level.json --vary 'bodies.puck.mass=normal(1,0.1)' --samples 10000 \
      --measure 'max(bodies.puck.y)' -o out.h5 --resume

Exit codes: 0 done; 2 bad input, and nothing written; 3 a case failed, or writing did.)";

std::uint64_t parseSeed(const std::string& text) {
    std::uint64_t seed = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    if (error != std::errc{} || end != text.data() + text.size())
        throw errorIn("--seed " + text, "expected a whole number from 0 to " + std::to_string(UINT64_MAX));
    return seed;
}

void refuseIdleSweepFlags(const SweepOptions& options) {
    const std::vector<std::filesystem::path> files = options.recording.files();
    const bool toHdf5 = std::ranges::count(files, FileFormat::Hdf5, formatOf) > 0;
    if (options.variations.empty() && !options.caseFile)
        throw InputError("there is nothing to vary; give --vary PATH=VALUES or --cases FILE.csv");
    if (options.summary)
        Summary::requireCsv(*options.summary);
    if (options.seed && !options.samples)
        throw errorIn("--seed", "this is for random values, with --samples N");
    if (options.trajectories && !toHdf5)
        throw errorIn("--trajectories", "only HDF5 can hold them; give -o FILE.h5");
    if (!options.recording.animations().empty())
        throw InputError("a .glb holds one run, and not a sweep; run the case that you want with --set");
    const bool toPages = !options.recording.pages().empty();
    if (toPages && (options.slurm.given() || options.shard()))
        throw InputError(
            "a page cannot be made in shards; write a .csv or .h5 file, and give that to ferretsim view");
    if (options.resume && files.empty() && !toPages)
        throw errorIn("--resume", "only a sweep that writes to a file keeps a journal; give -o FILE");
    if (options.recording.tables().front() != &bodiesTable())
        throw errorIn("--table", "a sweep records only the bodies table; a --measure can read any other");
}

void refuseLackOfMeasures(const SweepOptions& options) {
    if (!options.trajectories)
        throw InputError("there is nothing to record; give --measure MEASURE or --trajectories, or give the "
                         "level measures");
    if (!options.recording.pages().empty())
        throw InputError("a sweep's page plots its measures; give --measure MEASURE");
    if (options.summary)
        throw errorIn("--summary", "this sums up the measures; give --measure MEASURE");
}

} // namespace

SweepOptions SweepOptions::parse(Words words) {
    Arguments arguments(
        "ferretsim sweep",
        "Runs a level for every combination of some values, and writes a row of measures for each.",
        sweepExamples);
    SweepOptions options;
    arguments.positional("LEVEL", options.levelFile, "A level file, or - for standard input");
    arguments.group("The cases");
    arguments.option("--vary", "PATH=VALUES", options.variations, "May be repeated; the last runs fastest");
    arguments.option("--cases", "FILE.csv", options.caseFile,
                     "A row for each case, under a header of paths and labels");
    arguments.option("--samples", "N", options.samples, "How many times to draw the random values");
    arguments.option("--seed", "S", options.seed, "Of the random values; the default is 0");
    arguments.option("--shard", "I/N", options.shardText,
                     "Run only part I, from 0, of N; see ferretsim merge");
    options.level.addTo(arguments);
    options.recording.addTo(arguments, {&bodiesTable()});
    arguments.option(
        "--measure", "MEASURE", options.measures,
        "A column of results, which NAME= in front may name; may be repeated. The default is the level's");
    arguments.option("--summary", "FILE.csv", options.summary, summaryHelp);
    arguments.flag("--trajectories", options.trajectories, "Put every case's bodies table in the .h5 file");
    arguments.flag("--resume", options.resume, "Go on from where the same command was stopped");
    arguments.flag("--stats", options.stats, "Print timings, as JSON on standard error");
    options.machine.addTo(arguments);
    options.slurm.addTo(arguments);
    arguments.parse(words);
    refuseIdleSweepFlags(options);
    return options;
}

std::optional<Shard> SweepOptions::shard() const {
    if (!shardText)
        return std::nullopt;
    if (const std::optional<Shard> shard = Shard::parse(*shardText))
        return shard;
    throw errorIn("--shard " + *shardText,
                  "expected I/N, with I from 0 to N - 1 and N up to " + std::to_string(mostShards));
}

SweepPlan SweepOptions::plan() const {
    SweepRequest request;
    request.variations = variations;
    request.caseFile = caseFile;
    if (samples)
        request.samples = parseCount("--samples", *samples, mostCases);
    if (seed)
        request.seed = parseSeed(*seed);
    request.files = level.snapshotFiles();
    request.strict = level.strict();

    Diagnostics diagnostics;
    Level loaded = level.load(levelFile, diagnostics);
    checkMeasures(loaded, diagnostics);
    diagnostics.throwIfErrors();
    level.reportWarnings(loaded.file, diagnostics);
    request.measures = measures.empty() ? measuresOfLevel(loaded) : measuresFromFlags(measures);
    if (request.measures.empty())
        refuseLackOfMeasures(*this);
    const Selection selection = recording.selection(loaded);
    const std::optional<Sampling> sampling = recording.sampling(compile(loaded).clock);
    if (trajectories)
        request.trajectories = {selection, sampling.value_or(Sampling::everyStep())};
    else if (!selection.bodies.empty() || (sampling && sampling->stride() > 0))
        throw InputError("in a sweep, --bodies and --every say what --trajectories records; give that too");
    SweepPlan planned = planSweep(std::move(loaded), std::move(request));
    level.reportWarnings(caseFile.value_or(""), planned.warnings);
    if (!recording.pages().empty() || std::ranges::count(recording.files(), FileFormat::Hdf5, formatOf) > 0)
        refuseTakenDatasetNames(planned.layout);
    return planned;
}

std::vector<std::filesystem::path> SweepOptions::filesAndSummary() const {
    std::vector<std::filesystem::path> files = recording.files();
    if (summary)
        files.emplace_back(*summary);
    return files;
}

std::vector<std::filesystem::path> SweepOptions::inputs(const SweepPlan& plan) const {
    std::vector<std::filesystem::path> files = inputsOf(levelFile, plan.layout.levelFiles);
    if (caseFile)
        files.emplace_back(*caseFile);
    return files;
}

} // namespace ferretsim::cli
