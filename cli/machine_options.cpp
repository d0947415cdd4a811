#include "machine_options.hpp"

#include "support/text.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

namespace ferretsim::cli {
namespace {

/// A batch system gives a job some of the machine's cores.
int usableCores() {
#ifdef __linux__
    if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0)
        return CPU_COUNT(&cores);
#endif
    return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, mostThreads);
}

int parseThreads(const std::string& text) {
    const double count = parseNumber(text).value_or(0);
    if (count < 1 || count > mostThreads || count != std::floor(count))
        throw InputError("expected a whole number from 1 to " + std::to_string(mostThreads));
    return static_cast<int>(count);
}

} // namespace

void MachineOptions::addTo(Arguments& arguments) {
    arguments.group("The machine (never changes a result)");
    arguments.option("--threads", "N", threads_, "Default: the cores that this process may use");
    arguments.option("--simd", "NAME", simd_, "Vector instructions: " + vectorTargetNames());
    arguments.helpForAnyMachine(
        "Vector instructions: auto, scalar, or a set that --help lists for this machine");
    arguments.choice("auto");
    for (const VectorTarget target : availableVectorTargets())
        arguments.choice(nameOf(target));
}

Execution MachineOptions::execution() const {
    Execution execution;
    execution.threads =
        threads_ ? blaming("--threads " + *threads_, [&] { return parseThreads(*threads_); }) : usableCores();
    if (simd_)
        execution.target = blaming("--simd " + *simd_, [&] { return vectorTargetNamed(*simd_); });
    return execution;
}

} // namespace ferretsim::cli
