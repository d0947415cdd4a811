#include "cli/options/machine_options.hpp"

#include "cli/options/parse_count.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

namespace ferretsim::cli {
namespace {

/// A batch system gives a job some of the machine's cores.
int usableCores() {
    if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0)
        return CPU_COUNT(&cores);
    return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, mostThreads);
}

} // namespace

void MachineOptions::addTo(Arguments& arguments) {
    arguments.group("The machine (never changes a result)");
    arguments.option("--threads", "N", threads_, "Default: the cores that this process may use");
    arguments.option("--simd", "NAME", simd_,
                     "Vector instructions: auto, scalar, or a set that --help lists for this machine");
    arguments.helpHere("Vector instructions: " + vectorTargetNames());
    arguments.choice("auto");
    for (const VectorTarget target : availableVectorTargets())
        arguments.choice(nameOf(target));
}

Execution MachineOptions::execution() const {
    Execution execution;
    execution.threads = threads_ ? parseCount("--threads", *threads_, mostThreads) : usableCores();
    if (simd_)
        execution.target = blaming("--simd " + *simd_, [&] { return vectorTargetNamed(*simd_); });
    return execution;
}

} // namespace ferretsim::cli
