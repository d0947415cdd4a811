#include "cli/slurm/slurm.hpp"

#include "study/sweep/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace ferretsim::cli {
namespace fs = std::filesystem;
namespace {

void refuseSbatchOption(const std::string& word) {
    const std::string flag = "--sbatch " + word;
    if (word.size() < 2 || word.front() != '-' || word == "--")
        throw errorIn(flag, "expected one option with its value, such as --partition=short");
    // These would change which jobs there are, where they look or where they write.
    constexpr std::array<std::string_view, 12> taken{"--array",  "-a", "--chdir", "-D",
                                                     "--output", "-o", "--wait",  "-W",
                                                     "--quiet",  "-Q", "--wrap",  "--test-only"};
    const std::string name = word.substr(0, word.starts_with("--") ? word.find('=') : 2);
    if (std::ranges::count(taken, name) > 0)
        throw errorIn(flag, "--slurm cannot pass " + name + " on to sbatch");
}

} // namespace

SlurmFolder slurmFolderOf(const SweepOptions& options) {
    if (!options.slurm.shards)
        throw errorIn(options.slurm.task ? "--slurm-task" : "--sbatch", "this is for --slurm N");
    const std::int64_t shards = options.slurm.shardCount();
    std::ignore = options.slurm.mostAtOnce(); // only to check it
    if (options.shardText)
        throw errorIn("--shard", "--slurm runs every shard; give only one of the two");
    const std::vector<fs::path> outputs = options.recording.files();
    if (outputs.empty())
        throw errorIn("--slurm", "the jobs need a file to write; give -o FILE");
    for (const std::string& word : options.slurm.sbatch)
        refuseSbatchOption(word);
    return {outputs.front(), shards};
}

SweepOptions slurmShardOptions(SweepOptions options, const SlurmFolder& folder) {
    options.shardText = fmt::format("{}/{}", options.slurm.task.value_or(""), folder.shards());
    const std::int64_t index = options.shard().value_or(Shard{}).index;
    std::vector<std::string> files;
    for (const fs::path& output : options.recording.files())
        if (std::string file = folder.shard(index, formatOf(output)); std::ranges::count(files, file) == 0)
            files.push_back(std::move(file));
    options.recording.setFiles(std::move(files));
    options.level.useSnapshot(folder.levelText(), folder.levelFiles());
    if (options.caseFile)
        options.caseFile = folder.caseFile().string();
    options.summary.reset(); // the merge writes it
    options.resume = true;   // also for a task that Slurm itself requeues
    return options;
}

void mergeSlurmShards(const SlurmFolder& folder, std::span<const fs::path> outputs,
                      const std::optional<fs::path>& summary) {
    if (folder.merged())
        return;
    if (const std::vector<std::int64_t> unfinished = folder.unfinishedShards(outputs); !unfinished.empty())
        throw std::runtime_error("these shards did not finish: " + arrayIndices(unfinished) +
                                 "; see their logs, and repeat the sweep's command with --resume");
    for (const fs::path& output : outputs) {
        std::vector<fs::path> shards;
        shards.reserve(static_cast<std::size_t>(folder.shards()));
        for (std::int64_t i = 0; i < folder.shards(); ++i)
            shards.push_back(folder.shard(i, formatOf(output)));
        if (const Failures failures =
                mergeShards(shards, {&output, 1}, &output == &outputs.front() ? summary : std::nullopt);
            failures.count > 0)
            report("warning: " + failures.text() + "\n");
    }
    folder.noteMerged();
}

} // namespace ferretsim::cli
