#pragma once

#include "collision/contact_finder.hpp"
#include "dynamics/island_scheduler.hpp"
#include "simulation/events/event_finder.hpp"
#include "simulation/simulation.hpp"

namespace ferretsim {

/// The step, with the workspaces that it reuses. It remembers nothing that affects a result.
class Stepper {
public:
    explicit Stepper(const Execution& execution)
        : workers_(execution.threads), scheduler_(execution.target) {}

    /// Advances the state by `seconds`, to `endTime`, in parts if changes are due on the way. Throws
    /// NonFiniteState.
    void advance(const Model& model, State& state, double seconds, double endTime);

    /// For a state at time 0.
    void startHistory(const Model& model, State& state);

    [[nodiscard]] std::vector<StageTime> stageTimes() const;

private:
    void advancePart(const Model& model, State& state, double seconds, double endTime);
    void changeNow(const Model& model, State& state);

    Workers workers_;
    ContactFinder contacts_;
    IslandFinder islands_;
    IslandScheduler scheduler_;
    EventFinder events_;
    Stopwatch islandTime_;
    Stopwatch solveTime_;
    Stopwatch sleepTime_;
    Stopwatch eventTime_;
};

} // namespace ferretsim
