#include "cli/options/level_options.hpp"

#include "control/controller.hpp"
#include "level/load.hpp"
#include "support/relocation.hpp"

#include <algorithm>

namespace ferretsim::cli {

void LevelOptions::addTo(Arguments& arguments) {
    arguments.group("The level");
    arguments.option("--seconds", "S", seconds_, "How long to run");
    arguments.option("--rate", "HZ", rate_, "Steps a second");
    arguments.option("--substeps", "N", substeps_, "The usual number of substeps in a step");
    arguments.option("--set", "PATH=VALUE", assignments_, "Change any of its values; may be repeated");
    arguments.flag("--keep-going", keepGoing_, "Go on past a joint that cannot be built");
    addImportOptionsTo(arguments);
}

void LevelOptions::addImportOptionsTo(Arguments& arguments) {
    arguments.flag("--strict", strict_, "Treat warnings as errors");
    arguments.flag("--fixed-base", fixedBase_, "Make a URDF's root link static");
    arguments.flag("--self-collide", selfCollide_, "Let a URDF's links collide with each other");
    arguments.option("--package", "NAME=DIR", packages_,
                     "Where a URDF's package://NAME/ is; may be repeated");
}

LoadOptions LevelOptions::loadOptionsFor(const std::string& file) const {
    LoadOptions options{keepGoing_, {fixedBase_, selfCollide_}};
    for (const std::string& package : packages_) {
        const std::size_t sign = package.find('=');
        if (sign == 0 || sign == std::string::npos || sign + 1 == package.size())
            throw errorIn("--package " + package, "expected NAME=DIR, such as arm=../arm_description");
        options.import.packages[package.substr(0, sign)] = Relocation("-", file)(package.substr(sign + 1));
    }
    return options;
}

Level LevelOptions::load(const std::string& file, Diagnostics& diagnostics) const {
    const auto written = std::ranges::find(snapshotFiles_, ownNameOf(file), &NamedFile::name);
    if (snapshot_ && written == snapshotFiles_.end())
        return parseLevel(*snapshot_, file, {}, diagnostics, snapshotFiles_, {keepGoing_});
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
    Level level = snapshot_ ? parseLevel(written->contents, file, assignments, diagnostics, snapshotFiles_,
                                         loadOptionsFor(file))
                            : loadLevel(file, assignments, diagnostics, loadOptionsFor(file));
    checkScript(level, diagnostics);
    diagnostics.throwIfErrors();
    return level;
}

std::vector<std::string> LevelOptions::words() const {
    std::vector<std::string> words;
    for (const std::string& assignment : assignments_)
        words.insert(words.end(), {"--set", assignment});
    for (const auto& [flag, value] :
         {std::pair{"--seconds", seconds_}, {"--rate", rate_}, {"--substeps", substeps_}})
        if (value)
            words.insert(words.end(), {flag, *value});
    for (const std::string& package : packages_)
        words.insert(words.end(), {"--package", package});
    for (const auto& [flag, isGiven] : {std::pair{"--strict", strict_},
                                        {"--keep-going", keepGoing_},
                                        {"--fixed-base", fixedBase_},
                                        {"--self-collide", selfCollide_}})
        if (isGiven)
            words.emplace_back(flag);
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
