// The timeline, compiled: what changes at which moment of a run.
#pragma once

#include "model/conditions.hpp"
#include "support/index.hpp"

#include <array>
#include <span>
#include <variant>

namespace ferretsim {

struct Model;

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
};

struct SetBodyFriction {
    FrictionScope scope;
};

/// Some or all components of one of a body's vectors. The others keep the values that they have then.
struct SetBodyVector {
    enum class Key : std::uint8_t { Position, Velocity, AngularVelocity, Force, Torque, SurfaceVelocity };

    Key key = Key::Position;
    Vec3 value; ///< a position is that of the level's frame of the body
    std::array<bool, 3> given{true, true, true};
};

/// Turns the level's frame of the body about its own origin.
struct SetRotation {
    Quat rotation;
};

struct SetEnabled {
    bool enabled = true;
};

struct Impulse {
    Vec3 impulse;              ///< N·s, world axes
    std::optional<Vec3> point; ///< in the world; without it, each body's centre of mass
};

struct Change {
    using Action = std::variant<SetGravity, SetLevelFriction, SetZoneFriction, SetWind, SetBodyFriction,
                                SetBodyVector, SetRotation, SetEnabled, Impulse>;

    double time = 0; ///< s
    Action action;
    std::vector<Index> bodies{}; ///< those that it is done to; empty if the action is not on bodies
};

/// What a change has disturbed.
struct Affected {
    bool everything = false;         ///< gravity, or the friction of the level or a zone
    Index wind = noIndex;            ///< the wind that changed, whose own keys say which bodies feel it
    std::span<const Index> bodies{}; ///< these lie in the Change
    bool displaced = false;          ///< they jumped to another pose, or were enabled or disabled
};

/// Locks hold, and an impulse does nothing to a body that is disabled or not dynamic.
Affected applyChange(const Change& change, const Model& model, Settings& settings,
                     std::span<BodyState> bodies);

} // namespace ferretsim
