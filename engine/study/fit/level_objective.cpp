#include "study/fit/level_objective.hpp"

#include "level/check/check.hpp"
#include "study/test/expectations.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// s. A difference in velocity counts as the distance that it covers in this time.
constexpr double velocityHorizon = 0.1;

/// s. A sighting this near to the end of a step is taken there, which spares rounded times a short step.
constexpr double timeResolution = 1e-6;

/// In tolerances. Without one, a thousandth of the wanted value serves.
double missOf(double value, double wanted, double tolerance) {
    const double size = wanted == 0 ? 1 : abs(wanted);
    return (value - wanted) / (tolerance > 0 ? tolerance : size / 1000);
}

void throwFirstError(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics.kept())
        if (diagnostic.severity == Severity::Error)
            throw InputError(diagnostic.path + ": " + diagnostic.message);
}

} // namespace

/// Compares a run with the sightings after its start. Every residual is in metres.
class LevelObjective::TrialWatcher final : public Observer {
public:
    explicit TrialWatcher(std::vector<double>& residuals)
        : residuals_(residuals), rows_(bodiesTable().layout) {}

    /// Returns how many sightings it will compare.
    std::size_t start(const Trial& trial) {
        trial_ = &trial;
        awaited_ = trial.measured.sightings;
        while (awaited_.front().time == 0)
            awaited_ = awaited_.subspan(1);
        return awaited_.size();
    }

    void observe(const Instant& instant) override {
        const double nextStep = static_cast<double>(instant.state.steps + 1) / instant.model.clock.rate;
        const bool endsSooner = instant.model.clock.seconds < nextStep - timeResolution;
        while (!awaited_.empty()) {
            const double time = awaited_.front().time;
            const bool isNow = instant.last || time <= instant.state.time + timeResolution;
            const bool isAtEnd = endsSooner && time == instant.model.clock.seconds;
            if (!isNow && (isAtEnd || time >= nextStep - timeResolution))
                return;
            rows_.clear();
            if (isNow)
                trial_->reader.addRows(instant, rows_);
            else
                trial_->reader.addRows({instant.model, instant.simulation.stateAt(time)}, rows_);
            for (; !awaited_.empty() && awaited_.front().time == time; awaited_ = awaited_.subspan(1))
                compare(awaited_.front());
        }
    }

private:
    // A velocity counts only where its position is missing, since trackers derive it, noisily, from that.
    void compare(const Sighting& seen) {
        const Trial::Subject& subject = trial_->subjects[seen.body];
        const std::span<const double> run = rows_.numbers(subject.row);
        const Vec3 offset = Vec3{run[0], run[1], run[2]} - seen.position;
        const Vec3 drift = (Vec3{run[7], run[8], run[9]} - seen.velocity) * velocityHorizon;
        Vec3 turn = (Vec3{run[10], run[11], run[12]} - seen.angularVelocity) * velocityHorizon;
        if (seen.rotation) {
            const Quat between = Quat{run[3], run[4], run[5], run[6]} * inverse(*seen.rotation);
            turn = between.vector() * (between.w < 0 ? -2.0 : 2.0); // the chord of a unit circle
        }
        for (int axis = 0; axis < 3; ++axis) {
            if (!std::isnan(seen.position[axis]))
                residuals_.push_back(offset[axis]);
            else if (!std::isnan(seen.velocity[axis]))
                residuals_.push_back(drift[axis]);
            if (seen.rotation || !std::isnan(seen.angularVelocity[axis]))
                residuals_.push_back(turn[axis] * subject.reach);
        }
    }

    std::vector<double>& residuals_;
    Rows rows_;
    const Trial* trial_ = nullptr;
    std::span<const Sighting> awaited_;
};

class LevelObjective::FitDriver final : public CaseDriver {
public:
    explicit FitDriver(LevelObjective& owner)
        : owner_(owner), problem_(owner.problem_), watcher_(residuals_) {}

    const Level& prepare(std::int64_t index) override {
        const auto place = static_cast<std::size_t>(index);
        const Shares& shares = owner_.points_[place / owner_.casesEach()];
        trial_ = problem_.trials.empty() ? nullptr : &problem_.trials[place % owner_.casesEach()];
        Diagnostics diagnostics;
        level_ = problem_.staged(shares, trial_, diagnostics);
        throwFirstError(diagnostics);
        return level_;
    }

    std::span<Observer* const> start(const Model& model) override {
        residuals_.clear();
        observers_.clear();
        if (trial_ != nullptr) {
            samples_ = watcher_.start(*trial_);
            observers_.push_back(&watcher_);
            return observers_;
        }
        Diagnostics diagnostics;
        expectations_ = expectationsOf(level_, model.clock, diagnostics);
        throwFirstError(diagnostics);
        for (Expectation& expectation : expectations_)
            if (expectation.spec.near)
                observers_.push_back(&expectation.measure);
        samples_ = observers_.size();
        return observers_;
    }

    void finish(std::int64_t index, const std::string& error, const State* /*state*/) override {
        ++owner_.casesRun_;
        Outcome& outcome = owner_.outcomes_[static_cast<std::size_t>(index)];
        outcome.failure = error.empty() ? scoreExpectations() : error;
        outcome.samples = samples_;
        outcome.finished = true;
        for (const double residual : residuals_)
            outcome.sumOfSquares += square(residual);
        if (owner_.detail_ == Detail::Residuals)
            outcome.residuals = residuals_;
    }

private:
    /// Returns why one has no value, if any has none.
    std::string scoreExpectations() {
        for (const auto& [spec, measure] : expectations_) {
            if (!spec.near)
                continue;
            const std::optional<double> value = measure.value();
            if (!value)
                return spec.of + " never happened";
            residuals_.push_back(missOf(*value, *spec.near, spec.tolerance));
        }
        return {};
    }

    LevelObjective& owner_;
    const FitProblem& problem_;
    const Trial* trial_ = nullptr;
    Level level_;
    std::vector<double> residuals_;
    std::size_t samples_ = 0;
    TrialWatcher watcher_;
    std::vector<Expectation> expectations_;
    std::vector<Observer*> observers_;
};

LevelObjective::LevelObjective(const FitProblem& problem, const Execution& execution, Watcher watcher)
    : problem_(problem), watcher_(std::move(watcher)),
      runner_([this] { return std::make_unique<FitDriver>(*this); }, execution) {}

std::vector<Candidate> LevelObjective::evaluate(const std::vector<Shares>& points, Detail detail) {
    points_ = points;
    detail_ = detail;
    outcomes_.assign(points.size() * casesEach(), {});
    const auto keepGoing = [&] {
        return watcher_(static_cast<double>(casesRun_) / static_cast<double>(casesEach()));
    };
    const bool stopped = !runner_.run(0, std::ssize(outcomes_), keepGoing);
    std::vector<Candidate> candidates;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto outcomes = std::span(outcomes_).subspan(i * casesEach(), casesEach());
        if (!std::ranges::all_of(outcomes, &Outcome::finished))
            continue;
        const Candidate& candidate = candidates.emplace_back(gather(points[i], outcomes));
        if (!candidate.shares.empty() && candidate.error < best_.error)
            best_ = {candidate.shares, candidate.error};
    }
    if (stopped)
        throw FitStopped{};
    return candidates;
}

// In the order of the files, whichever finished first. The error is the root mean square over the samples.
Candidate LevelObjective::gather(const Shares& shares, std::span<const Outcome> outcomes) {
    double sumOfSquares = 0;
    double samples = 0;
    for (const Outcome& outcome : outcomes) {
        if (!outcome.failure.empty()) {
            if (!shares.empty() && failures_++ == 0)
                firstFailure_ = outcome.failure;
            return {shares};
        }
        sumOfSquares += outcome.sumOfSquares;
        samples += static_cast<double>(outcome.samples);
    }
    if (!std::isfinite(sumOfSquares))
        return {shares};
    Candidate candidate{shares, sqrt(sumOfSquares / samples)};
    const double weight = 1 / sqrt(samples);
    for (const Outcome& outcome : outcomes)
        for (const double residual : outcome.residuals)
            candidate.residuals.push_back(residual * weight);
    return candidate;
}

} // namespace ferretsim
