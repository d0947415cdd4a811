#pragma once

#include "state/state.hpp"

#include <memory>

namespace ferretsim {

/// Works out a level's controls and triggers. They read tables, which lie above the simulation, so the step
/// knows only this much of them. All that it remembers between steps is in State::script. Its functions throw
/// NonFiniteState.
class Controller {
public:
    virtual ~Controller() = default;

    /// What the run must keep for it.
    [[nodiscard]] virtual bool needsHistory() const = 0;
    [[nodiscard]] virtual bool needsLoads() const = 0;

    /// For a state that has just been reset.
    virtual void start(State& state) = 0;

    /// While the state is still that of the end of the last step.
    virtual void beginStep(State& state) = 0;

    /// Around each part of a step. There are several if changes are due on the way.
    virtual void beginPart(State& state, double endTime) = 0;
    virtual void endPart(State& state) = 0;

    /// After a whole step. Adds the triggers that fire to those that are due.
    virtual void endStep(State& state) = 0;
};

/// For a model whose script has expressions. Throws InputError.
using MakeController = std::unique_ptr<Controller> (*)(const Model& model);

} // namespace ferretsim
