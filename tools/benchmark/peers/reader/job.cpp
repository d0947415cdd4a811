// The command line.
#include "common/job.hpp"

#include "reader/reader.hpp"

#include <charconv>
#include <fstream>
#include <sstream>
#include <thread>

namespace peers {

namespace {

std::vector<int> selectBodies(const Level& level, const std::string& list) {
    std::set<int> chosen;
    const int count = int(level.bodies.size());
    for (int i = 0; i < count && list.empty(); ++i)
        if (level.bodies[i].type != BodyType::Static)
            chosen.insert(i);
    std::istringstream patterns(list);
    for (std::string pattern; std::getline(patterns, pattern, ',');) {
        bool found = false;
        for (int i = 0; i < count; ++i) {
            if (!level.bodies[i].matches(pattern))
                continue;
            chosen.insert(i);
            found = true;
        }
        if (!found)
            unsupported("--bodies " + pattern + " names no rigid body");
    }
    return {chosen.begin(), chosen.end()};
}

using Options = std::map<std::string, std::string>;

/// Sets the switches of `job`, collects the options that have values, and returns the level's path.
std::string readArguments(int argc, char** argv, Job& job, Options& options) {
    const Names valued{"--seconds", "--rate",   "--substeps", "--every",
                       "--threads", "--repeat", "--bodies",   "--table"};
    std::string path;
    for (int i = 1; i < argc; ++i) {
        const std::string arg = argv[i];
        if (arg == "--final")
            job.finalOnly = true;
        else if (arg == "--stats")
            job.stats = true;
        else if (valued.contains(arg))
            options[arg] = ++i < argc ? argv[i] : (invalid(arg + " needs a value"), "");
        else if (path.empty() && (arg == "-" || !arg.starts_with('-')))
            path = arg;
        else
            unsupported("argument " + arg);
    }
    if (path.empty())
        invalid("usage: RUNNER LEVEL [--seconds S] [--rate HZ] [--substeps N] [--every S | --final] "
                "[--threads N] "
                "[--repeat N] [--stats] [--bodies a,b] [--table bodies]");
    if (options.contains("--table") && options["--table"] != "bodies")
        unsupported("table " + options["--table"]);
    return path;
}

} // namespace

Job readJob(int argc, char** argv) {
    Job job;
    Options options;
    const std::string path = readArguments(argc, argv, job, options);
    const auto number = [&]<class T>(const std::string& name, T fallback) {
        if (!options.contains(name))
            return fallback;
        const std::string& text = options[name];
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), fallback);
        if (error != std::errc() || *end != 0 || !(fallback >= 0))
            invalid(name + " " + text);
        return fallback;
    };

    std::ifstream file(path);
    if (path != "-" && !file)
        invalid("cannot read " + path);
    Level& level = job.level = Reader(Json::parse(path == "-" ? std::cin : file, nullptr, true, true)).level;
    level.seconds = number("--seconds", level.seconds);
    level.rate = number("--rate", level.rate);
    level.substeps = number("--substeps", level.substeps);
    if (level.rate <= 0 || level.substeps < 1)
        invalid("rate and substeps must be positive");
    job.explicitSubsteps = number("--substeps", 1);
    job.repeat = number("--repeat", 0);
    job.threads = std::max(1, number("--threads", job.repeat ? 1 : int(std::thread::hardware_concurrency())));
    job.steps = long(std::ceil(level.seconds * level.rate - 1e-9));
    job.stride = std::max(1L, std::lround(number("--every", 0.0) * level.rate));
    job.recorded = selectBodies(level, options["--bodies"]);
    return job;
}

} // namespace peers
