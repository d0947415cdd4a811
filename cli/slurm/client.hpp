// Slurm's own commands, run without a shell.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace ferretsim::cli {

struct SlurmJob {
    std::string id;
    std::string cluster; ///< empty unless Slurm names one

    /// The words of a command about it, and then the option that sends that to its cluster.
    [[nodiscard]] std::vector<std::string> onItsCluster(std::vector<std::string> words) const;
};

/// One more than the highest index of a job array on the local cluster. This and the others throw InputError
/// if Slurm is not there or refuses.
std::int64_t slurmArrayLimit();

/// `arguments` are sbatch's: options, a script, and the script's arguments.
SlurmJob submitJob(const std::vector<std::string>& arguments);

void cancelJob(const SlurmJob& job);

/// Whether it, or any task of it, is waiting, running or ending.
bool isQueued(const SlurmJob& job);

/// Ascending indices as sbatch takes them: "0-3,7".
std::string arrayIndices(std::span<const std::int64_t> indices);

/// The pattern for STEM.log in a folder. `stem` may have Slurm's replacement symbols; where the folder's name
/// rules them out, `plainStem` is used.
std::string logPattern(const std::filesystem::path& folder, const std::string& stem,
                       const std::string& plainStem);

} // namespace ferretsim::cli
