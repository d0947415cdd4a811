// What touches what in a state, for those who look at a run.
#pragma once

#include "state/state.hpp"

#include <vector>

namespace ferretsim {

/// Two colliders that touch or overlap.
struct Touch {
    Index colliderA = 0;
    Index colliderB = 0;
    Vec3 point;               ///< the centre of the touching points
    Vec3 normal;              ///< from b to a
    double depth = 0;         ///< m
    double normalForce = 0;   ///< N; forces are 0 before the first step
    double frictionForce = 0; ///< N
    double friction = 0;      ///< the coefficient in force
    bool sliding = false;
};

/// Every touching pair of colliders, in canonical order. A mesh's triangles are taken together.
std::vector<Touch> touchesIn(const Model& model, const State& state);

/// False before the first step, and between a change from outside and the next step.
inline bool contactsAreCurrent(const State& state) {
    return !state.proximity.bounds.empty() && state.proximity.disturbed.empty();
}

/// A copy whose pairs and contacts are those of its bodies as they stand.
State withPresentContacts(const Model& model, const State& state);

} // namespace ferretsim
