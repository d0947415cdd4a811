#pragma once

#include "simulation/closed_form_steps.hpp"
#include "simulation/controller.hpp"
#include "simulation/events/event_finder.hpp"
#include "simulation/intervals.hpp"

namespace ferretsim {

/// The step, with the workspaces that it reuses. It remembers nothing that affects a result, so it
/// may serve many runs by turns.
class Stepper {
public:
    explicit Stepper(const Execution& execution);

    /// Puts the state at time 0, with the changes that are due then. Returns what went wrong with those, if
    /// anything. It is the first step that should fail, as it would for a later time.
    [[nodiscard]] std::string start(const Model& model, State& state);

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

    /// Makes the changes that are due, and then these, as if the timeline had them. Throws NonFiniteState.
    void changeNow(const Model& model, State& state, std::span<const Change> more = {});

    /// To be called before adjust(), which needs the contacts of sleeping bodies.
    void prepareToAdjust(const Model& model, State& state);

    /// Adds to the history what came of bodies that adjust() has put elsewhere.
    void noteJumps(const Model& model, State& state) { events_.afterJump(model, state); }

    /// For a state at time 0.
    void startHistory(const Model& model, State& state);

    [[nodiscard]] std::vector<StageTime> stageTimes() const;

private:
    void advancePart(const Model& model, State& state, double seconds, double endTime);
    void move(const Model& model, State& state, double seconds, double endTime);
    void findFirstContacts(const Model& model, State& state);

    Controller* controller_ = nullptr;
    Workers workers_;
    Intervals intervals_;
    ClosedFormSteps closedForms_;
    EventFinder events_;
    Stopwatch eventTime_;
};

/// For a state at time 0. From now on its `loads` are those of the latest step.
void keepLoadRecord(const Model& model, State& state);

} // namespace ferretsim
