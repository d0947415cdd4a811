// Finds levels, and tests them side by side.
#pragma once

#include "level/spec/level.hpp"
#include "study/test/level_test.hpp"

namespace ferretsim {

struct TestReport {
    std::string level;
    TestResult result;
    double seconds = 0; ///< of wall time
};

struct SuiteSettings {
    bool update = false;                         ///< as in TestSettings
    bool strict = false;                         ///< any warning fails a level
    std::optional<std::filesystem::path> keepIn; ///< a folder for the runs that fail
    Execution execution;                         ///< its threads are shared among the levels
    std::function<Level(const std::string& file, Diagnostics&)> load; ///< called on any thread
    std::function<bool()> stopped;                                    ///< likewise

    /// Called in order, on the calling thread, as soon as a level and all before it are done. It may add to
    /// the log.
    std::function<void(TestReport&)> finished;
};

/// The named files, and in order of their names the .json files in and below the named folders, except hidden
/// ones. None is there twice. Throws InputError for a path that leads to no level.
std::vector<std::filesystem::path> findLevels(std::span<const std::string> paths);

/// A report for each level or, if it was stopped, for the first few. There must be at least one level.
std::vector<TestReport> testLevels(std::span<const std::filesystem::path> levels, const SuiteSettings& suite);

} // namespace ferretsim
