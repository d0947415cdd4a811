// Joints as the solver sees them. Positions are metres along an axis or radians about it.
#pragma once

#include "math/rotation.hpp"
#include "support/index.hpp"

#include <array>
#include <cstdint>

namespace ferretsim {

enum class JointKind : std::uint8_t { Fixed, Hinge, Ball, Prismatic, Spring, Generic };

enum class MotorMode : std::uint8_t { None, Velocity, Position };

/// Free by default, and locked if its ends are equal.
struct Travel {
    double low = -infinity;
    double high = infinity;
};

/// What the timeline may set. The level's negative values are resolved: no number here means "default".
struct JointSettings {
    bool enabled = true;
    double stiffness = 0; ///< N/m or N·m/rad
    double damping = 0;
    Travel limits;
    double swingLimit = infinity;
    std::array<Travel, 6> axes{}; ///< a Generic joint's x, y, z, rx, ry, rz
    MotorMode motorMode = MotorMode::None;
    double targetVelocity = 0;
    double targetPosition = 0;
    double maxForce = infinity;
    double breakForce = infinity;
    double breakTorque = infinity;
};

struct Joint {
    JointKind kind = JointKind::Fixed;
    Index bodyA = noIndex; ///< the one that the joint's position is of; noIndex for the world
    Index bodyB = noIndex;
    int motorAxis = 0; ///< a Generic joint's, as an index into its axes
    bool collide = false;
};

/// The lower and the higher of its bodies' indices.
constexpr Index firstBodyOf(const Joint& joint) {
    return joint.bodyA < joint.bodyB ? joint.bodyA : joint.bodyB;
}

constexpr Index lastBodyOf(const Joint& joint) {
    return joint.bodyA < joint.bodyB ? joint.bodyB : joint.bodyA;
}

} // namespace ferretsim
