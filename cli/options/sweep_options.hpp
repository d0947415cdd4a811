#pragma once

#include "cli/options/level_options.hpp"
#include "cli/options/machine_options.hpp"
#include "cli/options/recording_options.hpp"
#include "cli/options/slurm_options.hpp"
#include "study/sweep/plan.hpp"

namespace ferretsim::cli {

inline constexpr const char* summaryHelp = "Write the mean, spread and percentiles of each measure";

/// The flags of `sweep`, as they were typed. For a bad value the functions throw InputError.
struct SweepOptions {
    std::string levelFile;
    LevelOptions level;
    RecordingOptions recording;
    MachineOptions machine;
    SlurmOptions slurm;
    std::vector<std::string> variations;
    std::optional<std::string> caseFile;
    std::optional<std::string> samples;
    std::optional<std::string> seed;
    std::vector<std::string> measures;
    std::optional<std::string> summary;
    std::optional<std::string> shardText;
    bool trajectories = false;
    bool resume = false;
    bool stats = false;

    static SweepOptions parse(Words words);

    [[nodiscard]] std::optional<Shard> shard() const;

    /// Reads the level and the case file, and prints the level's warnings.
    [[nodiscard]] SweepPlan plan() const;

    /// All that it writes but pages.
    [[nodiscard]] std::vector<std::filesystem::path> filesAndSummary() const;

    /// The files that the plan was read from.
    [[nodiscard]] std::vector<std::filesystem::path> inputs(const SweepPlan& plan) const;
};

} // namespace ferretsim::cli
