#pragma once

#include "simulation/closed_form_steps.hpp"
#include "simulation/controller.hpp"
#include "simulation/events/event_finder.hpp"
#include "simulation/intervals.hpp"

namespace ferretsim {

/// The step, with the workspaces that it reuses. It remembers nothing that affects a result.
class Stepper {
public:
    explicit Stepper(const Execution& execution);

    /// Advances the state by `seconds`, to `endTime`, in parts if changes are due on the way. It goes no
    /// farther than a change that stops the run. Throws NonFiniteState.
    void advance(const Model& model, State& state, double seconds, double endTime);

    /// The same for the whole of the next step, at the end of which the triggers look.
    void step(const Model& model, State& state);

    /// Null for a model that needs none. It must outlive its use.
    void use(Controller* controller) { controller_ = controller; }

    /// Goes to the end of a later step at once, if all rests or has a closed form. Returns whether it
    /// did.
    bool leap(const Model& model, State& state, double endTime);

    /// To be called before adjust(), which needs the contacts of sleeping bodies.
    void prepareToAdjust(const Model& model, State& state);

    /// For a state at time 0.
    void startHistory(const Model& model, State& state);

    [[nodiscard]] std::vector<StageTime> stageTimes() const;

private:
    void advancePart(const Model& model, State& state, double seconds, double endTime);
    void move(const Model& model, State& state, double seconds, double endTime);
    void findFirstContacts(const Model& model, State& state);
    void changeNow(const Model& model, State& state);

    Controller* controller_ = nullptr;
    Workers workers_;
    Intervals intervals_;
    ClosedFormSteps closedForms_;
    EventFinder events_;
    Stopwatch eventTime_;
};

} // namespace ferretsim
