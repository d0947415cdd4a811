// What the level and the solver both say of a joint. Positions are metres along an axis or radians about it.
#pragma once

#include "math/elementary.hpp"
#include "math/rotation.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace ferretsim {

enum class JointKind : std::uint8_t { Fixed, Hinge, Ball, Prismatic, Spring, Generic };

enum class MotorMode : std::uint8_t { None, Velocity, Position, Force };

/// Free by default, and locked if its ends are equal.
struct Travel {
    double low = -infinity;
    double high = infinity;
};

/// What the timeline may set. The level's negative values are resolved: no number here means "default".
struct JointSettings {
    bool enabled = true;
    bool stiffnessIsDefault = true; ///< these two then follow the motor's mode
    bool dampingIsDefault = true;
    double stiffness = 0; ///< N/m or N·m/rad
    double damping = 0;
    std::optional<double>
        restLength; ///< m; without it, a Spring keeps the one it was built with or last given
    Travel limits;
    double swingLimit = infinity;
    std::array<Travel, 6> axes{}; ///< a Generic joint's x, y, z, rx, ry, rz
    MotorMode motorMode = MotorMode::None;
    double targetVelocity = 0;
    double targetPosition = 0;
    double targetRate = 0;         ///< how a control moves that on from the state's time: per s,
    double targetAcceleration = 0; ///< and per s²
    double targetForce = 0;
    double maxForce = infinity;
    double restPosition = 0;
    double friction = 0; ///< N or N·m
    double armature = 0; ///< kg or kg·m²
    double breakForce = infinity;
    double breakTorque = infinity;
};

/// Each end's anchor and axes, on its body or in the world. The joint's axis is their x.
struct JointFrames {
    Pose a;
    Pose b;
    bool anchorFollows = false; ///< b's anchor is put wherever a's is when the joint is built
    bool axesFollow = false;    ///< likewise its axes
    double startTravel = 0;     ///< m; where those hold, a starts this far along x from b,
    double startTwist = 0;      ///< and turned by so many radians about it

    /// Frame b, for a joint that is built while its bodies have these poses.
    [[nodiscard]] Pose builtB(const Pose& bodyA, const Pose& bodyB) const {
        Pose met = inverse(bodyB) * (bodyA * a);
        if (startTravel != 0 || startTwist != 0)
            met = met * Pose{{-startTravel, 0, 0},
                             {-portable::sin(startTwist / 2), 0, 0, portable::cos(startTwist / 2)}};
        return {anchorFollows ? met.position : b.position, axesFollow ? met.rotation : b.rotation};
    }
};

} // namespace ferretsim
