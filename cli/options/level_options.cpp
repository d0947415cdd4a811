#include "cli/options/level_options.hpp"

#include "level/load.hpp"

#include <algorithm>

namespace ferretsim::cli {

void LevelOptions::addTo(Arguments& arguments) {
    arguments.group("The level");
    arguments.option("--seconds", "S", seconds_, "How long to run");
    arguments.option("--rate", "HZ", rate_, "Steps a second");
    arguments.option("--substeps", "N", substeps_, "The usual number of substeps in a step");
    arguments.option("--set", "PATH=VALUE", assignments_, "Change any of its values; may be repeated");
    arguments.flag("--strict", strict_, "Treat warnings as errors");
    arguments.flag("--keep-going", keepGoing_, "Go on past a joint that cannot be built");
}

Level LevelOptions::load(const std::string& file, Diagnostics& diagnostics) const {
    const auto written = std::ranges::find(snapshotFiles_, ownNameOf(file), &NamedFile::name);
    if (snapshot_ && written == snapshotFiles_.end())
        return parseLevel(*snapshot_, file, {}, diagnostics, snapshotFiles_, keepGoing_);
    std::vector<Assignment> assignments;
    assignments.reserve(assignments_.size());
    for (const std::string& text : assignments_)
        assignments.push_back(parseAssignment(text));
    const auto setTime = [&](const std::string& key, const std::optional<std::string>& value) {
        if (value)
            assignments.push_back({"time." + key, *value, "--" + key + " " + *value});
    };
    setTime("seconds", seconds_);
    setTime("rate", rate_);
    setTime("substeps", substeps_);
    if (snapshot_)
        return parseLevel(written->contents, file, assignments, diagnostics, snapshotFiles_, keepGoing_);
    return loadLevel(file, assignments, diagnostics, keepGoing_);
}

std::vector<std::string> LevelOptions::words() const {
    std::vector<std::string> words;
    for (const std::string& assignment : assignments_)
        words.insert(words.end(), {"--set", assignment});
    for (const auto& [flag, value] :
         {std::pair{"--seconds", seconds_}, {"--rate", rate_}, {"--substeps", substeps_}})
        if (value)
            words.insert(words.end(), {flag, *value});
    if (strict_)
        words.emplace_back("--strict");
    if (keepGoing_)
        words.emplace_back("--keep-going");
    return words;
}

void LevelOptions::reportWarnings(const std::string& file, const Diagnostics& diagnostics) const {
    report(diagnostics.text());
    if (strict_ && diagnostics.warningCount() > 0)
        throw errorIn(file, "--strict allows no warnings");
}

std::vector<std::filesystem::path> inputsOf(const std::string& levelFile, std::span<const NamedFile> files) {
    std::vector<std::filesystem::path> inputs{levelFile == "-" ? "/dev/stdin" : levelFile};
    for (const NamedFile& file : files)
        inputs.push_back(std::filesystem::path(levelFile).parent_path() / file.name);
    return inputs;
}

} // namespace ferretsim::cli
