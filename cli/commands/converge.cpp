// ferretsim converge LEVEL
#include "study/converge/converge.hpp"

#include "cli/options/level_options.hpp"
#include "cli/options/machine_options.hpp"
#include "cli/options/parse_tolerance.hpp"
#include "cli/output/run_warnings.hpp"
#include "cli/terminal/progress_bar.hpp"
#include "observe/measure.hpp"
#include "tables/csv/cells.hpp"

#include <fmt/format.h>

namespace ferretsim::cli {
namespace {

constexpr const char* convergeFooter =
    R"(The verdict is ok if the level's own rate is within tolerance of the finest, refine if it is not
but the values settle, and sensitive if they do not.

Examples:
  ferretsim converge level.json
  ferretsim converge level.json --measure 'max(joints.hook.force)' --rtol 0.05

Exit codes: 0 all are ok; 1 some are not; 2 bad input; 3 a run failed.)";

std::string convergenceLine(const RefinedMeasure& measure, const RateFinding& convergence) {
    constexpr std::array verdictWords{"ok", "refine", "sensitive"};
    const auto cell = [](double value) { return std::isnan(value) ? "" : numberCell(value); };
    const double own = measure.values.front();
    const double finest = measure.values.back();
    // Three values give an order only roughly.
    const double order = std::round(convergence.order.value_or(emptyValue) * 100) / 100;
    return fmt::format("{},{},{},{},{},{}\n", nameCell(measure.name), cell(own), cell(finest),
                       cell(std::abs(own - finest)), cell(order),
                       verdictWords[static_cast<std::size_t>(convergence.verdict)]);
}

/// Prints the table, and the rate that is enough for all that settle. Says whether all are ok.
bool reportConvergence(std::span<const RefinedMeasure> measures, const ConvergenceTolerance& tolerance,
                       double rate) {
    std::string table = "measure,value,finest,change,order,verdict\n";
    bool allOk = true;
    const RefinedMeasure* neediest = nullptr;
    double factor = 0;
    for (const RefinedMeasure& measure : measures) {
        const RateFinding convergence = convergenceOf(measure.values, tolerance);
        table += convergenceLine(measure, convergence);
        allOk = allOk && convergence.verdict == RateFinding::Verdict::Ok;
        if (convergence.verdict == RateFinding::Verdict::Refine &&
            convergence.enough.value_or(infinity) > factor) {
            factor = convergence.enough.value_or(infinity);
            neediest = &measure;
        }
    }
    print(table);
    if (neediest != nullptr && factor == infinity)
        report(neediest->name + " settles too slowly for any rate to meet this tolerance\n");
    else if (neediest != nullptr)
        report(fmt::format("--rate {} {} enough for the measures that settle; {} needs the most\n",
                           numberText(rate * factor), factor > 4 ? "should be" : "is", neediest->name));
    return allOk;
}

} // namespace

int convergeCommand(Words words) {
    Arguments arguments(
        "ferretsim converge",
        "Runs a level at 1, 2, 4 and 8 times its rate, and says whether the results depend on it.",
        convergeFooter);
    std::string file;
    LevelOptions options;
    MachineOptions machine;
    std::vector<std::string> flags;
    std::optional<std::string> relative;
    std::optional<std::string> absolute;
    arguments.positional("LEVEL", file, "A level file, or - for standard input");
    arguments.option(
        "--measure", "MEASURE", flags,
        "A result to compare; may be repeated. The default is the level's, or else where each body ends");
    arguments.option("--rtol", "R", relative, "Relative tolerance (0.01)");
    arguments.option("--atol", "A", absolute, "Absolute tolerance (1e-6)");
    options.addTo(arguments);
    machine.addTo(arguments);
    arguments.parse(words);
    const ConvergenceTolerance tolerance{parseTolerance("--rtol", relative.value_or("0.01")),
                                         parseTolerance("--atol", absolute.value_or("1e-6"))};
    const Execution execution = machine.execution();

    Diagnostics diagnostics;
    const Level level = options.load(file, diagnostics);
    checkMeasures(level, diagnostics);
    diagnostics.throwIfErrors();
    options.reportWarnings(level.file, diagnostics);

    const std::vector<RefinedMeasure> results = [&] {
        RunWarnings warnings(level.file, options.strict());
        ProgressBar bar;
        return runRefined(level, flags.empty() ? measuresOfLevel(level) : measuresFromFlags(flags), execution,
                          warnings, [&](double done) { bar.update(done); });
    }();
    return reportConvergence(results, tolerance, level.time.rate) ? exitDone : exitDiffers;
}

} // namespace ferretsim::cli
