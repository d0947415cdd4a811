#pragma once

#include "simulation/events/interval.hpp"

namespace ferretsim {

/// Finds the bodies that touch and part.
class TouchEvents {
public:
    void find(const Interval& interval, History& history);

    /// For each dynamic body, the time of its first impact in the latest interval, or infinity.
    [[nodiscard]] std::span<const double> firstImpacts() const { return firstImpacts_; }

private:
    /// A pair of shapes that is within the parting gap, or has had an impact.
    struct Sighting {
        Parties parties;
        Index pair = 0;
        bool near = false;
        bool met = false;
        bool struck = false;
    };

    void gather(const Interval& interval);
    void sightSoftPair(const Interval& interval, Index index);
    static void judge(const Interval& interval, std::span<const Sighting> shapes, bool wasTouching,
                      History& history);

    std::vector<Sighting> sightings_;
    std::vector<Parties> previous_;
    std::vector<double> firstImpacts_;
};

} // namespace ferretsim
