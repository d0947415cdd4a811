#include "cli/output/stats.hpp"

#include "state/checksum.hpp"

#include <fmt/ranges.h>

#include <fstream>

namespace ferretsim::cli {
namespace {

/// Not from getrusage, whose peak starts at that of the process that launched this one.
long peakMemoryBytes() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    long kibibytes = 0;
    status >> kibibytes;
    return kibibytes * 1024;
}

/// A run that solved nothing has no finest step.
std::string accuracyKeys(const Accuracy& accuracy) {
    const auto number = [](double value) {
        return std::isfinite(value) ? fmt::format("{:.6g}", value + 0.0) : "null";
    };
    return fmt::format(R"("worstResidual": {}, "worstOverlap": {}, "worstJointGap": {}, "finestStep": {})",
                       number(accuracy.residual), number(accuracy.overlap), number(accuracy.jointGap),
                       number(accuracy.finestStep));
}

} // namespace

std::string statsLine(const Execution& execution, const Run& run) {
    const Model& model = run.model();
    const long memory = peakMemoryBytes(); // before counting the contacts adds to it
    std::vector<std::string> stages;
    for (const StageTime& stage : run.stageTimes())
        stages.push_back(fmt::format(R"("{}": {:.6g})", stage.name, stage.seconds));
    return fmt::format(
        R"({{"steps": {}, "bodies": {}, "contacts": {}, "threads": {}, "simd": "{}", )"
        R"("stepSeconds": {:.6g}, "stageSeconds": {{{}}}, "peakMemoryBytes": {}, {}, "checksum": "{}"}})"
        "\n",
        run.steps(), model.listedBodies.size(), touchesIn(model, run.state()).size(), execution.threads,
        nameOf(execution.target), run.stepSeconds(), fmt::join(stages, ", "), memory,
        accuracyKeys(run.state().accuracy), checksumOf(model, run.state()));
}

std::string sweepStatsLine(std::int64_t cases, std::int64_t failed, const SweepTotals& totals,
                           const Execution& execution, double seconds) {
    return fmt::format(
        R"({{"cases": {}, "failed": {}, "steps": {}, "bodies": {}, "contacts": {}, "threads": {}, "simd": "{}", )"
        R"("seconds": {:.6g}, "stepSeconds": {:.6g}, "peakMemoryBytes": {}, {}, "checksum": "{}"}})"
        "\n",
        cases, failed, totals.steps.load(), totals.bodies.load(), totals.contacts.load(), execution.threads,
        nameOf(execution.target), seconds, totals.stepSeconds, peakMemoryBytes(),
        accuracyKeys(totals.accuracy), checksumText(totals.hash));
}

} // namespace ferretsim::cli
