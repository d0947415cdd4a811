#pragma once

#include "dynamics/rigid/twist.hpp"

namespace ferretsim {

/// One of the exact driver's nodes, as soft bodies see it.
struct SoftNode {
    Pose pose;
    Twist<double> velocity;
    InverseMass<double> mass;
};

/// The two half kicks of a part of a substep.
enum class HalfKick : std::uint8_t { BeforeDrift, AfterDrift };

} // namespace ferretsim
