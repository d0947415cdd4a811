// Runs many variations of a level, side by side on the threads. Each gives the bits that it
// gives alone.
#pragma once

#include "level/spec/level.hpp"
#include "observe/observer.hpp"
#include "support/workers.hpp"

#include <functional>
#include <memory>
#include <span>

namespace ferretsim {

/// Takes one case after another: each is prepared, started and finished before the next. A driver stays on
/// one thread for a case, and several drivers work at once, so a driver keeps a level and observers of its
/// own.
class CaseDriver {
public:
    virtual ~CaseDriver() = default;

    /// The case's level, checked. It must last until the case is finished. Throws InputError.
    virtual const Level& prepare(std::int64_t index) = 0;

    /// Whether that level differs from the driver's last only in what compileWorld reads.
    [[nodiscard]] virtual bool changedOnlyWorld() const { return false; }

    /// Those who watch the run of that level's model. Throws InputError.
    virtual std::span<Observer* const> start(const Model& model) = 0;

    /// If the run came to its end, `error` is empty. Otherwise `state` is null, and `error` is the cause in
    /// one line: an InputError or a NonFiniteState from prepare, start, compiling, the run or an observer.
    virtual void finish(std::int64_t index, const std::string& error, const State* state) = 0;
};

class CaseRunner {
public:
    /// Called only on the thread that calls run().
    using MakeDriver = std::function<std::unique_ptr<CaseDriver>()>;

    /// Asked now and then, from any thread, whether to go on.
    using KeepGoing = std::function<bool()>;

    CaseRunner(MakeDriver makeDriver, const Execution& execution);
    CaseRunner(const CaseRunner&) = delete;
    CaseRunner& operator=(const CaseRunner&) = delete;
    ~CaseRunner();

    /// Runs the cases from `begin` up to `end`, which finish in no particular order. False if it was told to
    /// stop, and then some have not finished. Whatever else a driver throws is passed on.
    bool run(std::int64_t begin, std::int64_t end, const KeepGoing& keepGoing = {});

    /// How many cases it takes to keep every thread busy.
    [[nodiscard]] Index casesAtOnce() const { return workers_.threads(); }

private:
    class Worker;

    MakeDriver makeDriver_;
    Execution execution_;
    Workers workers_;
    std::vector<std::unique_ptr<Worker>> caseWorkers_; ///< one for each thread
};

} // namespace ferretsim
