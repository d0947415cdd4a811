// The two laws that every row obeys, for numbers or for lanes. Each takes an impulse that would meet the
// row's equation to the nearest one that is allowed. A row is solved when that leaves its impulse as it is.
#pragma once

#include "math/lane.hpp"

namespace ferretsim {

/// For a contact point, a lock, a limit, a spring or a motor.
template <class L>
FERRETSIM_INLINE L withinBounds(L impulse, Like<L> lower, Like<L> upper) {
    return max(min(impulse, upper), lower);
}

/// For friction: the factor that brings an impulse of that squared length within the limit. Its fixed point
/// is the impulse that dissipates most.
template <class L>
FERRETSIM_INLINE L shareWithinCone(L squaredLength, Like<L> limit) {
    const L within = select(limit > 0.0, L(1.0), L(0.0));
    const auto beyond = squaredLength > limit * limit;
    return any(beyond) ? select(beyond, limit / sqrt(squaredLength), within) : within;
}

} // namespace ferretsim
