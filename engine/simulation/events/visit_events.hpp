#pragma once

#include "simulation/events/visits.hpp"

namespace ferretsim {

/// Finds the bodies that enter and leave sensors and zones.
class VisitEvents {
public:
    /// `firstImpacts` has a time for each dynamic body, as Track takes it.
    void find(const Interval& interval, std::span<const double> firstImpacts, History& history);

private:
    VisitFinder visits_;
    std::vector<Parties> previous_;
};

} // namespace ferretsim
