// Impulses from outside, which move the fluid that a body carries along too.
#pragma once

#include "state/state.hpp"

namespace ferretsim {

/// An impulse, with its moment about the centre of mass, on an enabled dynamic rigid body.
struct Blow {
    Index body = 0;
    Vec3 impulse; ///< N·s
    Vec3 moment;  ///< N·m·s
};

void deliver(const Model& model, State& state, const Blow& blow);

/// One for each rigid body that it reaches.
std::vector<Blow> blowsOf(const Explosion& explosion, const Model& model, const State& state);

/// Each segment of a rope and each face of a cloth or box counts as a shape. Returns the bodies that it
/// reaches.
std::vector<Index> blastSoftBodies(const Explosion& explosion, const Model& model, State& state);

} // namespace ferretsim
