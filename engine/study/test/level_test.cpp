#include "study/test/level_test.hpp"

#include "files/scratch_folder.hpp"
#include "model/compile.hpp"
#include "simulation/run_warnings.hpp"
#include "study/recording.hpp"
#include "study/stored_tables.hpp"
#include "study/test/expectations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

namespace ferretsim {
namespace fs = std::filesystem;
namespace {

/// Puts a copy in place of `target` in one step.
void replaceWithCopy(const fs::path& target, const fs::path& source) {
    PendingFile pending(target);
    const fs::perms permissions = fs::status(pending.scratch()).permissions();
    std::error_code error;
    if (!fs::copy_file(source, pending.scratch(), fs::copy_options::overwrite_existing, error))
        throw WriteError(target.string(), error.message());
    fs::permissions(pending.scratch(), permissions, error);
    pending.keep();
}

class LevelTest {
public:
    LevelTest(const Level& level, const TestSettings& settings, std::mutex& fileLock)
        : level_(level), settings_(settings), fileLock_(fileLock), model_(compile(level)),
          goldens_(goldenFilesOf(level.file)) {
        Diagnostics diagnostics;
        checkMeasures(level, diagnostics);
        expectations_ = expectationsOf(level, model_.clock, diagnostics);
        rules_ = goldenRulesOf(level, model_.clock, diagnostics);
        diagnostics.throwIfErrors();
        if (settings.update && goldens_.empty())
            goldens_.push_back(firstGoldenName());
        if (!goldens_.empty())
            scratch_.emplace();
    }

    TestResult perform() {
        checkThatThereIsSomethingToCheck();
        if (expectations_.empty() && goldens_.empty())
            return result_;
        if (runToEnd()) {
            checkExpectations();
            if (!settings_.update)
                std::ranges::for_each(goldens_, [&](const fs::path& golden) { compareWith(golden); });
            else if (result_.verdict == Verdict::Passed)
                std::ranges::for_each(goldens_, [&](const fs::path& golden) { update(golden); });
            else
                result_.causes += "No golden file is written from a run that fails.\n";
        }
        if (result_.verdict != Verdict::Passed && !settings_.keepAs.empty())
            keepRun();
        return result_;
    }

private:
    [[nodiscard]] fs::path firstGoldenName() const {
        return fs::path(level_.file).replace_extension(".golden.h5");
    }

    /// Where this run is recorded, in the form of that golden file.
    [[nodiscard]] fs::path recordFor(const fs::path& golden) const {
        return scratch_.value() / ("run" + golden.extension().string());
    }

    /// Adds to the summary of a test that has not failed.
    void note(const std::string& words) {
        if (result_.verdict == Verdict::Passed)
            result_.summary += (result_.summary.empty() ? "" : "; ") + words;
    }

    void failAt(Place place, const std::string& path, std::string_view inShort, const std::string& message) {
        result_.fail(Verdict::Failed, inShort,
                     describe(diagnosticAt(level_, Severity::Error, place, path, message)) + '\n');
    }

    void checkThatThereIsSomethingToCheck() {
        if (!goldens_.empty())
            return;
        if (const Place* place = level_.source.find("golden"))
            failAt(*place, "golden", "no golden file",
                   "there is no " + firstGoldenName().string() + " or .csv");
        else if (expectations_.empty())
            result_.fail(Verdict::Failed, "nothing to check",
                         level_.file + " has no \"expect\", and there is no " + firstGoldenName().string() +
                             " or .csv\n");
        result_.goldenDiffers = result_.verdict != Verdict::Passed;
    }

    /// A golden file keeps the tables that it was made with.
    [[nodiscard]] RecordingPlan planFor(const fs::path& golden) const {
        RecordingPlan plan{{}, rules_.selection, rules_.sampling};
        std::vector<const Table*>& tables = plan.tables;
        try {
            const std::scoped_lock lock(fileLock_);
            const std::unique_ptr<OutputReader> file = openOutput(golden);
            tables = tablesIn(*file);
            plan.selection.columns = furtherColumnsIn(*file);
        } catch (const InputError&) {
            tables.clear(); // it is yet to be written, or comparing with it will say what is wrong
        }
        if (formatOf(golden) == FileFormat::Hdf5)
            tables = joined(tables, standardTables());
        else
            tables = {tables.empty() ? &bodiesTable() : tables.front()};
        return plan;
    }

    bool runToEnd() {
        Run run(model_, settings_.execution);
        std::list<Recording> recordings;
        std::vector<Observer*> observers;
        for (const fs::path& golden : goldens_) {
            const RecordingPlan plan = planFor(golden);
            const std::array files{recordFor(golden)};
            observers.push_back(recordings.emplace_back(level_, run, plan, files, &fileLock_).observer());
        }
        for (Expectation& expectation : expectations_)
            observers.push_back(&expectation.measure);
        try {
            if (!run.toEnd(observers, settings_.proceed)) {
                result_.fail(Verdict::RunBroke, "interrupted", "");
                return false;
            }
        } catch (const NonFiniteState& error) {
            result_.fail(Verdict::RunBroke, "the run broke off",
                         level_.file + ": error: " + error.what() + '\n');
            return false;
        }
        for (Recording& recording : recordings)
            recording.finish(Completeness::Whole);
        for (const Diagnostic& warning : runWarningsOf(level_.file, model_, run.state())) {
            if (settings_.strict)
                result_.fail(Verdict::RunBroke, "--strict allows no warnings", describe(warning) + '\n');
            else
                result_.details += describe(warning) + '\n';
        }
        return true;
    }

    void checkExpectations() {
        constexpr std::size_t mostLeading = 3;
        std::string leading;
        for (const Expectation& expectation : expectations_) {
            if (expectation.met())
                continue;
            std::string& lines = result_.measures.size() < mostLeading ? leading : result_.details;
            const ExpectSpec& spec = expectation.spec;
            lines += describe(diagnosticAt(level_, Severity::Error, spec.source.place, spec.of,
                                           expectation.wantedAndGot())) +
                     '\n';
            if (!spec.description.empty())
                lines += "  " + spec.description + '\n';
            result_.measures.push_back(spec.of);
        }
        const std::string all =
            fmt::format("{} expectation{}", expectations_.size(), expectations_.size() == 1 ? "" : "s");
        if (!leading.empty())
            result_.fail(Verdict::Failed, fmt::format("{} of {} not met", result_.measures.size(), all),
                         leading);
        else if (!expectations_.empty())
            note(all + " met");
    }

    [[nodiscard]] DiffResult diffWith(const fs::path& golden, const DiffTolerances& tolerances) const {
        const std::scoped_lock lock(fileLock_);
        return diffFiles({recordFor(golden), "this run"}, {golden}, tolerances);
    }

    void compareWith(const fs::path& golden) {
        const std::string name = golden.filename().string();
        try {
            const DiffResult diff = diffWith(golden, rules_.tolerances);
            if (diff.agree)
                return note("agrees with " + name);
            result_.fail(Verdict::Failed, "differs from " + name, diff.gist);
            result_.details += diff.text;
        } catch (const InputError& error) {
            result_.fail(Verdict::BadInput, "cannot compare with " + name, std::string(error.what()) + '\n');
        }
        result_.goldenDiffers = true;
    }

    [[nodiscard]] bool agreesExactly(const fs::path& golden) const {
        try {
            return diffWith(golden, {}).agree;
        } catch (const InputError&) {
            return false; // it is missing or unreadable, which an update puts right
        }
    }

    void update(const fs::path& golden) {
        if (agreesExactly(golden))
            return note(golden.filename().string() + " is unchanged");
        replaceWithCopy(golden, recordFor(golden));
        note("wrote " + golden.filename().string());
    }

    /// A run repeats itself to the bit, so those that pass need not be recorded in case they fail.
    void keepRun() {
        fs::create_directories(settings_.keepAs.parent_path());
        RecordingPlan plan = goldens_.empty() ? RecordingPlan{{}, rules_.selection, rules_.sampling}
                                              : planFor(goldens_.front());
        plan.tables = joined(plan.tables, standardTables());
        Run run(model_, settings_.execution);
        Recording recording(level_, run, plan, {&settings_.keepAs, 1}, &fileLock_);
        fs::path kept = settings_.keepAs;
        try {
            if (!run.toEnd(std::array{recording.observer()}, settings_.proceed))
                return;
            recording.finish(Completeness::Whole);
        } catch (const NonFiniteState&) {
            recording.finish(Completeness::Partial);
            kept = partialNameOf(kept);
        }
        result_.causes += "The run is kept in " + kept.string() + '\n';
    }

    const Level& level_;
    const TestSettings& settings_;
    std::mutex& fileLock_;
    Model model_;
    std::vector<fs::path> goldens_;
    std::vector<Expectation> expectations_;
    GoldenRules rules_;
    std::optional<ScratchFolder> scratch_;
    TestResult result_;
};

} // namespace

void TestResult::fail(Verdict how, std::string_view inShort, std::string_view lines) {
    summary = (verdict == Verdict::Passed ? "" : summary + "; ").append(inShort);
    verdict = std::max(verdict, how);
    causes += lines;
}

std::string TestResult::log() const {
    return causes + (causes.empty() || details.empty() ? "" : "\nIn detail:\n") + details;
}

TestResult testLevel(const Level& level, const TestSettings& settings, std::mutex& fileLock) {
    return LevelTest(level, settings, fileLock).perform();
}

std::vector<fs::path> goldenFilesOf(const fs::path& level) {
    std::vector<fs::path> files;
    for (const char* ending : {".golden.h5", ".golden.csv"})
        if (const fs::path file = fs::path(level).replace_extension(ending);
            fs::exists(fs::symlink_status(file)))
            files.push_back(file);
    return files;
}

} // namespace ferretsim
