// What the timeline, triggers and controls can do, as typed values that are ready to use.
#pragma once

#include "level/spec/friction_scope.hpp"
#include "level/spec/joint_settings.hpp"
#include "math/rotation.hpp"
#include "support/index.hpp"

#include <array>
#include <limits>
#include <memory>
#include <string>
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

    // Those of Model::windScopes whose bodies, parts and zone it has. Each can be changed by itself.
    Index bodyScope = 0;
    Index partScope = 0;
    Index zoneScope = 0;
};

/// New values for some or all of the numbers of one key. All else keeps the value that it has then.
struct SetKey {
    enum class Owner : std::uint8_t { Level, Zone, Body, Wind, Fluid, Joint };

    // clang-format off
    enum class Key : std::uint8_t {
        Scale, RollingScale, Pivot, AnisotropyAxis, AnisotropyAcross, AnisotropyFrame, HasAnisotropy,
        Position, Velocity, AngularVelocity, Force, Torque, SurfaceVelocity, Rotation, Enabled,
        Gravity,
        Drag, Lift, MaxSpeed, Wake, From, Until, WindBodies, WindShapes, WindZone,
        Stiffness, Damping, RestLength, RestPosition, Friction, Limits, SwingLimit,
        TravelX, TravelY, TravelZ, TravelRx, TravelRy, TravelRz,
        MotorMode, TargetVelocity, TargetPosition, TargetForce, MaxForce, BreakForce, BreakTorque
    };
    // clang-format on

    /// Of limits, or of the last number of a rotation. A rotation without one is a quaternion.
    enum class Unit : std::uint8_t { None, Degrees, Radians };

    /// The value of a key that is left to its default or to a wider scope.
    static constexpr double unset = std::numeric_limits<double>::quiet_NaN();

    Owner owner = Owner::Level;
    Key key = Key::Gravity;
    /// As the level would have them; a flag or a word is its number. A pose is that of the level's frame of a
    /// body, and a velocity obeys the locks.
    std::array<double, 4> value{};
    std::array<bool, 4> given{true, false, false, false};
    Unit unit = Unit::None;

    [[nodiscard]] Vec3 vector() const { return {value[0], value[1], value[2]}; }
    [[nodiscard]] bool isOfFrictionScope() const { return key <= Key::HasAnisotropy; }
    [[nodiscard]] bool isOfPose() const { return key == Key::Position || key == Key::Rotation; }
    [[nodiscard]] bool isOfBodyVelocity() const {
        return owner == Owner::Body && (key == Key::Velocity || key == Key::AngularVelocity);
    }

    /// The first of its numbers that is given.
    [[nodiscard]] int part() const { return given[0] ? 0 : given[1] ? 1 : given[2] ? 2 : 3; }

    /// The same with that number replaced.
    [[nodiscard]] SetKey with(double number) const {
        SetKey copy = *this;
        copy.value[part()] = number;
        return copy;
    }

    bool operator==(const SetKey&) const = default;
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

/// Ends the run.
struct Stop {};

struct Change {
    using Action = std::variant<SetKey, Impulse, Explosion, Stop>;

    double time = 0; ///< s; only the timeline's have one
    Action action;
    /// The bodies, zones, winds, fluids or joints that it is done to. The level itself is number 0.
    std::vector<Index> targets{};
    std::shared_ptr<const WindSpec> rescoped{}; ///< the whole wind, if this changes what it acts on
};

/// A timeline entry that has `when`.
struct Trigger {
    Index entry = 0;  ///< in Level::timeline
    double delay = 0; ///< s
    bool repeats = false;
    std::vector<Change> changes{};
};

/// A path to one number, or with a wildcard to several, looked up once so that it is cheap to set.
struct Setter {
    enum class Range : std::uint8_t { Any, NotNegative, Positive };

    std::string path;
    Range range = Range::Any;
    std::vector<Change> changes{}; ///< each a SetKey with one number given
};

/// All that a level does to its own run.
struct Script {
    std::vector<Change> timeline;  ///< by time, and then as listed
    std::vector<Trigger> triggers; ///< as listed
    std::vector<Setter> controls;  ///< one for each of Level::controls

    /// Whether it has expressions to work out while it runs.
    [[nodiscard]] bool hasExpressions() const { return !triggers.empty() || !controls.empty(); }
};

/// Visits the changes of the timeline, the triggers and the controls.
void forEachChange(auto& script, const auto& visit) {
    for (auto& change : script.timeline)
        visit(change);
    for (auto& trigger : script.triggers)
        for (auto& change : trigger.changes)
            visit(change);
    for (auto& control : script.controls)
        for (auto& change : control.changes)
            visit(change);
}

} // namespace ferretsim
