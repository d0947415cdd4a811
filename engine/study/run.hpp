#pragma once

#include "control/controller.hpp"
#include "observe/observer.hpp"
#include "simulation/moment.hpp"
#include "support/stopwatch.hpp"

#include <functional>
#include <optional>
#include <span>

namespace ferretsim {

/// Asked before each step, with the share of the steps that are done, whether to go on.
using Proceed = std::function<bool(double done)>;

/// A model, stepped from time 0 to the end of its clock or until it stops itself. The model must outlive it.
class Run {
public:
    /// Throws InputError if a control or a trigger has a mistake, as restart() does.
    explicit Run(const Model& model, const Execution& execution = {})
        : model_(model), simulation_(model, execution, makeController), stepTime_(execution.timesStages) {}

    /// Shows the observers the instants that they want. False if it was told to stop. Throws NonFiniteState,
    /// and what the observers throw.
    bool toEnd(std::span<Observer* const> observers, const Proceed& proceed = {});

    /// Goes back to time 0 of the model, which may have been compiled anew.
    void restart();

    [[nodiscard]] const Model& model() const { return model_; }

    /// As far as it has come.
    [[nodiscard]] const State& state() const { return shortStep_ ? *shortStep_ : simulation_.state(); }

    /// With the short last step, if there is one.
    [[nodiscard]] std::int64_t steps() const;

    /// Wall time in stepping alone.
    [[nodiscard]] double stepSeconds() const { return stepTime_.seconds(); }
    [[nodiscard]] std::vector<StageTime> stageTimes() const { return simulation_.stageTimes(); }

private:
    /// Says whether the run goes on.
    bool show();
    void skipUnwatched();

    const Model& model_;
    Simulation simulation_;
    std::span<Observer* const> observers_;
    Moment end_;
    std::optional<State> shortStep_; ///< the end, if it is between two steps
    Stopwatch stepTime_;
};

} // namespace ferretsim
