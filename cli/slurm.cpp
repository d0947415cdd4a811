#include "slurm.hpp"

#include "parse_count.hpp"
#include "slurm_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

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

SlurmFolder checkedFolder(const SweepOptions& options) {
    if (!options.slurm.shards)
        throw errorIn(options.slurm.task ? "--slurm-task" : "--sbatch", "this is for --slurm N");
    const std::int64_t shards = parseCount("--slurm", *options.slurm.shards, mostShards);
    if (options.shardText)
        throw errorIn("--shard", "--slurm runs every shard; give only one of the two");
    const std::vector<fs::path> outputs = options.recording.files();
    if (outputs.empty())
        throw errorIn("--slurm", "the jobs need a file to write; give -o FILE");
    for (const std::string& word : options.slurm.sbatch)
        refuseSbatchOption(word);
    return {outputs.front(), shards};
}

/// Now, and not when the merge finds it hours later.
void refuseBadOutputs(const SweepOptions& options, const SweepPlan& plan) {
    const std::vector<fs::path> outputs = options.recording.files();
    refuseClashes(outputs, options.inputs(plan));
    std::ranges::for_each(outputs, formatOf);
    refuseUnwritable(outputs);
}

void refuseLongArray(std::int64_t shards) {
    if (const std::int64_t limit = slurmArrayLimit(); shards > limit)
        throw errorIn("--slurm " + std::to_string(shards),
                      fmt::format("a job array on this cluster has at most {} tasks (MaxArraySize)", limit));
}

void refuseWhileQueued(const SlurmFolder& folder) {
    std::string ids;
    for (const SlurmJob& job : folder.jobs())
        if (isQueued(job))
            ids += " " + job.id;
    if (!ids.empty())
        throw errorIn(folder.path().string(),
                      "this sweep still has jobs in the queue; wait for them, or stop them with scancel" +
                          ids);
}

/// Submits the jobs of one sweep.
class Submitter {
public:
    Submitter(const SweepOptions& options, Words words, const SlurmFolder& folder)
        : options_(options), words_(words), folder_(folder) {}

    /// The array for these shards, if there are any, and last the merge. It is both or neither.
    [[nodiscard]] std::vector<SlurmJob> submit(std::span<const std::int64_t> shards) const {
        std::vector<SlurmJob> jobs;
        try {
            std::vector<std::string> merge{"--output=" + logPattern(folder_.logs(), "merge", "merge")};
            if (!shards.empty()) {
                jobs.push_back(
                    submitTask("shard", {"--array=" + arrayIndices(shards),
                                         "--output=" + logPattern(folder_.logs(), "shard-%a", "shards")}));
                folder_.noteJobs(jobs);
                merge.push_back("--dependency=afterany:" + jobs.front().id);
            }
            jobs.push_back(submitTask("merge", merge));
            folder_.noteJobs(jobs);
        } catch (const std::exception&) {
            for (const SlurmJob& job : jobs)
                cancelJob(job);
            throw;
        }
        return jobs;
    }

private:
    [[nodiscard]] SlurmJob submitTask(const std::string& task, const std::vector<std::string>& own) const {
        // Of two that disagree, sbatch takes the later.
        std::vector<std::string> arguments{"--job-name=ferretsim-" + task, "--nodes=1"};
        arguments.insert(arguments.end(), options_.slurm.sbatch.begin(), options_.slurm.sbatch.end());
        arguments.emplace_back("--open-mode=append");
        arguments.insert(arguments.end(), own.begin(), own.end());
        arguments.insert(arguments.end(), {fs::absolute(folder_.script()).string(),
                                           fs::read_symlink("/proc/self/exe").string(), task});
        arguments.insert(arguments.end(), words_.begin(), words_.end());
        return submitJob(arguments);
    }

    const SweepOptions& options_;
    Words words_;
    const SlurmFolder& folder_;
};

int submitSweep(const SweepOptions& options, Words words, const SlurmFolder& folder) {
    std::ignore = options.machine.execution();
    const SweepPlan plan = options.plan();
    const std::vector<fs::path> outputs = options.recording.files();
    refuseBadOutputs(options, plan);
    refuseLongArray(folder.shards());
    refuseWhileQueued(folder);

    const bool resuming = options.resume && fs::exists(folder.path());
    if (resuming)
        folder.requireSame(plan);
    if (resuming && folder.merged() &&
        std::ranges::all_of(outputs, [](const fs::path& output) { return fs::exists(output); })) {
        report("The sweep is finished, in " + outputs.front().string() + "\n");
        return exitDone;
    }
    if (folder.merged())
        folder.remove();
    const bool isNew = !fs::exists(folder.path());
    if (isNew)
        folder.create(plan);
    else if (!resuming)
        throw errorIn(
            folder.path().string(),
            "this holds an unfinished sweep; add --resume to finish it, or delete it to start again");

    const std::vector<std::int64_t> shards = folder.unfinishedShards(outputs);
    std::vector<SlurmJob> jobs;
    try {
        jobs = Submitter(options, words, folder).submit(shards);
    } catch (const std::exception&) {
        if (isNew)
            folder.remove();
        throw;
    }
    if (!shards.empty())
        print(fmt::format("Job {} runs shards {} of {}\n", jobs.front().id, arrayIndices(shards),
                          folder.shards()));
    print(fmt::format("Job {} merges the shards into {}\n", jobs.back().id, outputs.front().string()));
    report(fmt::format("The logs will be in {}\nIf a job is cut short, repeat this command with --resume.\n",
                       folder.logs().string()));
    return exitDone;
}

/// The sweep's own options, turned to the snapshot and to one shard's files.
SweepOptions shardOptions(SweepOptions options, const SlurmFolder& folder) {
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
    options.resume = true; // also for a task that Slurm itself requeues
    return options;
}

int mergeShardFiles(const SlurmFolder& folder, std::span<const fs::path> outputs) {
    if (folder.merged())
        return exitDone;
    if (const std::vector<std::int64_t> unfinished = folder.unfinishedShards(outputs); !unfinished.empty())
        throw std::runtime_error("these shards did not finish: " + arrayIndices(unfinished) +
                                 "; see their logs, and repeat the sweep's command with --resume");
    for (const fs::path& output : outputs) {
        std::vector<std::string> words{"-o", output.string(), "--"};
        for (std::int64_t i = 0; i < folder.shards(); ++i)
            words.push_back(folder.shard(i, formatOf(output)).string());
        if (const int code = mergeCommand(words); code != exitDone)
            return code;
    }
    folder.noteMerged();
    return exitDone;
}

} // namespace

int sweepOnSlurm(const SweepOptions& options, Words words, RunSweep runHere) {
    const SlurmFolder folder = checkedFolder(options);
    if (!options.slurm.task)
        return submitSweep(options, words, folder);
    if (*options.slurm.task == "merge")
        return mergeShardFiles(folder, options.recording.files());
    return runHere(shardOptions(options, folder));
}

} // namespace ferretsim::cli
