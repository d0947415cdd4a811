// The attributes that a default class can give. An element starts from its class's, and reads its own over
// them.
#pragma once

#include "exchange/mjcf/settings.hpp"

namespace ferretsim::mjcf {

struct Interval {
    double low = -infinity;
    double high = infinity;

    [[nodiscard]] bool isBounded() const { return low > -infinity || high < infinity; }
};

/// A range, and the attribute that says whether it holds.
struct OptionalRange {
    std::array<double, 2> ends{};
    Tristate holds = Tristate::Auto;

    void read(const Element& element, const char* range, const char* limited);

    /// Unbounded if it does not hold. `name` is for the message if its ends are out of order.
    [[nodiscard]] Interval resolve(const Element& element, std::string_view name) const;
};

enum class GeomType : std::uint8_t {
    Plane,
    HeightField,
    Sphere,
    Capsule,
    Ellipsoid,
    Cylinder,
    Box,
    Mesh,
    Sdf
};

/// What decides the friction of a contact.
struct Grip {
    double friction = 1;
    int dimensions = 3;   ///< condim
    Element dimensionsAt; ///< where that was written, if it was
    int priority = 0;

    void read(const Element& element);
};

/// A geom's or a site's place and extent.
struct Figure {
    Placing placing;
    std::array<double, 3> size{};
    std::optional<std::array<double, 6>> fromTo;

    void read(const Element& element, const Compiler& compiler);
    [[nodiscard]] Pose pose(const Element& element) const;
};

struct GeomAttributes {
    GeomType type = GeomType::Sphere;
    Figure figure;
    int contactType = 1;
    int contactAffinity = 1;
    Grip grip;
    int group = 0;
    std::optional<double> mass;
    double density = 1000;
    bool isShell = false;
    std::string_view mesh;
    std::string_view heightField;
    double fitScale = 1;

    void read(const Element& element, const Compiler& compiler);
};

enum class JointType : std::uint8_t { Free, Ball, Slide, Hinge };

struct JointAttributes {
    JointType type = JointType::Hinge;
    Vec3 position;
    Vec3 axis{0, 0, 1};
    OptionalRange range;
    OptionalRange actuatorForce;
    bool actuatorsCarryWeight = false;
    double reference = 0;
    double springReference = 0;
    double stiffness = 0;
    double damping = 0;
    std::array<double, 2> springDamper{}; ///< a time constant and a damping ratio, in place of those two
    double armature = 0;
    double frictionLoss = 0;

    void read(const Element& element);
};

enum class MeshInertia : std::uint8_t { Convex, Exact, Legacy, Shell };

struct MeshAttributes {
    Vec3 scale{1, 1, 1};
    MeshInertia inertia = MeshInertia::Legacy;

    void read(const Element& element);
};

/// Every kind of actuator is a way to set these. Its force is gain × control + bias · (1, length, speed).
struct ActuatorAttributes {
    OptionalRange control;
    OptionalRange force;
    std::array<double, 6> gear{1};
    std::array<double, 10> gain{1};
    std::array<double, 10> bias{}; ///< a positive third is a damping ratio
    std::string_view gainType = "fixed";
    std::string_view biasType = "none";
    std::string_view dynamicsType = "none";
    double inheritedRange = 0;
    int group = 0;

    void read(const Element& element);
};

struct DefaultClass {
    GeomAttributes geom;
    JointAttributes joint;
    Figure site;
    MeshAttributes mesh;
    ActuatorAttributes actuator;
    Grip pair;
    bool equalityIsActive = true;
    bool tendonActs = false;
};

/// Whether a tendon, or a default for tendons, gives it a force of its own.
bool givesTendonForce(const Element& element);

class DefaultClasses {
public:
    DefaultClasses(const Element& root, const Compiler& compiler);

    [[nodiscard]] const DefaultClass& main() const { return classes_.at("main"); }

    /// The one that the attribute names, or else the inherited one.
    [[nodiscard]] const DefaultClass& of(const Element& element, const char* attribute,
                                         const DefaultClass* inherited) const;
    [[nodiscard]] const DefaultClass& of(const Element& element) const {
        return of(element, "class", &main());
    }

private:
    std::map<std::string_view, DefaultClass> classes_;
};

} // namespace ferretsim::mjcf
