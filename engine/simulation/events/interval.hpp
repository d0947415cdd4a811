#pragma once

#include "collision/tolerances.hpp"
#include "state/state.hpp"

#include <span>

namespace ferretsim {

/// The stretch of a run in which events are looked for: a step or a part of one, or a single moment.
struct Interval {
    const Model& model;
    const State& state;                ///< at its end, with the pairs that served during it
    std::span<const BodyState> before; ///< at its start
    std::span<const Particle> particlesBefore;
    double start = 0; ///< s

    [[nodiscard]] double seconds() const { return state.time - start; }
    [[nodiscard]] bool enabled(Index body) const { return state.settings.bodies[body].enabled; }

    /// The gap, in inner radii, at which this body meets something: as near as its driver brings it.
    [[nodiscard]] double meetingGap(Index body) const {
        return state.activity[body].inPile ? tolerance::touching : tolerance::exactSlop;
    }
};

/// Two that have met stay together up to this gap, in inner radii, so that a solver's play makes no events.
inline constexpr double partingGap = 0.01;
static_assert(tolerance::touching < partingGap && partingGap < tolerance::margin);

} // namespace ferretsim
