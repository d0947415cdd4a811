#include "study/case_runner.hpp"

#include "model/compile.hpp"
#include "study/run.hpp"
#include "support/diagnostics.hpp"

#include <atomic>

namespace ferretsim {
namespace {

/// Says whether the task got through. If not, the case is finished with its error.
template <class Task>
bool attempt(CaseDriver& driver, std::int64_t index, const Task& task) {
    try {
        task();
        return true;
    } catch (const InputError& error) {
        constexpr std::string_view prefix = "error: ";
        const std::string line = describe(error.first());
        driver.finish(index, line.substr(line.starts_with(prefix) ? prefix.size() : 0), nullptr);
    } catch (const NonFiniteState& error) {
        driver.finish(index, error.what(), nullptr);
    }
    return false;
}

} // namespace

/// Runs one case after another, and keeps the storage of each for the next.
class CaseRunner::Worker {
public:
    explicit Worker(std::unique_ptr<CaseDriver> driver) : driver_(std::move(driver)) {}

    /// Returns false if it was told to stop.
    bool run(std::int64_t index, const Execution& execution, const KeepGoing& keepGoing) {
        bool ended = true;
        const bool ran = attempt(*driver_, index, [&] {
            const bool wasCompiled = std::exchange(compiled_, false);
            const Level& level = driver_->prepare(index);
            if (wasCompiled && driver_->changedOnlyWorld())
                compileWorld(level, model_);
            else
                compile(level, model_);
            compiled_ = true;
            if (std::exchange(threads_, execution.threads) == execution.threads && run_)
                run_->restart();
            else
                run_.emplace(model_, execution);
            ended = run_->toEnd(driver_->start(model_),
                                [&](double /*done*/) { return !keepGoing || keepGoing(); });
        });
        if (ran && ended)
            driver_->finish(index, {}, &run_->state());
        return ended;
    }

private:
    std::unique_ptr<CaseDriver> driver_;
    Model model_;
    std::optional<Run> run_;
    int threads_ = 0;       ///< of that run
    bool compiled_ = false; ///< whether the model is that of the driver's last level
};

CaseRunner::CaseRunner(MakeDriver makeDriver, const Execution& execution)
    : makeDriver_(std::move(makeDriver)), execution_(execution), workers_(execution.threads) {}

CaseRunner::~CaseRunner() = default;

// A case without company has all the threads.
bool CaseRunner::run(std::int64_t begin, std::int64_t end, const KeepGoing& keepGoing) {
    const auto count = static_cast<Index>(std::clamp<std::int64_t>(end - begin, 1, workers_.threads()));
    while (countOf(caseWorkers_) < count)
        caseWorkers_.push_back(std::make_unique<Worker>(makeDriver_()));
    const Execution each{count == 1 ? execution_.threads : 1, execution_.target, false};
    std::atomic<std::int64_t> next = begin;
    std::atomic<bool> stopped = false;
    workers_.forShares(count, [&](Index share) {
        for (std::int64_t index = next++; index < end && !stopped; index = next++)
            if (!caseWorkers_[share]->run(index, each, keepGoing))
                stopped = true;
    });
    return !stopped;
}

} // namespace ferretsim
