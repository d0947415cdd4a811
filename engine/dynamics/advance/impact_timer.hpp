#pragma once

#include "dynamics/advance/island_system.hpp"

namespace ferretsim {

/// Ends a part where an impact is due, as often in each substep as the island can afford.
class ImpactTimer {
public:
    /// `threshold` is the least speed of an impact, in m/s.
    void start(double substep, double threshold);

    /// Renews the allowance if a substep has passed, `elapsed` into the interval.
    void catchUp(const IslandSystem& system, double elapsed);

    /// Whether the allowance is used up. Impacts then come in batches, that many seconds apart.
    [[nodiscard]] bool batches() const { return splitsLeft_ <= 0; }
    [[nodiscard]] double batchSeconds() const { return batchSeconds_; }

    /// The time to the next impact that is worth a split, or else `longest`. The velocities are `owed`
    /// seconds behind the poses.
    double timeToNext(IslandSystem& system, double longest, double owed);

private:
    double substep_ = 0;
    double threshold_ = 0;
    double renewal_ = 0; ///< s into the interval
    double splitsLeft_ = 0;
    double inelasticSplitsLeft_ = 0;
    double batchSeconds_ = 0;
};

} // namespace ferretsim
