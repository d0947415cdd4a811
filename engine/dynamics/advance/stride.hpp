#pragma once

#include "dynamics/advance/island_system.hpp"
#include "dynamics/constraints/kick.hpp"

namespace ferretsim {

/// The longest part that an island may take. That is a substep, or a few if its accelerations hardly change,
/// as in flight or steady rolling. A part's error is of the order of what that change does to the velocities.
class Stride {
public:
    void load(const Island& island, double substep);
    void store(const Island& island) const;

    [[nodiscard]] double seconds() const { return seconds_; }

    /// For a kick of `kickSeconds` from the saved velocities, whose guess was out by `surprise`. It comes
    /// `sinceLast` seconds after the one before.
    void follow(IslandSystem& system, double kickSeconds, double surprise, double sinceLast);

    /// Whether such a kick may begin its drift. If not, the stride is a substep again.
    bool allows(IslandSystem& system, const Kick& kick, double surprise);

private:
    [[nodiscard]] double allowance(const NodeSet& nodes) const;

    double substep_ = 0;
    double seconds_ = 0;
};

} // namespace ferretsim
