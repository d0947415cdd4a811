// ferretsim sweep --slurm N. Its jobs run the same command again, with --slurm-task.
#pragma once

#include "sweep_options.hpp"

namespace ferretsim::cli {

using RunSweep = int (*)(const SweepOptions&);

/// Submits the sweep or, within one of its jobs, does that job's part. Returns the exit code.
int sweepOnSlurm(const SweepOptions& options, Words words, RunSweep runHere);

} // namespace ferretsim::cli
