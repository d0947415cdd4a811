#pragma once

#include "gauges/snapshot.hpp"
#include "simulation/simulation.hpp"

namespace ferretsim {

/// A run at time 0, at the end of a step, or at its own end if that is between two steps.
struct Instant : Snapshot {
    Simulation& simulation; ///< for Simulation::stateAt
    bool last = false;
};

/// Sees the instants of a run in order: all that it wants, and perhaps others.
class Observer {
public:
    virtual ~Observer() = default;

    /// Whether it reads the state's history, which a run keeps only if that is wanted.
    [[nodiscard]] virtual bool needsHistory() const { return false; }

    /// Likewise for its load record.
    [[nodiscard]] virtual bool needsLoads() const { return false; }

    /// The number of the next step whose end it must see, once it has seen that of step `seen`.
    [[nodiscard]] virtual std::int64_t nextWanted(std::int64_t seen) const { return seen + 1; }

    virtual void observe(const Instant& instant) = 0;
};

} // namespace ferretsim
