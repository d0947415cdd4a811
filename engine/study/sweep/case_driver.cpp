#include "study/sweep/case_driver.hpp"

#include "files/sweep/csv.hpp"
#include "level/check/check.hpp"
#include "level/keys/slot.hpp"
#include "observe/measure.hpp"
#include "simulation/run_warnings.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// Without file or line, so that a row is the same wherever the level lies.
std::string withoutPlace(const Diagnostic& diagnostic) {
    return diagnostic.path.empty() ? diagnostic.message : diagnostic.path + ": " + diagnostic.message;
}

/// Gathers a case's samples of the bodies table.
class TrajectoryTaker final : public Observer {
public:
    TrajectoryTaker(const Level& level, const TrajectoryRequest& request, const TrajectoryLayout& layout)
        : sampling_(request.sampling), layout_(layout),
          reader_(bodiesTable().select(level, request.selection)), rows_(*layout.table) {}

    void writeTo(std::vector<double>& numbers) {
        numbers_ = &numbers;
        taken_ = 0;
    }

    void observe(const Instant& instant) override {
        if (!sampling_.takes(instant) || endsBetweenSamples(instant))
            return;
        ++taken_;
        rows_.clear();
        reader_.addRows(instant, rows_);
        if (numbers_->empty() && !hasTheSameBodies())
            throw InputError("--trajectories needs the same bodies in every case; name them with --bodies");
        for (std::size_t row = 0; row < rows_.size(); ++row)
            numbers_->insert(numbers_->end(), rows_.numbers(row).begin(), rows_.numbers(row).end());
    }

private:
    /// As a run may that a trigger stops. Its end then has no place among the times.
    [[nodiscard]] bool endsBetweenSamples(const Instant& instant) const {
        return instant.last &&
               (layout_.times[taken_] - instant.state.time) * instant.model.clock.rate > sameMoment;
    }

    [[nodiscard]] bool hasTheSameBodies() const {
        bool same = rows_.size() == layout_.bodies.size();
        for (std::size_t row = 0; same && row < rows_.size(); ++row)
            same = rows_.keys(row)[0] == layout_.bodies[row];
        return same;
    }

    Sampling sampling_;
    const TrajectoryLayout& layout_;
    RowReader reader_;
    Rows rows_;
    std::vector<double>* numbers_ = nullptr;
    std::size_t taken_ = 0; ///< samples
};

class SweepDriver final : public CaseDriver {
public:
    SweepDriver(const SweepPlan& plan, CaseBlock& block) : plan_(plan), block_(block), base_(plan.level) {
        checkLevel(base_, knownWarnings_, plan.layout.levelFiles);
        if (!plan.onlyNumbers)
            return;
        // Twice, since a path that splits a repeat outdates the slots before it.
        for (int pass = 0; pass < 2; ++pass) {
            slots_.clear();
            for (std::size_t i = plan.layout.labels; i < plan.paths.size(); ++i)
                if (std::ranges::count(plan.parameters, i) == 0)
                    slots_.emplace_back(i, Slot(base_, plan.layout.paths[i].name, plan.paths[i].flag));
        }
        if (!plan.parameters.empty())
            tuner_ = plan.tunerFor(base_);
        lookUpObservers(plan.level);
    }

    const Level& prepare(std::int64_t index) override {
        place_ = static_cast<std::size_t>(index - block_.begin);
        CaseRow& row = block_.rows[place_];
        row.index = index;
        row.fit(plan_.layout);
        row.trajectory.clear();
        plan_.fillValues(row);

        Diagnostics diagnostics;
        change(row, diagnostics);
        for (const Diagnostic& diagnostic : diagnostics.kept())
            if (diagnostic.severity == Severity::Error)
                throw InputError(withoutPlace(diagnostic));
        for (const Diagnostic& warning : diagnostics.kept())
            if (std::ranges::count(knownWarnings_.kept(), warning.path, &Diagnostic::path) == 0)
                warn(withoutPlace(warning));
        if (!plan_.onlyNumbers)
            lookUpObservers(level_);
        return level_;
    }

    [[nodiscard]] bool changedOnlyWorld() const override { return plan_.onlyNumbers && plan_.onlyWorld; }

    std::span<Observer* const> start(const Model& model) override {
        model_ = &model;
        measures_->start(level_, model.clock);
        if (taker_ &&
            (model.clock.seconds != plan_.level.time.seconds || model.clock.rate != plan_.level.time.rate))
            throw InputError("--trajectories needs the same times in every case");
        if (taker_)
            taker_->writeTo(block_.rows[place_].trajectory);
        return observers_;
    }

    void finish(std::int64_t /*index*/, const std::string& error, const State* state) override {
        if (state != nullptr && state->cappedWind)
            warn("wind: the default maxSpeed caps its force; give the wind a maxSpeed");
        if (state != nullptr && state->accuracy.shortfall)
            block_.shortfalls[place_] = explainShortfall(*model_, *state->accuracy.shortfall);
        if (state != nullptr && block_.totals != nullptr)
            block_.totals->add(*model_, *state);
        CaseRow& row = block_.rows[place_];
        row.error = error;
        if (row.error.empty() && plan_.request.strict)
            row.error.swap(block_.warnings[place_].empty() ? block_.shortfalls[place_]
                                                           : block_.warnings[place_]);
        const bool failed = !row.error.empty();
        for (std::size_t i = 0; i < plan_.layout.measures.size(); ++i)
            row.numbers[plan_.paths.size() + i] =
                failed ? emptyValue : measures_->value(i).value_or(emptyValue);
        if (failed)
            row.trajectory.clear();
        row.line.clear();
        if (block_.wantsLines)
            appendCsvRow(row.line, plan_.layout, row);
        block_.finished.fetch_add(1, std::memory_order_relaxed);
    }

private:
    void change(const CaseRow& row, Diagnostics& diagnostics) {
        if (!reusable_)
            level_ = base_;
        if (!plan_.onlyNumbers) {
            try {
                changeLevel(level_, plan_.assignmentsOf(row), diagnostics, plan_.layout.levelFiles);
            } catch (const InputError& error) {
                diagnostics.add(error.first());
            }
            return;
        }
        parameterValues_.clear();
        for (const std::size_t path : plan_.parameters)
            parameterValues_.push_back(row.numbers[path]);
        if (tuner_)
            tuner_->set(level_, parameterValues_, plan_.layout.levelFiles, diagnostics);
        for (const auto& [path, slot] : slots_)
            slot.set(level_, row.numbers[path], diagnostics);
        if (reusable_ && plan_.onlyWorld)
            checkWorld(level_, diagnostics);
        else
            checkLevel(level_, diagnostics, plan_.layout.levelFiles);
        reusable_ = diagnostics.errorCount() == 0; // a refused value can take its neighbours with it
    }

    void warn(std::string warning) {
        if (block_.warnings[place_].empty())
            block_.warnings[place_] = std::move(warning);
    }

    void lookUpObservers(const Level& level) {
        std::vector<MeasureRequest> requests = plan_.request.measures;
        for (MeasureRequest& request : requests) // as in withoutPlace
            request.origin = {Severity::Error, {}, {}, request.heading(), {}};
        observers_ = {&measures_.emplace(level, std::move(requests))};
        if (plan_.request.trajectories && plan_.layout.trajectories)
            observers_.push_back(
                &taker_.emplace(level, *plan_.request.trajectories, *plan_.layout.trajectories));
    }

    const SweepPlan& plan_;
    CaseBlock& block_;
    Level base_;
    Diagnostics knownWarnings_;
    std::optional<Tuner> tuner_;
    std::vector<double> parameterValues_;
    std::vector<std::pair<std::size_t, Slot>> slots_; ///< of the other paths
    Level level_;
    bool reusable_ = false;        ///< whether setting the slots again is all that `level_` needs
    std::size_t place_ = 0;        ///< of the case in hand, in the block
    const Model* model_ = nullptr; ///< of the case in hand
    std::optional<Measures> measures_;
    std::optional<TrajectoryTaker> taker_;
    std::vector<Observer*> observers_;
};

} // namespace

std::unique_ptr<CaseDriver> sweepDriver(const SweepPlan& plan, CaseBlock& block) {
    return std::make_unique<SweepDriver>(plan, block);
}

} // namespace ferretsim
