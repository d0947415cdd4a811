// The part of a level that may change while it runs. The model holds the starting values and each
// run's state holds the present ones.
#pragma once

#include "level/spec/actions.hpp"
#include "math/rotation.hpp"
#include "model/joint.hpp"

#include <vector>

namespace ferretsim {

/// A body's inertial frame (its centre of mass and principal axes) and how that moves, in world axes.
template <class T>
struct Kinematics {
    Vector3<T> position;
    Quaternion<T> rotation;
    Vector3<T> velocity;
    Vector3<T> angularVelocity;
};

using BodyState = Kinematics<double>;

constexpr Pose poseOf(const BodyState& body) {
    return {body.position, body.rotation};
}

/// Of the point at `arm` from its centre of mass.
constexpr Vec3 velocityAt(const BodyState& body, const Vec3& arm) {
    return body.velocity + cross(body.angularVelocity, arm);
}

struct BodySettings {
    Vec3 force;  ///< N, world axes, at the centre of mass
    Vec3 torque; ///< N·m, world axes
    FrictionScope friction;
    Vec3 surfaceVelocity{}; ///< m/s, world axes: a conveyor's
    bool enabled = true;
};

/// A body's rotation as it was last set, from which a change of its angle or axis alone goes on.
struct WrittenRotation {
    Index body = 0;
    SetKey numbers;
};

/// Every anisotropy axis here is of unit length.
struct Settings {
    Vec3 gravity;
    FrictionScope friction;
    std::vector<FrictionScope> zoneFriction; ///< one for each of Model::zones
    std::vector<BodySettings> bodies;
    std::vector<WindSettings> winds; ///< in the level's order
    std::vector<Vec3> currents;      ///< m/s; one for each of Model::fluids
    std::vector<JointSettings> joints;
    std::vector<WrittenRotation> rotations; ///< of the bodies that have had one set, in their order
};

} // namespace ferretsim
