// Runs a level against its `expect` and its golden files.
#pragma once

#include "study/run.hpp"

#include <filesystem>
#include <mutex>

namespace ferretsim {

struct Level;

/// From best to worst.
enum class Verdict : std::uint8_t { Passed, Failed, RunBroke, BadInput };

struct TestResult {
    Verdict verdict = Verdict::Passed;
    std::string summary;               ///< a few words: what was checked, or what failed
    std::string causes;                ///< a few whole lines for each failure
    std::string details;               ///< whole lines: warnings, and all else that is known
    std::vector<std::string> measures; ///< of the expectations that were not met
    bool goldenDiffers = false;        ///< or is missing

    void fail(Verdict how, std::string_view inShort, std::string_view lines);

    /// The causes, and then the details.
    [[nodiscard]] std::string log() const;
};

struct TestSettings {
    bool update = false;          ///< write the golden files that are missing or differ at all
    bool strict = false;          ///< a warning from the run fails it
    std::filesystem::path keepAs; ///< an HDF5 file for the run if it fails; may be empty
    Execution execution;
    Proceed proceed;
};

/// Tests that run side by side share `fileLock`. Throws InputError for a fault in `expect` or `golden`, and
/// WriteError.
TestResult testLevel(const Level& level, const TestSettings& settings, std::mutex& fileLock);

/// NAME.golden.h5 and NAME.golden.csv, whichever are there.
std::vector<std::filesystem::path> goldenFilesOf(const std::filesystem::path& level);

} // namespace ferretsim
