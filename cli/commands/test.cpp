// ferretsim test PATH...
#include "cli/interruption.hpp"
#include "cli/options/level_options.hpp"
#include "cli/options/machine_options.hpp"
#include "files/pending_file.hpp"
#include "model/compile.hpp"
#include "study/test/expectations.hpp"
#include "study/test/junit.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace ferretsim::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* testExamples = R"(Examples:
  ferretsim test levels
  ferretsim test levels/door.json --update
  ferretsim test levels --junit report.xml --keep failed

Exit codes: 0 all pass; 1 a test fails; 2 bad input; 3 a run broke off.)";

struct TestOptions {
    std::vector<std::string> paths;
    bool update = false;
    std::optional<std::string> junit;
    std::optional<std::string> keep;
    LevelOptions level;
    MachineOptions machine;
};

TestOptions parseTestOptions(Words words) {
    Arguments arguments(
        "ferretsim test",
        "Runs levels, checks what each lists under \"expect\", and compares the run with the\n"
        "NAME.golden.h5 or NAME.golden.csv beside the level.",
        testExamples);
    TestOptions options;
    arguments.positional("PATH", options.paths, "Level files, or folders to search for .json files");
    arguments.flag("--update", options.update, "Write the golden files, except where an expectation fails");
    arguments.option("--junit", "FILE", options.junit, "Write a report in JUnit's XML");
    arguments.option("--keep", "DIR", options.keep, "Save each run that fails there, as HDF5");
    options.level.addTo(arguments);
    options.machine.addTo(arguments);
    arguments.parse(words);
    if (options.update && options.level.changesLevel())
        throw InputError(
            "--update records each level as its file has it; leave out --set and the time options");
    if (options.keep &&
        (options.keep->empty() || (fs::exists(*options.keep) && !fs::is_directory(*options.keep))))
        throw errorIn("--keep " + *options.keep, "expected a folder");
    return options;
}

/// So that bad input stops an update before any file is replaced.
void refuseBadLevels(std::span<const fs::path> levels, const LevelOptions& options) {
    bool allGood = true;
    for (const fs::path& file : levels) {
        try {
            Diagnostics diagnostics;
            const Level level = options.load(file.string(), diagnostics);
            checkTestKeys(level, compile(level).clock, diagnostics);
            diagnostics.throwIfErrors();
            if (options.strict())
                options.reportWarnings(level.file, diagnostics);
        } catch (const InputError& error) {
            report(std::string(error.what()) + "\n");
            allGood = false;
        }
    }
    if (!allGood)
        throw InputError("no golden file is updated while a level has errors");
}

/// What a mistyped `--junit` would take for its file is most likely a level, so those endings are refused.
std::unique_ptr<PendingFile> openJunitFile(const fs::path& file) {
    const std::string ending = lowercase(file.extension().string());
    if (ending == ".json" || ending == ".h5" || ending == ".csv" || file.empty())
        throw errorIn("--junit " + file.string(), "expected a name for the report, such as report.xml");
    return std::make_unique<PendingFile>(file);
}

/// The commands that follow up a failure.
std::string adviceOn(const TestReport& report, const LevelOptions& options) {
    const TestResult& result = report.result;
    std::string level = shellQuoted(report.level.starts_with('-') ? "./" + report.level : report.level);
    for (const std::string& word : options.words())
        level += ' ' + shellQuoted(word);
    std::string text = "To repeat: ferretsim test " + level + "\n";
    if (!result.measures.empty()) {
        text += "To measure: ferretsim run " + level;
        for (const std::string& measure : result.measures)
            text += " --measure " + shellQuoted(measure);
        text += '\n';
    }
    if (result.goldenDiffers && result.measures.empty() && !options.changesLevel())
        text += "To accept this run: ferretsim test " + level + " --update\n";
    return text;
}

std::string entryOf(const TestReport& report) {
    const TestResult& result = report.result;
    std::string entry = fmt::format("{} {}: {}\n", result.verdict == Verdict::Passed ? "ok  " : "FAIL",
                                    report.level, result.summary);
    std::istringstream log(result.log());
    for (std::string line; std::getline(log, line);)
        entry += (line.empty() ? "" : "     ") + line + '\n';
    return entry;
}

SuiteSettings suiteSettingsOf(const TestOptions& options) {
    SuiteSettings suite;
    suite.update = options.update;
    suite.strict = options.level.strict();
    suite.keepIn = options.keep;
    suite.execution = options.machine.execution();
    suite.load = [&](const std::string& file, Diagnostics& warnings) {
        return options.level.load(file, warnings);
    };
    suite.stopped = interrupted;
    suite.finished = [&](TestReport& report) {
        if (report.result.verdict != Verdict::Passed)
            report.result.causes += adviceOn(report, options.level);
        print(entryOf(report));
    };
    return suite;
}

int exitCodeOf(Verdict verdict) {
    constexpr std::array codes{exitDone, exitDiffers, exitRunFailed, exitBadInput};
    return codes.at(static_cast<std::size_t>(verdict));
}

} // namespace

int testCommand(Words words) {
    const TestOptions options = parseTestOptions(words);
    const std::vector<fs::path> levels = findLevels(options.paths);
    const SuiteSettings suite = suiteSettingsOf(options);
    if (options.update)
        refuseBadLevels(levels, options.level);
    const DeferredInterruption interruption;
    const std::unique_ptr<PendingFile> junit = options.junit ? openJunitFile(*options.junit) : nullptr;

    const std::vector<TestReport> reports = testLevels(levels, suite);
    if (interrupted())
        return exitRunFailed;
    if (junit) {
        junit->write(junitXml(reports));
        junit->keep();
    }
    const auto verdictOf = [](const TestReport& report) { return report.result.verdict; };
    const auto passed = std::ranges::count(reports, Verdict::Passed, verdictOf);
    print(fmt::format("{} passed, {} failed\n", passed, std::ssize(reports) - passed));
    return exitCodeOf(verdictOf(*std::ranges::max_element(reports, {}, verdictOf)));
}

} // namespace ferretsim::cli
