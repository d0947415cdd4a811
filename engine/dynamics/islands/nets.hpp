#pragma once

#include "dynamics/islands/island.hpp"

#include <algorithm>

namespace ferretsim {

/// Whether it has several loops, and most of its joints are balls. Such a thing is mostly drawn taut
/// somewhere, and rigid joints would then have to pull without bound. A machine is built not to be.
inline bool isNet(const Island& island) {
    constexpr std::size_t leastLoops = 3;
    return island.joints.size() >= island.bodies.size() + leastLoops &&
           2 * std::ranges::count_if(island.joints, [&](Index joint) {
               return island.model->joints[joint].kind == JointKind::Ball;
           }) > std::ssize(island.joints);
}

} // namespace ferretsim
