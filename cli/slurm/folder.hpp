#pragma once

#include "cli/slurm/client.hpp"
#include "files/output_files.hpp"
#include "study/sweep/plan.hpp"

namespace ferretsim::cli {

/// OUTPUT.slurm, which is all that a sweep's jobs share: the snapshot of its inputs, the shards and the logs.
class SlurmFolder {
public:
    SlurmFolder(const std::filesystem::path& output, std::int64_t shards);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path script() const { return path_ / "job.sh"; }
    [[nodiscard]] std::filesystem::path logs() const { return path_ / "logs"; }
    [[nodiscard]] std::filesystem::path caseFile() const { return path_ / "cases.csv"; }
    [[nodiscard]] std::filesystem::path shard(std::int64_t index, FileFormat format) const;
    [[nodiscard]] std::int64_t shards() const { return shards_; }

    /// Makes the folder, with the snapshot. If that fails, nothing is left of it.
    void create(const SweepPlan& plan) const;
    void remove() const;

    /// Throws InputError, which says what has changed, unless the folder was made for this sweep.
    void requireSame(const SweepPlan& plan) const;

    [[nodiscard]] std::string levelText() const;
    [[nodiscard]] std::vector<NamedFile> levelFiles() const;

    /// Those that lack the file for any of the outputs.
    [[nodiscard]] std::vector<std::int64_t>
    unfinishedShards(std::span<const std::filesystem::path> outputs) const;

    /// Those of the latest submission.
    [[nodiscard]] std::vector<SlurmJob> jobs() const;
    void noteJobs(std::span<const SlurmJob> jobs) const;

    [[nodiscard]] bool merged() const;

    /// Also removes the shards, which the output now repeats.
    void noteMerged() const;

private:
    [[nodiscard]] std::filesystem::path levelFile(std::size_t index, const std::string& ending) const;

    std::filesystem::path path_;
    std::int64_t shards_;
};

} // namespace ferretsim::cli
