#pragma once

#include "simulation/events/interval.hpp"

namespace ferretsim {

/// A body's shape that may have been in a sensor or a zone during an interval.
struct Visit {
    Parties parties;
    Index collider = 0;
    Index sensor = noIndex;   ///< the other body's collider; noIndex for a zone
    Index triangle = noIndex; ///< of whichever of the two is a mesh
};

/// The broad phase of `enter` and `leave`.
class VisitFinder {
public:
    /// Sorted by their parties. They last until the next call, which must be for the same model.
    std::span<const Visit> find(const Interval& interval);

private:
    void prepare(const Model& model);
    void addSensorVisits(const Interval& interval, const Pair& pair);

    bool prepared_ = false;
    bool hasSensors_ = false;
    BoundsTree zones_;
    std::vector<Visit> visits_;
};

} // namespace ferretsim
