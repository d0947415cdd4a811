#include "study/test/suite.hpp"

#include "support/failure.hpp"
#include "support/read_file.hpp"
#include "support/start_thread.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <set>
#include <thread>

namespace ferretsim {
namespace fs = std::filesystem;
namespace {

/// Whether it has expectations or a golden file. Adds the files that it includes.
bool hasChecks(const fs::path& level, std::set<fs::path>& included) {
    const ItemSink onlyIncludes = [](const Json& list, const Json& /*item*/) {
        return !equalIgnoringCase(list.key, "include");
    };
    Json root;
    try {
        root = parseJson(readFile(level.string(), mostLevelBytes), level.string(), onlyIncludes);
    } catch (const std::runtime_error&) {
        return true; // so that its test says what is wrong
    }
    if (const Json* includes = root.member("include"))
        for (const Json& entry : includes->items)
            if (std::error_code unfound; const Json* file = entry.member("file"))
                included.insert(fs::weakly_canonical(level.parent_path() / file->text, unfound));
    return root.member("expect") != nullptr || root.member("golden") != nullptr ||
           !goldenFilesOf(level).empty();
}

/// A prefab or a base is tested through the levels that include it.
void dropMereIncludes(std::vector<fs::path>& levels) {
    std::set<fs::path> included;
    std::set<fs::path> unchecked;
    for (const fs::path& level : levels)
        if (!hasChecks(level, included))
            unchecked.insert(level);
    std::vector<fs::path> kept = levels;
    std::erase_if(kept, [&](const fs::path& level) {
        return unchecked.contains(level) && included.contains(fs::weakly_canonical(level));
    });
    if (!kept.empty()) // or else they include each other, which their tests will say
        levels = std::move(kept);
}

std::vector<fs::path> levelsBelow(const fs::path& folder) {
    std::vector<fs::path> levels;
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry)
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (equalIgnoringCase(entry->path().extension().string(), ".json") && !entry->is_directory())
            levels.push_back(folder == "." ? entry->path().lexically_normal() : entry->path());
    if (levels.empty())
        throw InputError("there is no .json file in or below " + folder.string());
    std::ranges::sort(levels);
    dropMereIncludes(levels);
    return levels;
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

/// Whatever goes wrong with one level, the others are still tested.
TestResult attemptTest(const std::string& file, const SuiteSettings& suite, const TestSettings& settings,
                       std::mutex& fileLock) {
    TestResult result;
    try {
        Diagnostics warnings;
        const Level level = suite.load(file, warnings);
        if (settings.strict && warnings.warningCount() > 0) {
            result.fail(Verdict::BadInput, "--strict allows no warnings", warnings.text());
        } else {
            result = testLevel(level, settings, fileLock);
            result.details.insert(0, warnings.text());
        }
    } catch (const InputError& error) {
        result.fail(Verdict::BadInput, "bad input", std::string(error.what()) + "\n");
    } catch (const std::exception& error) {
        result.fail(Verdict::RunBroke, "the run broke off", fmt::format("error: {}\n", causeOf(error)));
    }
    return result;
}

TestReport reportOn(const std::string& file, const SuiteSettings& suite, const TestSettings& settings,
                    std::mutex& fileLock) {
    TestResult result;
    Stopwatch stopwatch;
    stopwatch.time([&] { result = attemptTest(file, suite, settings, fileLock); });
    return {file, std::move(result), stopwatch.seconds()};
}

} // namespace

std::vector<fs::path> findLevels(std::span<const std::string> paths) {
    std::vector<fs::path> levels;
    std::set<fs::path> seen;
    try {
        for (const fs::path path : paths) {
            if (path == "-")
                throw InputError("a level to test must be a file, since its golden file lies beside it");
            if (!fs::exists(path))
                throw InputError("there is no file or folder " + path.string());
            // Two links to one level are two tests, each with its own golden file.
            for (const fs::path& level : fs::is_directory(path) ? levelsBelow(path) : std::vector{path})
                if (seen.insert(fs::canonical(fs::absolute(level).parent_path()) / level.filename()).second)
                    levels.push_back(level);
        }
    } catch (const fs::filesystem_error& error) {
        throw InputError(std::string("cannot search for levels: ") + error.what());
    }
    return levels;
}

std::vector<TestReport> testLevels(std::span<const fs::path> levels, const SuiteSettings& suite) {
    const int workerCount = static_cast<int>(std::min<std::size_t>(suite.execution.threads, levels.size()));
    Execution execution = suite.execution;
    execution.threads /= workerCount;
    const std::vector<fs::path> kept =
        suite.keepIn ? keptNames(levels, *suite.keepIn) : std::vector<fs::path>(levels.size());
    std::mutex fileLock;
    std::vector<std::promise<TestReport>> promises(levels.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&](const std::stop_token& stop) {
        const Proceed proceed = [&](double /*done*/) { return !stop.stop_requested() && !suite.stopped(); };
        for (std::size_t i = next++; i < levels.size(); i = next++) {
            try {
                const TestSettings settings{suite.update, suite.strict, kept[i], execution, proceed};
                promises[i].set_value(proceed(0) ? reportOn(levels[i].string(), suite, settings, fileLock)
                                                 : TestReport{});
            } catch (const std::bad_alloc&) {
                promises[i].set_exception(std::current_exception());
            }
        }
    };
    std::vector<std::jthread> workers(workerCount);
    for (std::jthread& worker : workers)
        worker = startThread(workers.size(), work);

    std::vector<TestReport> reports;
    for (std::promise<TestReport>& promise : promises) {
        TestReport report = promise.get_future().get();
        if (suite.stopped())
            break;
        suite.finished(reports.emplace_back(std::move(report)));
    }
    return reports;
}

} // namespace ferretsim
