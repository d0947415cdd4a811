// Gauss-Seidel sweeps until a pile's solve is good enough.
#pragma once

#include "dynamics/settings.hpp"
#include "math/lane.hpp"

#include <cstdint>

namespace ferretsim {

enum class Sweep : std::uint8_t { Forward, Backward };

/// The residuals that a sweep met, each over its own contact's tolerance. Neither figure depends on the order
/// of the contacts.
struct SweepResult {
    double worst = 0;
    double unsettled = 0; ///< how many are above 1
    double residual = 0;  ///< m/s; the largest, as it is
};

/// Goes on from a first pair of sweeps, forward and backward in turn. With momentum (Nesterov's, restarted
/// whenever a step opposes it) the sweeps needed grow with the root of a mass ratio or of a stack's height,
/// and not with its square. The system offers:
///   sweep<Direction>()   a SweepResult
///   isDone(result, n)    whether that is good enough, after n sweeps
///   remember()           starts the momentum from here
///   alignment()          the last two sweeps' step, times the whole step since the last call
///   extrapolate(factor)  goes on by that share of the whole step
/// Returns the last sweep's result.
template <class System>
SweepResult relax(System& system, SweepResult result, int mostSweeps) {
    double streak = 0;
    for (int done = 2; done < mostSweeps && !system.isDone(result, done); done += 2) {
        if (done == 2) {
            system.remember();
        } else {
            streak = system.alignment() > 0 ? streak + 1 : 0;
            system.extrapolate(streak > 0 ? max(streak / (streak + 3), solverSettings.pile.leastMomentum)
                                          : 0);
        }
        system.template sweep<Sweep::Forward>();
        result = system.template sweep<Sweep::Backward>();
    }
    return result;
}

/// A value that momentum carries on.
template <class Value>
struct Momentum {
    Value start;    ///< where the last two sweeps began
    Value previous; ///< where the two before them ended

    template <class Factor>
    FERRETSIM_INLINE void extrapolate(Value& value, const Factor& factor) {
        start = value + (value - previous) * factor;
        previous = value;
        value = start;
    }
};

} // namespace ferretsim
