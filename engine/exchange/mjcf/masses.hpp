// A body's mass and inertia, as MuJoCo's compiler finds them.
#pragma once

#include "exchange/mjcf/meshes.hpp"

namespace ferretsim::mjcf {

/// In the body's frame, and before settotalmass.
MassProperties massOfBody(const Tree& tree, const TreeBody& body, Meshes& meshes);

/// From the frame at `pose` to the one that it lies in.
MassProperties placed(const MassProperties& part, const Pose& pose);

/// Of the same body, `factor` times as dense.
MassProperties denser(const MassProperties& part, double factor);

/// With no principal moment below `least`.
Sym3 withLeastMoment(const Sym3& inertia, double least);

} // namespace ferretsim::mjcf
