#pragma once

#include "simulation/closed_form_steps.hpp"
#include "simulation/events/event_finder.hpp"
#include "simulation/intervals.hpp"

namespace ferretsim {

/// The step, with the workspaces that it reuses. It remembers nothing that affects a result.
class Stepper {
public:
    explicit Stepper(const Execution& execution);

    /// Advances the state by `seconds`, to `endTime`, in parts if changes are due on the way. Throws
    /// NonFiniteState.
    void advance(const Model& model, State& state, double seconds, double endTime);

    /// Goes to the end of a later step at once, if all rests or has a closed form. Returns whether it
    /// did.
    bool leap(const Model& model, State& state, double endTime);

    /// For a state at time 0.
    void startHistory(const Model& model, State& state);

    [[nodiscard]] std::vector<StageTime> stageTimes() const;

private:
    void advancePart(const Model& model, State& state, double seconds, double endTime);
    void move(const Model& model, State& state, double seconds, double endTime);
    void changeNow(const Model& model, State& state);

    Workers workers_;
    Intervals intervals_;
    ClosedFormSteps closedForms_;
    EventFinder events_;
    Stopwatch eventTime_;
};

} // namespace ferretsim
