#pragma once

#include "arguments.hpp"

namespace ferretsim::cli {

/// The flags that send a sweep to Slurm.
struct SlurmOptions {
    std::optional<std::string> shards;
    std::vector<std::string> sbatch;
    std::optional<std::string> task; ///< in a job: its shard's number, or "merge"

    void addTo(Arguments& arguments) {
        arguments.group("On a cluster");
        arguments.option("--slurm", "N", shards, "Submit N shards as a job array, and then their merge");
        arguments.option("--sbatch", "ARG", sbatch,
                         "An option of sbatch, such as --time=30; may be repeated");
        arguments.group(""); // which hides it
        arguments.option("--slurm-task", "TASK", task, "");
    }

    [[nodiscard]] bool given() const { return shards || task || !sbatch.empty(); }
};

} // namespace ferretsim::cli
