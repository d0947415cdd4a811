// What the timeline can do, as typed values that are ready to use.
#pragma once

#include "level/spec/friction_scope.hpp"
#include "level/spec/joint_settings.hpp"
#include "math/rotation.hpp"
#include "support/index.hpp"

#include <array>
#include <limits>
#include <memory>
#include <variant>
#include <vector>

namespace ferretsim {

struct WindSpec;

struct WindSettings {
    Vec3 velocity; ///< m/s, world axes
    double drag = 1;
    double lift = 0;
    double maxSpeed = 10; ///< m/s
    bool maxSpeedIsDefault = true;
    bool wake = true;
    double from = 0;                                        ///< s
    double until = std::numeric_limits<double>::infinity(); ///< s
    Index scope = 0;                                        ///< in Model::windScopes
};

struct SetGravity {
    Vec3 gravity;
};

struct SetLevelFriction {
    FrictionScope scope;
};

struct SetZoneFriction {
    Index zone = 0;
    FrictionScope scope;
};

struct SetWind {
    Index wind = 0;
    WindSettings settings;
    std::shared_ptr<const WindSpec> rescoped{}; ///< the whole wind, if this changes what it acts on
};

struct SetCurrent {
    Index fluid = 0;
    Vec3 velocity; ///< m/s
};

struct SetJoint {
    Index joint = 0;
    JointSettings settings;
};

struct SetBodyFriction {
    FrictionScope scope;

    bool operator==(const SetBodyFriction&) const = default;
};

/// Some or all components of one of a body's vectors. The others keep the values that they have then.
struct SetBodyVector {
    enum class Key : std::uint8_t { Position, Velocity, AngularVelocity, Force, Torque, SurfaceVelocity };

    Key key = Key::Position;
    Vec3 value; ///< a position is that of the level's frame of the body; a velocity obeys the locks
    std::array<bool, 3> given{true, true, true};

    bool operator==(const SetBodyVector&) const = default;
};

/// Turns the level's frame of the body about its own origin.
struct SetRotation {
    Quat rotation;

    bool operator==(const SetRotation& other) const {
        return rotation.vector() == other.rotation.vector() && rotation.w == other.rotation.w;
    }
};

struct SetEnabled {
    bool enabled = true;

    bool operator==(const SetEnabled&) const = default;
};

struct Impulse {
    Vec3 impulse;              ///< N·s, world axes
    std::optional<Vec3> point; ///< in the world; without it, each body's centre of mass
};

struct Explosion {
    Vec3 position;
    double radius = 0;         ///< m
    double falloff = 0;        ///< m
    double impulsePerArea = 0; ///< N·s/m²
};

struct Change {
    using Action = std::variant<SetGravity, SetLevelFriction, SetZoneFriction, SetWind, SetCurrent, SetJoint,
                                SetBodyFriction, SetBodyVector, SetRotation, SetEnabled, Impulse, Explosion>;

    double time = 0; ///< s
    Action action;
    std::vector<Index> bodies{}; ///< those that it is done to; empty if the action is not on bodies
};

} // namespace ferretsim
