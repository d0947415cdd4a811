// A level with its names, defaults and copies resolved.
#pragma once

#include "common/mass.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>

namespace peers {

using Names = std::set<std::string>;

struct Material {
    std::string name;
    double density = 1000, friction = 0.48, restitution = 0; // friction is the kinetic value
    double frictionWeight = 1, restitutionWeight = 1, rolling = 0, pivot = 0;
};

struct PairOverride {
    std::optional<double> friction, restitution, rolling, pivot;
};

struct Anisotropy {
    Vec3 axis;
    double across;
    bool bodyFrame;
};

struct Scope {
    std::optional<double> scale;
    std::optional<Anisotropy> anisotropy;
};

struct Zone {
    Pose pose;
    Vec3 half;
    double radius = 0; // a sphere if positive
    std::optional<double> scale;

    bool holds(Vec3 point) const;
};

/// All that a contact callback needs to know about one side of a contact.
struct Surface {
    int material;
    std::optional<double> scale;
    bool dynamic;
    double radius; // 0 unless the shape is round
    auto operator<=>(const Surface&) const = default;
};

/// Rolling and pivot friction are torque per normal force, in metres.
struct Coefficients {
    double friction, restitution, rolling, pivot;
};

enum class BodyType : std::uint8_t { Dynamic, Static, Kinematic };

struct Body {
    std::string name, group; // group is the name before `repeat`
    BodyType type = BodyType::Dynamic;
    int firstShape = 0, shapeCount = 0;
    MassProperties mass;
    Pose pose;
    Vec3 velocity, angularVelocity, force, torque, surfaceVelocity;
    std::array<bool, 3> lockRotation{}, lockTranslation{};
    double linearDamping = 0, angularDamping = 0, gravityScale = 1;
    std::optional<Anisotropy> anisotropy;
    uint32_t layer = 1, mask = ~0u;

    bool dynamic() const { return type == BodyType::Dynamic; }
    bool loaded() const { return dynamic() && (length(force) > 0 || length(torque) > 0); }
    bool fast() const { return dynamic() && length(velocity) > 20; }
    bool matches(const std::string& pattern) const;
};

enum class JointType : std::uint8_t { Fixed, Hinge, Ball, Prismatic, Spring };
/// Spring pulls to `target` with `stiffness` and `damping`; Servo goes there as firmly as it can.
enum class Drive : std::uint8_t { None, Velocity, Spring, Servo };

/// The position is that of end B relative to end A, about or along the frames' z axis.
struct Joint {
    JointType type = JointType::Fixed;
    int a = -1, b = -1;  // body indices; -1 is the world
    Pose frameA, frameB; // in the bodies' frames
    std::optional<std::array<double, 2>> limits;
    std::optional<double> swingLimit, maxForce, breakForce, breakTorque;
    Drive drive = Drive::None;
    double target = 0, stiffness = 0, damping = 0;
    bool collide = false;

    bool breakable() const { return breakForce || breakTorque; }
    bool breaksUnder(double force, double torque) const {
        return (breakForce && force > *breakForce) || (breakTorque && torque > *breakTorque);
    }
};

struct Wind {
    Vec3 velocity;
    double drag, lift, maxSpeed, from, until;
    bool wake;
    Names bodies, shapes; // empty means all
};

enum class Combine : std::uint8_t { Weighted, Geometric, Min, Max, Multiply, Body };

struct Level {
    Vec3 gravity;
    double seconds = 1, rate = 60, restitutionThreshold = 0.1;
    int substeps = 4;
    bool sleep = true;
    Combine frictionRule = Combine::Weighted, restitutionRule = Combine::Weighted;
    double frictionScale = 1;
    std::vector<Material> materials;
    std::map<std::pair<int, int>, PairOverride> pairs;
    std::vector<Zone> zones;
    std::vector<Surface> surfaces;
    std::vector<Shape> shapes; // repeated bodies share theirs
    std::vector<Body> bodies;
    std::vector<Joint> joints;
    std::vector<Wind> winds;
    Names features; // what the level uses that not every engine has

    Pose startPose(int body) const { return body < 0 ? Pose{} : bodies[body].pose; }
    bool hasFastBody() const { return std::ranges::any_of(bodies, &Body::fast); }

    /// Half the width that a finite stand-in for a plane needs in order to outlast the run.
    double planeReach(const Body& owner, const Shape& plane) const;

    Coefficients coefficients(int surfaceA, int surfaceB, const Vec3* point = nullptr) const;
};

} // namespace peers
