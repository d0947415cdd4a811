// ferretsim test PATH...
#include "files/output_files.hpp"
#include "interruption.hpp"
#include "level_options.hpp"
#include "machine_options.hpp"
#include "model/compile.hpp"
#include "study/expectations.hpp"
#include "study/junit.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <set>
#include <thread>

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

/// DIR/NAME.h5, with a number added where levels in different folders share a name.
std::vector<fs::path> keptNames(std::span<const fs::path> levels, const fs::path& folder) {
    std::vector<fs::path> names;
    std::set<std::string> taken;
    for (const fs::path& level : levels) {
        std::string name = level.stem().string();
        for (int number = 2; !taken.insert(name).second; ++number)
            name = fmt::format("{}-{}", level.stem().string(), number);
        names.push_back(folder / (name + ".h5"));
    }
    return names;
}

class TestSuite {
public:
    TestSuite(const TestOptions& options, std::vector<fs::path> levels)
        : options_(options), levels_(std::move(levels)), execution_(options.machine.execution()),
          keptNames_(options.keep ? keptNames(levels_, *options.keep)
                                  : std::vector<fs::path>(levels_.size())) {}

    /// Prints each level's entry as soon as it and all before it are done.
    std::vector<TestReport> run() {
        const int workerCount = static_cast<int>(std::min<std::size_t>(execution_.threads, levels_.size()));
        execution_.threads /= workerCount;
        std::vector<std::promise<TestReport>> promises(levels_.size());
        std::atomic<std::size_t> next = 0;
        std::vector<std::jthread> workers(workerCount);
        for (std::jthread& worker : workers)
            worker = std::jthread([&](const std::stop_token& stop) {
                for (std::size_t i = next++; i < levels_.size(); i = next++)
                    promises[i].set_value(stop.stop_requested() || interrupted() ? TestReport{}
                                                                                 : reportOn(i, stop));
            });

        std::vector<TestReport> reports;
        for (std::promise<TestReport>& promise : promises) {
            reports.push_back(promise.get_future().get());
            if (interrupted())
                break;
            print(entryOf(reports.back()));
        }
        return reports;
    }

private:
    static std::string entryOf(const TestReport& report) {
        const TestResult& result = report.result;
        std::string entry = fmt::format("{} {}: {}\n", result.verdict == Verdict::Passed ? "ok  " : "FAIL",
                                        report.level, result.summary);
        for (std::size_t start = 0; start < result.log.size();) {
            const std::size_t end = result.log.find('\n', start) + 1;
            entry.append("     ").append(result.log, start, end - start);
            start = end;
        }
        return entry;
    }

    TestReport reportOn(std::size_t index, const std::stop_token& stop) {
        const auto start = std::chrono::steady_clock::now();
        const TestSettings settings{
            options_.update, options_.level.strict(), keptNames_[index], execution_,
            [&](double /*done*/) { return !stop.stop_requested() && !interrupted(); }};
        TestReport report{levels_[index].string(), {}};
        report.result = resultOf(report.level, settings);
        if (report.result.verdict != Verdict::Passed)
            report.result.log += advice(report.level, report.result);
        report.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        return report;
    }

    /// Whatever goes wrong with one level, the others are still tested.
    TestResult resultOf(const std::string& file, const TestSettings& settings) {
        TestResult result;
        try {
            Diagnostics warnings;
            const Level level = options_.level.load(file, warnings);
            if (settings.strict && warnings.warningCount() > 0)
                result.fail(Verdict::BadInput, "--strict allows no warnings", "");
            else
                result = testLevel(level, settings, fileLock_);
            result.log.insert(0, warnings.text());
        } catch (const InputError& error) {
            result.fail(Verdict::BadInput, "bad input", std::string(error.what()) + "\n");
        } catch (const std::exception& error) {
            result.fail(Verdict::RunBroke, "the run broke off", fmt::format("error: {}\n", error.what()));
        }
        return result;
    }

    [[nodiscard]] std::string advice(const std::string& file, const TestResult& result) const {
        std::string level = shellQuoted(file.starts_with('-') ? "./" + file : file);
        for (const std::string& word : options_.level.words())
            level += ' ' + shellQuoted(word);
        std::string text = "To repeat: ferretsim test " + level + "\n";
        if (!result.measures.empty()) {
            text += "To measure: ferretsim run " + level;
            for (const std::string& measure : result.measures)
                text += " --measure " + shellQuoted(measure);
            text += '\n';
        }
        if (result.goldenDiffers && result.measures.empty() && !options_.level.changesLevel())
            text += "To accept this run: ferretsim test " + level + " --update\n";
        return text;
    }

    const TestOptions& options_;
    std::vector<fs::path> levels_;
    Execution execution_;
    std::vector<fs::path> keptNames_; ///< empty paths without --keep
    std::mutex fileLock_;
};

int exitCodeOf(Verdict verdict) {
    constexpr std::array codes{exitDone, exitDiffers, exitRunFailed, exitBadInput};
    return codes.at(static_cast<std::size_t>(verdict));
}

} // namespace

int testCommand(Words words) {
    const TestOptions options = parseTestOptions(words);
    const std::vector<fs::path> levels = findLevels(options.paths);
    TestSuite suite(options, levels);
    if (options.update)
        refuseBadLevels(levels, options.level);
    deferInterruptions();
    std::unique_ptr<PendingFile> junit = options.junit ? openJunitFile(*options.junit) : nullptr;

    const std::vector<TestReport> reports = suite.run();
    if (interrupted()) {
        junit.reset();
        resumeInterruption();
    }
    if (junit) {
        TextOutput output(junit->scratch(), options.junit.value_or(""));
        output.write(junitXml(reports));
        output.close();
        junit->keep();
    }
    const auto verdictOf = [](const TestReport& report) { return report.result.verdict; };
    const auto passed = std::ranges::count(reports, Verdict::Passed, verdictOf);
    print(fmt::format("{} passed, {} failed\n", passed, std::ssize(reports) - passed));
    return exitCodeOf(verdictOf(*std::ranges::max_element(reports, {}, verdictOf)));
}

} // namespace ferretsim::cli
