// A drift is curved and a row is linear. A row's *bend* is its mean rate over the drift less J·v. The
// position stage is therefore an iteration: drift on trial, measure the bends, allow for them, and solve
// again.
#pragma once

#include "dynamics/settings.hpp"
#include "math/lane.hpp"

#include <utility>

namespace ferretsim {

template <class L>
struct Bend {
    L allowed{}; ///< in the row's error
    L miss{};    ///< how far out that was, in the latest trial
    L lastMeasured{};
    L lastMiss{};

    /// Allows for the bend that was measured, with that share of the one before. Returns the change.
    template <class Share>
    FERRETSIM_INLINE L mend(Share share) {
        const L measured = allowed + miss;
        const L mixed = measured + (lastMeasured - measured) * share;
        const L change = mixed - allowed;
        allowed = mixed;
        lastMeasured = measured;
        lastMiss = miss;
        return change;
    }
};

/// A bend grows with the length of the drift. Over that length it changes smoothly from one drift to the
/// next, and so can be foretold without a trial.
template <class L>
struct BendTrend {
    L curve{};
    L change{}; ///< from the drift before

    template <class Seconds>
    FERRETSIM_INLINE void note(const Bend<L>& bend, Seconds perSecond, bool follows) {
        const L measured = (bend.allowed + bend.miss) * perSecond;
        change = follows ? measured - curve : L{};
        curve = measured;
    }
    template <class Seconds>
    [[nodiscard]] FERRETSIM_INLINE L next(Seconds tau) const {
        return (curve + change) * tau;
    }
};

/// Anderson's acceleration: the share of the trial before that would have made the misses least.
template <class L>
class BendMixing {
public:
    FERRETSIM_INLINE void include(const Bend<L>& bend) {
        const L change = bend.miss - bend.lastMiss;
        along_ += bend.miss * change;
        squared_ += change * change;
    }
    /// For the bends of several rows as one vector.
    template <class Vector>
    FERRETSIM_INLINE void include(const Bend<Vector>& bends) {
        const Vector change = bends.miss - bends.lastMiss;
        along_ += dot(bends.miss, change);
        squared_ += dot(change, change);
    }
    [[nodiscard]] FERRETSIM_INLINE L share() const { return along_ * inverseOrZero(squared_); }

private:
    L along_{};
    L squared_{};
};

/// J; what an island at rest counts as having, where errors are judged by the kinetic energy. Its loads add
/// `loadSpeed` in a substep.
template <class L>
FERRETSIM_INLINE L leastEnergyOf(L mass, L loadSpeed) {
    return mass * square(max(loadSpeed / 4.0, solverSettings.impacts.leastThreshold)) / 2.0;
}

/// The longest part in which the joints bend the island's path by no more than `angle`, and no body turns
/// too far. `bending` is the sum of the joints' impulses times their bends, in a part of `tau`.
///
/// On a circle, the impulse m·ω²·r·τ/2 times the bend ω²·r·τ/2 is (ω·τ)²/2 of the kinetic energy. That ratio
/// bounds the energy that a part can gain or lose, whichever rows and bodies it comes from.
template <class L>
FERRETSIM_INLINE L longestForBend(L tau, double angle, L bending, L energy, L squaredSpin) {
    return min(tau * angle * sqrt(energy / (2.0 * bending)),
               solverSettings.joints.longestTurn / sqrt(squaredSpin));
}

} // namespace ferretsim
