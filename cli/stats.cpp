#include "stats.hpp"

#include "state/checksum.hpp"

#include <fmt/ranges.h>
#include <sys/resource.h>

namespace ferretsim::cli {
namespace {

long peakMemoryBytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss * 1024;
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
        R"("stepSeconds": {:.6g}, "stageSeconds": {{{}}}, "peakMemoryBytes": {}, "checksum": "{}"}})"
        "\n",
        run.steps(), model.listedBodies.size(), touchesIn(model, run.state()).size(), execution.threads,
        nameOf(execution.target), run.stepSeconds(), fmt::join(stages, ", "), memory,
        checksumOf(model, run.state()));
}

std::string sweepStatsLine(std::int64_t cases, std::int64_t failed, const Execution& execution,
                           double seconds) {
    return fmt::format(
        R"({{"cases": {}, "failed": {}, "threads": {}, "simd": "{}", "seconds": {:.6g}, "peakMemoryBytes": {}}})"
        "\n",
        cases, failed, execution.threads, nameOf(execution.target), seconds, peakMemoryBytes());
}

} // namespace ferretsim::cli
