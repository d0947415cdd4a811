// ferretsim fit LEVEL
#include "study/fit/fit.hpp"

#include "cli/interruption.hpp"
#include "cli/options/level_options.hpp"
#include "cli/options/machine_options.hpp"
#include "cli/options/parse_count.hpp"
#include "cli/terminal/progress_bar.hpp"
#include "files/output_files.hpp"
#include "level/load.hpp"
#include "study/fit/fitted_text.hpp"
#include "support/read_file.hpp"
#include "support/text.hpp"
#include "tables/csv/cells.hpp"
#include "tables/rows.hpp"

#include <fmt/format.h>

#include <array>

namespace ferretsim::cli {
namespace {

constexpr const char* fitExamples = R"(Examples:
  ferretsim fit level.json --free materials.wood.friction=0:1 --to throws/*.csv -o fitted.json
  ferretsim fit level.json --free bodies.puck.velocity.x=1:5

Exit codes: 0 done; 1 the best values miss an expectation; 2 bad input, and nothing written;
3 no values could be run, or writing failed.)";

constexpr std::size_t mostEffort = 1000;

struct FitOptions {
    std::string levelFile;
    std::vector<std::string> ranges;
    std::vector<std::string> measuredFiles;
    std::optional<std::string> output;
    std::size_t effort = 1;
    LevelOptions level;
    MachineOptions machine;
};

FitOptions parseFitOptions(Words words) {
    Arguments arguments(
        "ferretsim fit",
        "Finds the values with which a level follows measured trajectories, or meets its expectations.",
        fitExamples);
    FitOptions options;
    std::optional<std::string> effort;
    arguments.positional("LEVEL", options.levelFile, "A level file, or - for standard input");
    arguments.group("The fit");
    arguments.option("--free", "PATH=LOW:HIGH", options.ranges, "A number to find; may be repeated");
    arguments.list("--to", "FILE...", options.measuredFiles, "Measured trajectories, as CSV or HDF5");
    arguments.option("--effort", "N", effort, "Search N times as thoroughly");
    arguments.option("-o,--output", "FILE.json", options.output, "Write the fitted level");
    options.level.addTo(arguments);
    options.machine.addTo(arguments);
    arguments.parse(words);

    options.effort = parseCount("--effort", effort.value_or("1"), mostEffort);
    if (options.ranges.empty())
        throw InputError("there is nothing to fit; give --free PATH=LOW:HIGH");
    if (!options.measuredFiles.empty() && options.level.setsSeconds())
        throw errorIn("--seconds", "with --to, each run lasts as long as its file");
    if (options.output && !lowercase(*options.output).ends_with(".json"))
        throw errorIn("-o " + *options.output,
                      "this is for the fitted level, so expected a name that ends in .json");
    return options;
}

std::string valueRows(const FitProblem& problem, const Candidate& candidate) {
    std::string rows = "path,value\n";
    for (std::size_t i = 0; i < problem.free.size(); ++i) {
        const FreeValue& value = problem.free[i];
        rows += nameCell(value.path) + ',' +
                numberCell(withoutSignedZero(value.valueAt(candidate.shares[i]))) + '\n';
    }
    return rows;
}

std::string errorText(const FitProblem& problem, const Candidate& candidate) {
    if (candidate.error == infinity)
        return "none, since the level gave no result";
    return fmt::format("{:.6g} {}", candidate.error, problem.trials.empty() ? "tolerances" : "m");
}

/// The file of -o. It is opened before the search, so that a bad name need not wait for that.
class FittedLevelFile {
public:
    FittedLevelFile(std::string name, std::string levelFile)
        : name_(std::move(name)), levelFile_(std::move(levelFile)), pending_(name_) {
        if (levelFile_ != "-" && std::filesystem::is_regular_file(levelFile_))
            levelText_ = readFile(levelFile_, mostLevelBytes);
    }

    /// Returns the file, which is yet to be kept.
    PendingFile& write(Level fitted) {
        const Level level = movedTo(std::move(fitted), name_);
        const std::optional<std::string> edited =
            levelText_ ? editedToMatch(*levelText_, levelFile_, level) : std::nullopt;
        if (levelText_ && !edited)
            report("note: " + name_ + " is written afresh, without the level's comments and layout\n");
        pending_.write(edited ? *edited : levelJson(level));
        return pending_;
    }

private:
    std::string name_;
    std::string levelFile_;
    std::optional<std::string> levelText_; ///< unless it came through a pipe
    PendingFile pending_;
};

FitResult fitWithProgress(const FitOptions& options, const FitProblem& problem, Diagnostics& findings) {
    ProgressBar bar;
    const auto progress = [&](double done) { bar.update(done); };
    return fitValues(problem, {options.effort, options.machine.execution(), progress, interrupted}, findings);
}

void reportInterruptedFit(const FitProblem& problem, const Candidate& best,
                          std::optional<FittedLevelFile>& output) {
    report("interrupted\n");
    if (best.shares.empty())
        return;
    report("The least error so far is " + errorText(problem, best) + ", with\n" + valueRows(problem, best));
    if (output)
        report("That level is in " + output->write(problem.fitted(best.shares)).keepAsPartial().string() +
               "\n");
}

} // namespace

int fitCommand(Words words) {
    const FitOptions options = parseFitOptions(words);
    Diagnostics warnings;
    const FitProblem problem(options.level.load(options.levelFile, warnings), options.ranges,
                             options.measuredFiles, warnings);
    options.level.reportWarnings(options.levelFile, warnings);

    const DeferredInterruption interruption;
    std::optional<FittedLevelFile> output;
    if (options.output) {
        std::vector<std::filesystem::path> inputs = inputsOf(options.levelFile, problem.files);
        inputs.insert(inputs.end(), options.measuredFiles.begin(), options.measuredFiles.end());
        refuseClashes(std::array{std::filesystem::path(*options.output)}, inputs);
        output.emplace(*options.output, options.levelFile);
    }

    Diagnostics findings;
    const auto [before, best, stopped] = fitWithProgress(options, problem, findings);
    if (stopped) {
        reportInterruptedFit(problem, best, output);
        return exitRunFailed;
    }
    print(valueRows(problem, best));
    report(fmt::format("error before: {}\nerror after:  {}\n", errorText(problem, before),
                       errorText(problem, best)));
    report(findings.text());
    if (options.level.strict() && findings.warningCount() > 0)
        throw std::runtime_error("--strict allows no warnings");
    if (output)
        output->write(problem.fitted(best.shares)).keep();
    return findings.errorCount() > 0 ? exitDiffers : exitDone;
}

} // namespace ferretsim::cli
