#pragma once

#include "collision/contact_finder.hpp"
#include "dynamics/island_scheduler.hpp"
#include "simulation/coasting.hpp"
#include "simulation/events/event_finder.hpp"
#include "simulation/simulation.hpp"

namespace ferretsim {

/// The step, with the workspaces that it reuses. It remembers nothing that affects a result.
class Stepper {
public:
    explicit Stepper(const Execution& execution);

    /// Advances the state by `seconds`, to `endTime`, in parts if changes are due on the way. Throws
    /// NonFiniteState.
    void advance(const Model& model, State& state, double seconds, double endTime);

    /// The same in two halves, which leave it to the caller to advance the islands of the last part.
    std::span<const Island> begin(const Model& model, State& state, double seconds, double endTime);
    void end(const Model& model, State& state);

    /// Goes to the end of a later step at once, if everything rests or coasts until then. Returns whether it
    /// did.
    bool leap(const Model& model, State& state, double endTime);

    /// For a state at time 0.
    void startHistory(const Model& model, State& state);

    [[nodiscard]] std::vector<StageTime> stageTimes() const;

private:
    /// The part of a step that is under way.
    struct Part {
        double seconds = 0;
        double endTime = 0;
        std::span<const Island> islands;
    };

    void beginPart(const Model& model, State& state, double seconds, double endTime);
    void advanceIslands();
    void endPart(const Model& model, State& state);
    void changeNow(const Model& model, State& state);

    Part part_;
    bool changeAtEnd_ = false;
    Workers workers_;
    ContactFinder contacts_;
    IslandFinder islands_;
    Coasting coasting_;
    IslandScheduler scheduler_;
    EventFinder events_;
    Stopwatch islandTime_;
    Stopwatch solveTime_;
    Stopwatch sleepTime_;
    Stopwatch eventTime_;
};

} // namespace ferretsim
