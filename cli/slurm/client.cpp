#include "cli/slurm/client.hpp"

#include "support/diagnostics.hpp"
#include "support/read_file.hpp"
#include "support/text.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace ferretsim::cli {
namespace {

constexpr std::size_t longestSlurmAnswer = std::size_t{1} << 28;

/// Without the variables that would filter what squeue lists and scancel cancels, or would make sbatch do
/// what --sbatch may not ask for.
std::vector<char*> environmentFor(const std::string& command) {
    const std::vector<std::string_view> dropped =
        command == "sbatch" ? std::vector<std::string_view>{"SBATCH_ARRAY_INX=", "SBATCH_WAIT="}
                            : std::vector<std::string_view>{"SQUEUE_", "SCANCEL_", "SLURM_CLUSTERS="};
    std::vector<char*> kept;
    for (char** entry = environ; *entry != nullptr; ++entry)
        if (std::ranges::none_of(
                dropped, [&](std::string_view start) { return std::string_view(*entry).starts_with(start); }))
            kept.push_back(*entry);
    kept.push_back(nullptr);
    return kept;
}

/// What the command prints. Its warnings and errors go straight to the user.
std::string askSlurm(std::vector<std::string> words) {
    const std::vector<char*> environment = environmentFor(words.front());
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (std::string& word : words)
        argv.push_back(word.data());
    argv.push_back(nullptr);

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot run " + words.front());
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child = 0;
    const int problem =
        posix_spawnp(&child, argv.front(), &actions, nullptr, argv.data(), environment.data());
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    std::FILE* stream = fdopen(ends[0], "r");
    if (stream == nullptr)
        throw std::system_error(errno, std::generic_category(), "cannot read from " + words.front());
    std::string answer = readStream(stream, longestSlurmAnswer);
    std::fclose(stream);

    if (problem == ENOENT)
        throw InputError("there is no " + words.front() +
                         " on PATH; --slurm needs a machine that can submit to Slurm");
    if (problem != 0)
        throw InputError("cannot run " + words.front() + ": " + std::generic_category().message(problem));
    int status = 0;
    if (waitpid(child, &status, 0) != child || status != 0)
        throw InputError(words.front() + " failed, for the reason above");
    return answer;
}

std::string askAbout(const SlurmJob& job, std::vector<std::string> words) {
    return askSlurm(job.onItsCluster(std::move(words)));
}

std::string doubling(char special, const std::string& text) {
    std::string doubled;
    for (const char letter : text)
        doubled.append(letter == special ? 2 : 1, letter);
    return doubled;
}

} // namespace

std::vector<std::string> SlurmJob::onItsCluster(std::vector<std::string> words) const {
    if (!cluster.empty())
        words.push_back("--clusters=" + cluster);
    return words;
}

std::int64_t slurmArrayLimit() {
    askSlurm({"sbatch", "--version"}); // the command that users know is the one to miss first
    std::istringstream words(askSlurm({"scontrol", "show", "config"}));
    std::int64_t limit = 0;
    for (std::string word; words >> word;)
        if (word == "MaxArraySize" && words >> word >> limit)
            return limit;
    throw InputError("scontrol show config gives no MaxArraySize");
}

SlurmJob submitJob(const std::vector<std::string>& arguments) {
    std::vector<std::string> words{"sbatch", "--parsable"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    const std::string answer(trimmed(askSlurm(std::move(words))));
    const std::string line = answer.substr(answer.rfind('\n') + 1); // a site's wrapper may speak first
    const std::size_t split = line.find(';');
    SlurmJob job{line.substr(0, split), split == std::string::npos ? "" : line.substr(split + 1)};
    if (job.id.empty() || job.id.find_first_not_of("0123456789") != std::string::npos)
        throw InputError("sbatch answered " + inQuotes(answer) + ", which is no job's number");
    return job;
}

void cancelJob(const SlurmJob& job) {
    askAbout(job, {"scancel", job.id});
}

bool isQueued(const SlurmJob& job) {
    // Asked for by number, a job that Slurm has forgotten would be an error.
    const std::string ids = askAbout(job, {"squeue", "--me", "--all", "--noheader", "--format=%F"});
    return ("\n" + ids).find("\n" + job.id + "\n") != std::string::npos;
}

std::string arrayIndices(std::span<const std::int64_t> indices) {
    std::string list;
    for (std::size_t first = 0, last = 0; first < indices.size(); first = ++last) {
        while (last + 1 < indices.size() && indices[last + 1] == indices[last] + 1)
            ++last;
        list += fmt::format("{}{}", first == 0 ? "" : ",", indices[first]);
        if (last > first)
            list += fmt::format("-{}", indices[last]);
    }
    return list;
}

std::string logPattern(const std::filesystem::path& folder, const std::string& stem,
                       const std::string& plainStem) {
    const std::string path = std::filesystem::absolute(folder).string();
    // A backslash anywhere turns off every % symbol.
    if (path.find('\\') != std::string::npos)
        return doubling('\\', path) + "/" + plainStem + ".log";
    return doubling('%', path) + "/" + stem + ".log";
}

} // namespace ferretsim::cli
