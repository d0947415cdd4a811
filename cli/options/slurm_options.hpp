#pragma once

#include "cli/options/arguments.hpp"
#include "cli/options/parse_count.hpp"
#include "files/sweep_table.hpp"

namespace ferretsim::cli {

/// The flags that send a sweep to Slurm.
struct SlurmOptions {
    std::optional<std::string> shards; ///< N, or N%M
    std::vector<std::string> sbatch;
    std::optional<std::string> task; ///< in a job: its shard's number, or "merge"

    void addTo(Arguments& arguments) {
        arguments.group("On a cluster");
        arguments.option("--slurm", "N[%M]", shards, "Submit N shards, M at a time, and then their merge");
        arguments.option("--sbatch", "ARG", sbatch,
                         "An option of sbatch, such as --time=30; may be repeated");
        arguments.group(""); // which hides it
        arguments.option("--slurm-task", "TASK", task, "");
    }

    [[nodiscard]] bool given() const { return shards || task || !sbatch.empty(); }

    /// These two throw InputError.
    [[nodiscard]] std::int64_t shardCount() const {
        const std::string text = shards.value_or("");
        return parseCount("--slurm", text.substr(0, text.find('%')), mostShards);
    }

    [[nodiscard]] std::optional<std::int64_t> mostAtOnce() const {
        const std::string text = shards.value_or("");
        const std::size_t mark = text.find('%');
        if (mark == std::string::npos)
            return std::nullopt;
        return blaming("--slurm " + text, [&] { return parseCount("", text.substr(mark + 1), mostShards); });
    }
};

} // namespace ferretsim::cli
