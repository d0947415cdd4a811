// Gauss-Seidel sweeps until a solve is good enough or its budget is spent.
#pragma once

#include "dynamics/contacts/contact_kernel.hpp"

namespace ferretsim {

/// With at least this many sweeps to spend, a solve uses momentum and aims higher.
inline constexpr double sweepsForMomentum = 8;

/// m/s. Without momentum, a sweep that meets no larger residual than this is the last.
inline constexpr double coarseTolerance = 1e-5;

/// Sweeps forward and backward in turn. With momentum (Nesterov's, restarted whenever a step opposes it)
/// the sweeps needed grow with the root of a mass ratio or of a stack's height, not with its square.
///
/// `Real` is a lane for each island that the system holds, or a double for a single one. The system offers:
///   sweep<Direction>(live)  the largest residual that the sweep met, in m/s
///   remember()              starts the momentum from here
///   alignment()             the last two sweeps' step, times the whole step since the last call
///   extrapolate(factor)     goes on by that share of the whole step
/// Returns the first sweep's residual, which says how good the guess was.
template <class System, class Real, class Mask>
Real relax(System& system, Mask live, Real sweeps, double reduction) {
    const Mask useMomentum = sweeps >= sweepsForMomentum;
    Real tolerance = select(useMomentum, Real(1e-7), Real(coarseTolerance));
    tolerance = max(tolerance, Real(System::noise));
    Real streak = 0.0;
    Real first = 0.0;
    for (int done = 0; any(live); done += 2) {
        const Real residual = system.template sweep<Sweep::Forward>(live);
        if (done == 0) {
            first = select(live, residual, first);
            tolerance = select(useMomentum, max(tolerance, residual * reduction), tolerance);
        }
        live = live && residual > tolerance;
        if (!any(live))
            break;
        live = system.template sweep<Sweep::Backward>(live) > tolerance && live && sweeps > done + 2.0;
        if (!any(live && useMomentum))
            continue;
        if (done == 0) {
            system.remember();
        } else {
            streak = select(system.alignment() > 0.0, streak + 1.0, Real(0.0));
            system.extrapolate(select(live && useMomentum, streak / (streak + 3.0), Real(0.0)));
        }
    }
    return first;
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
