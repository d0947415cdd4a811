#pragma once

#include "simulation/simulation.hpp"

namespace ferretsim {

/// A run at time 0, at the end of a step, or at its own end if that is between two steps.
struct Instant {
    const Model& model;
    const State& state;
    Simulation& simulation; ///< for Simulation::stateAt
    bool last = false;
};

/// Sees each instant of a run, in order.
class Observer {
public:
    virtual ~Observer() = default;

    /// Whether it reads the state's history, which a run keeps only if that is wanted.
    [[nodiscard]] virtual bool needsHistory() const { return false; }

    virtual void observe(const Instant& instant) = 0;
};

} // namespace ferretsim
