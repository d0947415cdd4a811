#pragma once

#include "simulation/events/touch_events.hpp"
#include "simulation/events/visit_events.hpp"

namespace ferretsim {

/// Adds to the history of a state that keeps one, and changes nothing that the physics reads.
class EventFinder {
public:
    void beforeAdvancing(const State& state);
    void afterAdvancing(const Model& model, State& state);

    /// For the start of a run, and after changes from outside.
    void afterJump(const Model& model, State& state);

private:
    void findIn(const Interval& interval, History& history);

    std::vector<BodyState> before_;
    std::vector<Particle> particlesBefore_;
    double start_ = 0;
    TouchEvents touches_;
    VisitEvents visits_;
};

} // namespace ferretsim
