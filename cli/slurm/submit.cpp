#include "cli/slurm/slurm.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace ferretsim::cli {
namespace fs = std::filesystem;
namespace {

/// Now, and not when the merge finds it hours later.
void refuseBadOutputs(const SweepOptions& options, const SweepPlan& plan) {
    const std::vector<fs::path> outputs = options.filesAndSummary();
    refuseClashes(outputs, options.inputs(plan));
    std::ranges::for_each(outputs, formatOf);
    refuseUnwritable(outputs);
}

bool namesCluster(const SlurmOptions& options) {
    const auto isSet = [](const char* name) { return std::getenv(name) != nullptr; }; // NOLINT(*-mt-unsafe)
    return isSet("SBATCH_CLUSTERS") || isSet("SLURM_CLUSTERS") ||
           std::ranges::any_of(options.sbatch, [](const std::string& word) {
               return word.starts_with("-M") || word.starts_with("--clusters=") ||
                      word.starts_with("--cluster=");
           });
}

/// Another cluster has a limit of its own, and sbatch is left to enforce that.
void refuseLongArray(const SlurmOptions& options, std::int64_t shards) {
    if (namesCluster(options))
        return;
    if (const std::int64_t limit = slurmArrayLimit(); shards > limit)
        throw errorIn("--slurm " + std::to_string(shards),
                      fmt::format("a job array on this cluster has at most {} tasks (MaxArraySize)", limit));
}

void refuseWhileQueued(const SlurmFolder& folder) {
    const std::vector<SlurmJob> jobs = folder.jobs();
    std::vector<std::string> ids;
    for (const SlurmJob& job : jobs)
        if (isQueued(job))
            ids.push_back(job.id);
    if (!ids.empty())
        throw errorIn(
            folder.path().string(),
            fmt::format("this sweep still has jobs in the queue; wait for them, or stop them with scancel {}",
                        fmt::join(jobs.front().onItsCluster(ids), " ")));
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
                const std::optional<std::int64_t> most = options_.slurm.mostAtOnce();
                const std::string throttle = most ? '%' + std::to_string(*most) : "";
                jobs.push_back(
                    submitTask("shard", {"--array=" + arrayIndices(shards) + throttle,
                                         "--output=" + logPattern(folder_.logs(), "shard-%a", "shards")}));
                folder_.noteJobs(jobs);
                merge.push_back("--dependency=afterany:" + jobs.front().id);
                // Given a choice of clusters, sbatch would choose again, but a job's number holds on one.
                merge = jobs.front().onItsCluster(std::move(merge));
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

} // namespace

void submitSweep(const SweepOptions& options, Words words, const SlurmFolder& folder) {
    std::ignore = options.machine.execution(); // only to check the flags
    const SweepPlan plan = options.plan();
    const std::vector<fs::path> outputs = options.recording.files();
    refuseBadOutputs(options, plan);
    refuseLongArray(options.slurm, folder.shards());
    refuseWhileQueued(folder);

    const bool resuming = options.resume && fs::exists(folder.path());
    if (resuming)
        folder.requireSame(plan);
    if (resuming && folder.merged() &&
        std::ranges::all_of(options.filesAndSummary(),
                            [](const fs::path& output) { return fs::exists(output); })) {
        report("The sweep is finished, in " + outputs.front().string() + "\n");
        return;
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
}

} // namespace ferretsim::cli
