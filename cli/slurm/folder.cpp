#include "cli/slurm/folder.hpp"

#include "cli/command.hpp"
#include "files/write_error.hpp"
#include "support/read_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <limits>

namespace ferretsim::cli {
namespace fs = std::filesystem;
namespace {

/// The same for every sweep. What the user typed arrives as arguments, so the shell never runs it.
constexpr std::string_view jobScript = R"(#!/bin/sh
# usage: job.sh PROGRAM shard|merge WORD...
program=$1 task=$2
shift 2
[ "$task" = merge ] || task=$SLURM_ARRAY_TASK_ID
exec "$program" sweep --slurm-task "$task" --threads "$SLURM_CPUS_ON_NODE" "$@"
)";

std::string readSnapshotFile(const fs::path& name) {
    try {
        return readFile(name.string(), std::numeric_limits<int>::max());
    } catch (const std::system_error& error) {
        throw errorIn(name.string(), "cannot read the snapshot: " + error.code().message());
    }
}

/// A line for each thing that must not change, named as a message would name it.
std::string identityOf(const SweepDigests& digests, std::int64_t shards) {
    return fmt::format("the version of ferretsim: {:x}\nthe level: {:x}\na file that it reads: {:x}\n"
                       "the command: {:x}\nthe number of shards: {}\n",
                       digests.program, digests.level, digests.files, digests.command, shards);
}

} // namespace

SlurmFolder::SlurmFolder(const fs::path& output, std::int64_t shards)
    : path_(output.string() + ".slurm"), shards_(shards) {}

fs::path SlurmFolder::shard(std::int64_t index, FileFormat format) const {
    return path_ / "shards" / fmt::format("{}.{}", index, format == FileFormat::Csv ? "csv" : "h5");
}

/// By number, since a level's name for a file may lead out of the folder.
fs::path SlurmFolder::levelFile(std::size_t index, const std::string& ending) const {
    return path_ / "files" / (std::to_string(index) + ending);
}

void SlurmFolder::create(const SweepPlan& plan) const {
    std::error_code error;
    if (!fs::create_directory(path_, error))
        throw InputError(WriteError(path_.string(), error ? error.value() : EEXIST).what());
    try {
        for (const char* folder : {"files", "logs", "shards"})
            fs::create_directory(path_ / folder);
        writeWholeFile(script(), jobScript);
        writeWholeFile(path_ / "level.json", plan.layout.level);
        for (std::size_t i = 0; i < plan.layout.levelFiles.size(); ++i) {
            writeWholeFile(levelFile(i, ".name"), plan.layout.levelFiles[i].name);
            writeWholeFile(levelFile(i, ".data"), plan.layout.levelFiles[i].contents);
        }
        if (plan.request.caseFile)
            fs::copy_file(*plan.request.caseFile, caseFile());
        writeWholeFile(path_ / "identity", identityOf(plan.digests, shards_));
    } catch (const std::exception&) {
        remove();
        throw;
    }
}

void SlurmFolder::remove() const {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void SlurmFolder::requireSame(const SweepPlan& plan) const {
    const std::string now = identityOf(plan.digests, shards_);
    const std::string then = readSnapshotFile(path_ / "identity");
    const auto differing = std::ranges::mismatch(now, then).in1;
    if (differing == now.end())
        return;
    const std::size_t line = std::string_view(now.begin(), differing).rfind('\n') + 1;
    throw errorIn("--resume",
                  fmt::format("{} has changed since the sweep was submitted; put it back, or delete "
                              "{} to start again",
                              now.substr(line, now.find(':', line) - line), path_.string()));
}

std::string SlurmFolder::levelText() const {
    return readSnapshotFile(path_ / "level.json");
}

std::vector<NamedFile> SlurmFolder::levelFiles() const {
    std::vector<NamedFile> files;
    for (std::size_t i = 0; fs::exists(levelFile(i, ".name")); ++i)
        files.push_back({readSnapshotFile(levelFile(i, ".name")), readSnapshotFile(levelFile(i, ".data"))});
    return files;
}

std::vector<std::int64_t> SlurmFolder::unfinishedShards(std::span<const fs::path> outputs) const {
    std::vector<std::int64_t> unfinished;
    for (std::int64_t i = 0; i < shards_; ++i)
        if (!std::ranges::all_of(
                outputs, [&](const fs::path& output) { return fs::exists(shard(i, formatOf(output))); }))
            unfinished.push_back(i);
    return unfinished;
}

std::vector<SlurmJob> SlurmFolder::jobs() const {
    std::vector<SlurmJob> jobs;
    std::ifstream lines(path_ / "jobs");
    for (SlurmJob job; std::getline(lines, job.id, ';') && std::getline(lines, job.cluster);)
        jobs.push_back(job);
    return jobs;
}

void SlurmFolder::noteJobs(std::span<const SlurmJob> jobs) const {
    std::string lines;
    for (const SlurmJob& job : jobs)
        lines += job.id + ";" + job.cluster + "\n";
    writeWholeFile(path_ / "jobs", lines);
}

bool SlurmFolder::merged() const {
    return fs::exists(path_ / "merged");
}

void SlurmFolder::noteMerged() const {
    writeWholeFile(path_ / "merged", "");
    fs::remove_all(path_ / "shards");
}

} // namespace ferretsim::cli
