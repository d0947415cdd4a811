// Giving a joint a position or a velocity between steps, as if the run were in joint coordinates.
#pragma once

#include "state/state.hpp"

namespace ferretsim {

enum class JointQuantity : std::uint8_t { Position, Velocity };

/// Why placeJoint cannot do that, or nothing.
std::string explainUnplaceable(const Model& model, const State& state, Index joint, double value,
                               JointQuantity quantity);

/// Moves all that hangs on the joint's `entityId` as one, or the other end's bodies if those alone are free.
/// Joints that are geared to it move too, and all others keep their positions and velocities.
void placeJoint(const Model& model, State& state, Index joint, double value, JointQuantity quantity);

} // namespace ferretsim
