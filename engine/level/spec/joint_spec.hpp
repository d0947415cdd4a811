// A joint as the user wrote it.
#pragma once

#include "level/source.hpp"
#include "level/spec/joint_settings.hpp"
#include "level/spec/region.hpp"
#include "support/boxed.hpp"

namespace ferretsim {

/// In the order of JointKind.
inline constexpr std::array<std::string_view, 6> jointKindWords{"Fixed",     "Hinge",  "Ball",
                                                                "Prismatic", "Spring", "Generic"};

enum class JointAxis : std::uint8_t { X, Y, Z, Rx, Ry, Rz };
inline constexpr std::array<std::string_view, 6> jointAxisWords{"x", "y", "z", "rx", "ry", "rz"};

/// Low and high.
using Limits = std::array<double, 2>;

inline constexpr Limits freeAxis{-infinity, infinity};
inline constexpr Limits lockedAxis{0, 0};

struct GenericAxes {
    Limits x = freeAxis, y = freeAxis, z = freeAxis;
    Limits rx = freeAxis, ry = freeAxis, rz = freeAxis;

    [[nodiscard]] std::array<Limits, 6> all() const { return {x, y, z, rx, ry, rz}; }
};

struct FollowsSpec {
    Source source;
    std::string joint;
    double ratio = 1;
    std::optional<double> offset;
};

struct JointSpec {
    Source source;
    std::string name; ///< always set in a loaded level
    JointKind kind = JointKind::Fixed;
    std::string entityId;
    std::string connectedEntityId; ///< empty for the world
    Boxed<RegionSpec> regionSelf;
    Boxed<RegionSpec> regionOther;
    Vec3 anchorSelf;
    std::optional<Vec3> anchorOther;
    Vec3 axis{0, 1, 0};
    double startPosition = 0;
    Boxed<GenericAxes> axes;
    std::optional<Limits> limits;
    std::optional<Limits> limitsDegrees;
    std::optional<double> swingLimit;
    std::optional<double> swingLimitDegrees;
    double stiffness = -1;
    double damping = -1;
    double restLength = -1;
    MotorMode motorMode = MotorMode::None;
    std::optional<JointAxis> motorAxis;
    double targetVelocity = 0;
    double targetPosition = 0;
    double targetForce = 0;
    std::optional<double> maxForce;
    double restPosition = 0;
    double friction = 0;
    double armature = 0;
    Boxed<FollowsSpec> follows;
    double breakForce = -1;
    double breakTorque = -1;
    std::optional<bool> collide;
    bool enabled = true;
};

double radiansOf(double degrees);

/// Gives the stiffness and the damping that are left at their defaults their values.
void useDefaultSpring(JointKind kind, JointSettings& settings);

/// With every default and negative value resolved.
JointSettings settingsOf(const JointSpec& joint);

/// The axis of a Generic joint that is driven and reported, as an index into JointSettings::axes.
int motorAxisOf(const JointSpec& joint);

struct JointFault {
    std::string key;
    std::string message;
};

/// What is wrong among the keys that the timeline can set.
std::vector<JointFault> faultsOf(const JointSpec& joint);

} // namespace ferretsim
