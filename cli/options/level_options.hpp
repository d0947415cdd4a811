#pragma once

#include "cli/options/arguments.hpp"
#include "level/load.hpp"

#include <filesystem>

namespace ferretsim::cli {

/// The flags that change a level, or how strictly it is read.
class LevelOptions {
public:
    void addTo(Arguments& arguments);

    /// Only those that a model's translation heeds.
    void addImportOptionsTo(Arguments& arguments);

    /// Throws InputError.
    [[nodiscard]] Level load(const std::string& file, Diagnostics& diagnostics) const;

    /// From now on load() reads nothing, and takes this level, to which the flags have been applied already.
    /// If the files have it as it was written, with its parameters, it takes that one and applies them.
    void useSnapshot(std::string text, std::vector<NamedFile> files) {
        snapshot_ = std::move(text);
        snapshotFiles_ = std::move(files);
    }
    [[nodiscard]] const std::vector<NamedFile>& snapshotFiles() const { return snapshotFiles_; }

    /// Prints them, and under --strict throws InputError if there are any.
    void reportWarnings(const std::string& file, const Diagnostics& diagnostics) const;

    [[nodiscard]] bool strict() const { return strict_; }
    [[nodiscard]] bool setsSeconds() const { return seconds_.has_value(); }
    [[nodiscard]] bool changesLevel() const {
        return !assignments_.empty() || seconds_ || rate_ || substeps_;
    }

    /// The flags that were given, for another command line.
    [[nodiscard]] std::vector<std::string> words() const;

private:
    [[nodiscard]] LoadOptions loadOptionsFor(const std::string& file) const;

    std::vector<std::string> packages_;
    std::vector<std::string> assignments_;
    std::optional<std::string> seconds_;
    std::optional<std::string> rate_;
    std::optional<std::string> substeps_;
    std::optional<std::string> snapshot_;
    std::vector<NamedFile> snapshotFiles_;
    bool strict_ = false;
    bool keepGoing_ = false;
    bool fixedBase_ = false;
    bool selfCollide_ = false;
};

/// What no output may replace: the level's file, as it was typed, and then the files that it names.
std::vector<std::filesystem::path> inputsOf(const std::string& levelFile, std::span<const NamedFile> files);

} // namespace ferretsim::cli
