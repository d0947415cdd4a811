// ferretsim sweep --slurm N. Its jobs run the same command again, with --slurm-task.
#pragma once

#include "cli/options/sweep_options.hpp"
#include "cli/slurm/folder.hpp"

namespace ferretsim::cli {

/// Checks the flags, and touches no file. Throws InputError.
SlurmFolder slurmFolderOf(const SweepOptions& options);

/// Makes the folder or takes it up again, and submits the jobs that are still needed. `words` are the
/// sweep's.
void submitSweep(const SweepOptions& options, Words words, const SlurmFolder& folder);

/// Within a shard's job: the sweep's own options, turned to the snapshot and to that shard's files.
SweepOptions slurmShardOptions(SweepOptions options, const SlurmFolder& folder);

/// Within the last job.
void mergeSlurmShards(const SlurmFolder& folder, std::span<const std::filesystem::path> outputs,
                      const std::optional<std::filesystem::path>& summary);

} // namespace ferretsim::cli
