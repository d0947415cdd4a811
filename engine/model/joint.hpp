// Joints as the solver sees them. Positions are metres along an axis or radians about it.
#pragma once

#include "level/spec/joint_settings.hpp"
#include "support/index.hpp"

#include <string>

namespace ferretsim {

struct Joint {
    JointKind kind = JointKind::Fixed;
    Index bodyA = noIndex; ///< the one that the joint's position is of; noIndex for the world
    Index bodyB = noIndex;
    int motorAxis = 0; ///< a Generic joint's, as an index into its axes
    bool collide = false;
    bool isGeared = false; ///< it follows another, or another follows it
};

/// One joint's position is `ratio` times another's, plus an offset.
struct Gear {
    Index follower = 0;
    Index leader = 0;
    double ratio = 1;
    std::optional<double> offset; ///< without it, whatever fits when they come into mesh
};

/// What is needed to build a joint and to report on it.
struct JointDesign {
    std::string name;
    std::string problem; ///< why it cannot be built; if there is one, it has no bodies
    Index rank = 0;      ///< its place in the level's order
    JointFrames frames;  ///< in the bodies' inertial frames
};

/// The lower and the higher of its bodies' indices.
constexpr Index firstBodyOf(const Joint& joint) {
    return joint.bodyA < joint.bodyB ? joint.bodyA : joint.bodyB;
}

constexpr Index lastBodyOf(const Joint& joint) {
    return joint.bodyA < joint.bodyB ? joint.bodyB : joint.bodyA;
}

} // namespace ferretsim
