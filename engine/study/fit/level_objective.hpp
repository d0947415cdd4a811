// Scores candidates by running the level. A case is one candidate and one measured file.
#pragma once

#include "study/case_runner.hpp"
#include "study/fit/objective.hpp"
#include "study/fit/problem.hpp"

#include <atomic>

namespace ferretsim {

/// Thrown by LevelObjective::evaluate when it has been told to stop.
struct FitStopped {};

class LevelObjective final : public Objective {
public:
    /// Asked often, from any thread, with the number of candidates run so far, whether to go on.
    using Watcher = std::function<bool(double candidates)>;

    /// The problem must outlive it.
    LevelObjective(const FitProblem& problem, const Execution& execution, Watcher watcher);

    /// A point with no shares is the level as it was given.
    std::vector<Candidate> evaluate(const std::vector<Shares>& points, Detail detail) override;

    /// Of all that had shares. It has none until one has been run to its end.
    [[nodiscard]] const Candidate& best() const { return best_; }

    [[nodiscard]] std::size_t failures() const { return failures_; }
    [[nodiscard]] const std::string& firstFailure() const { return firstFailure_; }

private:
    class FitDriver;
    class TrialWatcher;

    struct Outcome {
        double sumOfSquares = 0;
        std::size_t samples = 0;
        std::vector<double> residuals;
        std::string failure;
        bool finished = false;
    };

    [[nodiscard]] std::size_t casesEach() const { return std::max<std::size_t>(problem_.trials.size(), 1); }
    Candidate gather(const Shares& shares, std::span<const Outcome> outcomes);

    const FitProblem& problem_;
    Watcher watcher_;
    std::span<const Shares> points_; ///< that are being run
    Detail detail_ = Detail::Error;
    std::vector<Outcome> outcomes_; ///< each is written by the one driver that has its case
    std::atomic<std::int64_t> casesRun_ = 0;
    Candidate best_;
    std::size_t failures_ = 0;
    std::string firstFailure_;
    CaseRunner runner_;
};

} // namespace ferretsim
