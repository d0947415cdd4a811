#pragma once

#include "state/state.hpp"

namespace ferretsim {

/// How far a body's surface may get during one step, in metres.
struct Reach {
    Vec3 sweep;                 ///< of the centre of mass, at its present velocity
    double stray = 0;           ///< in any direction from there, by turning and under its loads
    double tilt = 0;            ///< radians that a plane turns, which moves it the more the farther out
    double jolt = 0;            ///< and further, by striking or being struck
    double total = 0;           ///< all of those together
    double leastJolt = 0;       ///< the smallest that counts, in inner radii
    double turned = 0;          ///< the body's, at the start of the step
    double pathLength = 0;      ///< likewise
    Index joltSource = noIndex; ///< the body that the jolt came from
    bool meetsAnything = false; ///< if not, the rest is zero
    bool isDue = true;          ///< false for a dynamic body that is not being advanced just now
    bool changed = false;       ///< whether its pairs have yet to be looked at with these figures
};

/// Before any jolt.
Reach reachOf(const Model& model, const State& state, Index index, double seconds);

/// A motor may bring its two bodies up to speed within the step. `reach` has an entry for each body.
void allowForMotors(const Model& model, const State& state, double seconds, std::span<Reach> reach);

} // namespace ferretsim
