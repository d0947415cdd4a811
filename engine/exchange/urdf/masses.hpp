// A mass and an inertia for every link that moves, whatever the file says of it.
#pragma once

#include "exchange/urdf/collisions.hpp"

namespace ferretsim::urdf {

/// For each link, in its own frame. Every tensor is positive definite, but a static link may have no mass at
/// all. `collisions` are by link. Throws InputError.
std::vector<MassProperties> massesOf(const UrdfFile& file, const UrdfRobot& robot,
                                     const std::vector<std::vector<UrdfCollision>>& collisions);

} // namespace ferretsim::urdf
