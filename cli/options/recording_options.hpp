#pragma once

#include "cli/options/arguments.hpp"
#include "study/recording.hpp"

#include <filesystem>

namespace ferretsim::cli {

/// The flags that say what is recorded, and where. For a bad value the functions throw InputError.
class RecordingOptions {
public:
    /// The help lists the tables `offered`.
    void addTo(Arguments& arguments, const std::vector<const Table*>& offered = allTables());

    /// The outputs that hold tables, and the two other kinds.
    [[nodiscard]] std::vector<std::filesystem::path> files() const;
    [[nodiscard]] std::vector<std::filesystem::path> pages() const;
    [[nodiscard]] std::vector<std::filesystem::path> animations() const;

    [[nodiscard]] bool namesOutput() const { return !files_.empty(); }
    [[nodiscard]] bool namesTable() const { return !tables_.empty(); }

    void setFiles(std::vector<std::string> files) { files_ = std::move(files); }

    /// Those that any output needs, starting with the one that a CSV holds.
    [[nodiscard]] std::vector<const Table*> tables() const;

    /// The further columns that are asked for, each of which one of the `tables` must have.
    [[nodiscard]] std::vector<std::string> columns(std::span<const Table* const> tables) const;

    /// Without those.
    [[nodiscard]] Selection selection(const Level& level) const;

    /// Empty unless a flag gives it.
    [[nodiscard]] std::optional<Sampling> sampling(const Clock& clock) const;

private:
    std::vector<std::string> files_;
    std::vector<std::string> tables_;
    std::vector<std::string> bodies_;
    std::vector<std::string> columns_;
    std::optional<std::string> every_;
    bool final_ = false;
};

} // namespace ferretsim::cli
