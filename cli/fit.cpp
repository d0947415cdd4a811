// ferretsim fit LEVEL
#include "files/csv_cells.hpp"
#include "files/output_files.hpp"
#include "interruption.hpp"
#include "level/load.hpp"
#include "level/named_files.hpp"
#include "level_options.hpp"
#include "machine_options.hpp"
#include "parse_count.hpp"
#include "progress_bar.hpp"
#include "study/fit/fitted_text.hpp"
#include "study/fit/level_objective.hpp"
#include "study/fit/review.hpp"
#include "study/fit/search.hpp"
#include "support/read_file.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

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
    if (!options.measuredFiles.empty() && std::ranges::count(options.level.words(), "--seconds") > 0)
        throw errorIn("--seconds", "with --to, each run lasts as long as its file");
    if (options.output && !lowercase(*options.output).ends_with(".json"))
        throw errorIn("-o " + *options.output,
                      "this is for the fitted level, so expected a name that ends in .json");
    return options;
}

class FitJob {
public:
    FitJob(const FitOptions& options, const FitProblem& problem)
        : options_(options), problem_(problem), execution_(options.machine.execution()),
          objective_(problem, execution_, [this](double candidates) { return keepGoing(candidates); }) {
        plan_.effort = options.effort;
        for (const FreeValue& value : problem.free)
            plan_.guess.push_back(value.guess ? std::optional(value.shareOf(*value.guess)) : std::nullopt);
        if (options.output)
            prepareOutput(*options.output);
    }

    int run() {
        deferInterruptions();
        Diagnostics findings;
        const auto [before, after] = search(findings);
        if (problem_.trials.empty())
            reportMisses(problem_.fitted(after.shares), execution_, findings);
        print(rowsOf(after));
        report(fmt::format("error before: {}\nerror after:  {}\n", errorText(before), errorText(after)));
        report(findings.text());
        if (options_.level.strict() && findings.warningCount() > 0)
            throw std::runtime_error("--strict allows no warnings");
        if (output_) {
            writeLevel(*output_, after);
            output_->keep();
        }
        resumeInterruption();
        return findings.errorCount() > 0 ? exitDiffers : exitDone;
    }

private:
    void prepareOutput(const std::filesystem::path& name) {
        std::vector<std::filesystem::path> inputs(options_.measuredFiles.begin(),
                                                  options_.measuredFiles.end());
        inputs.emplace_back(options_.levelFile == "-" ? "/dev/stdin" : options_.levelFile);
        for (const NamedFile& file : problem_.files)
            inputs.emplace_back(pathOfNamedFile(problem_.given, file.name));
        refuseClashes(std::span(&name, 1), inputs);
        outputName_ = name.string();
        output_.emplace(name);
        if (options_.levelFile != "-" && std::filesystem::is_regular_file(options_.levelFile))
            levelText_ = readFile(options_.levelFile, mostLevelBytes);
    }

    /// Gives the level as it was, and as it is best.
    std::pair<Candidate, Candidate> search(Diagnostics& findings) {
        bar_.emplace();
        try {
            const Candidate before = objective_.evaluate({Shares{}}, Objective::Detail::Error).front();
            const Candidate best = searchForLeast(objective_, plan_);
            if (best.error == infinity)
                throw std::runtime_error("no values in the ranges gave a result: " +
                                         objective_.firstFailure());
            const Candidate after = reviewFit(objective_, problem_.free, best, findings);
            if (objective_.failures() > 0)
                findings.add({Severity::Warning,
                              {},
                              {},
                              {},
                              fmt::format("{} of the values tried gave no result, the first because {}",
                                          objective_.failures(), objective_.firstFailure())});
            bar_.reset();
            return {before, after};
        } catch (const FitStopped&) {
            bar_.reset();
            endInterrupted();
        }
    }

    bool keepGoing(double candidates) {
        if (std::this_thread::get_id() == mainThread_ && bar_)
            bar_->update(min(candidates / static_cast<double>(plan_.expectedPoints()), 0.99));
        return !interrupted();
    }

    [[noreturn]] void endInterrupted() {
        report("interrupted\n");
        if (const Candidate& best = objective_.best(); !best.shares.empty()) {
            report("The least error so far is " + errorText(best) + ", with\n" + rowsOf(best));
            if (output_) {
                writeLevel(*output_, best);
                report("That level is in " + output_->keepAsPartial().string() + "\n");
            }
        }
        output_.reset();
        resumeInterruption();
        throw Exit{exitRunFailed};
    }

    [[nodiscard]] std::string rowsOf(const Candidate& candidate) const {
        std::string rows = "path,value\n";
        for (std::size_t i = 0; i < problem_.free.size(); ++i) {
            const FreeValue& value = problem_.free[i];
            std::string cell(longestCell(value.path), '\0');
            rows.append(cell.data(), writeName(cell.data(), value.path));
            rows += ',' + numberCell(withoutSignedZero(value.valueAt(candidate.shares[i]))) + '\n';
        }
        return rows;
    }

    [[nodiscard]] std::string errorText(const Candidate& candidate) const {
        if (candidate.error == infinity)
            return "none, since the level gave no result";
        return fmt::format("{:.6g} {}", candidate.error, problem_.trials.empty() ? "tolerances" : "m");
    }

    void writeLevel(const PendingFile& pending, const Candidate& candidate) const {
        const Level level = movedTo(problem_.fitted(candidate.shares), outputName_);
        const std::optional<std::string> edited =
            levelText_ ? editedToMatch(*levelText_, options_.levelFile, level) : std::nullopt;
        if (levelText_ && !edited)
            report("note: " + outputName_ + " is written afresh, without the level's comments and layout\n");
        TextOutput file(pending.scratch(), outputName_);
        file.write(edited ? *edited : levelJson(level));
        file.close();
    }

    const FitOptions& options_;
    const FitProblem& problem_;
    Execution execution_;
    LevelObjective objective_;
    SearchPlan plan_;
    std::string outputName_;
    std::optional<PendingFile> output_;
    std::optional<std::string> levelText_; ///< unless it came through a pipe
    std::optional<ProgressBar> bar_;
    std::thread::id mainThread_ = std::this_thread::get_id();
};

} // namespace

int fitCommand(Words words) {
    const FitOptions options = parseFitOptions(words);
    Diagnostics diagnostics;
    const FitProblem problem(options.level.load(options.levelFile, diagnostics), options.ranges,
                             options.measuredFiles, diagnostics);
    options.level.reportWarnings(options.levelFile, diagnostics);
    return FitJob(options, problem).run();
}

} // namespace ferretsim::cli
