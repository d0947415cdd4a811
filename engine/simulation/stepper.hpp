#pragma once

#include "collision/contact_finder.hpp"
#include "dynamics/island_scheduler.hpp"
#include "simulation/simulation.hpp"

namespace ferretsim {

/// The step, with the workspaces that it reuses. It remembers nothing that affects a result.
class Stepper {
public:
    explicit Stepper(const Execution& execution)
        : workers_(execution.threads), scheduler_(execution.target) {}

    /// Advances the state by `seconds`, to `endTime`. Throws NonFiniteState.
    void advance(const Model& model, State& state, double seconds, double endTime);

    [[nodiscard]] std::vector<StageTime> stageTimes() const;

private:
    Workers workers_;
    ContactFinder contacts_;
    IslandFinder islands_;
    IslandScheduler scheduler_;
    Stopwatch islandTime_;
    Stopwatch solveTime_;
    Stopwatch sleepTime_;
};

} // namespace ferretsim
