// What the user wrote, as typed values. Nothing is normalised or derived, so that a level can be
// changed and written out again without loss; the functions at the end give the derived values.
// fields.cpp says what each key means.
#pragma once

#include "level/spec/actions.hpp"
#include "level/spec/fluid_spec.hpp"
#include "level/spec/friction_scope.hpp"
#include "level/spec/joint_spec.hpp"
#include "level/spec/materials.hpp"
#include "level/spec/scripting.hpp"
#include "level/spec/shape_spec.hpp"
#include "level/text/import_options.hpp"
#include "level/text/json.hpp"
#include "math/rotation.hpp"
#include "support/boxed.hpp"

namespace ferretsim {

inline constexpr int levelVersion = 1;

struct RotationSpec {
    enum class Form : std::uint8_t { Quaternion, Degrees, Radians };

    Vec3 vector;       ///< the quaternion's x, y and z, or the axis
    double scalar = 1; ///< its w, or the angle
    Form form = Form::Quaternion;

    bool operator==(const RotationSpec&) const = default;
};

/// A name, a material written in place, or neither for the default material.
struct MaterialChoice {
    std::string name;
    Boxed<MaterialSpec> inPlace;
};

/// For each of the world's x, y and z.
using AxisLocks = std::array<bool, 3>;

struct CopyCounts {
    std::array<int, 3> along{1, 1, 1}; ///< each of the world's axes
    bool isRow = false;                ///< it is one number, and each copy is a whole step from the last

    int& operator[](int axis) { return along.at(axis); }
};

struct Repeat {
    CopyCounts count;
    Vec3 step; ///< m, world axes
};

/// One shape of a compound.
struct PartSpec {
    Source source;
    std::string name; ///< may be empty
    ShapeSpec shape;
    Vec3 position;
    RotationSpec rotation;
    MaterialChoice material; ///< the body's, if it says nothing
    bool sensor = false;
};

enum class BodyType : std::uint8_t { Dynamic, Static, Kinematic };

struct BodySpec {
    Source source;
    std::string name;             ///< always set in a loaded level
    std::optional<BodyType> type; ///< see typeOf
    AxisLocks lockRotation{};
    AxisLocks lockTranslation{};
    bool sensor = false;
    bool collide = true;
    bool enabled = true;
    bool asleep = false;
    ShapeSpec shape;
    std::vector<PartSpec> shapes; ///< in place of `shape`
    MaterialChoice material;
    std::optional<double> mass;
    Boxed<Sym3> inertia;
    Boxed<Vec3> centerOfMass;
    Vec3 position;
    RotationSpec rotation;
    Vec3 velocity;
    Vec3 angularVelocity;
    Vec3 force;
    Vec3 torque;
    Boxed<Vec3> surfaceVelocity;
    double linearDamping = 0;
    double angularDamping = 0;
    double gravityScale = 1;
    std::optional<double> dragCoefficient;
    Boxed<FrictionScope> friction; ///< an anisotropy's axis is not yet of unit length
    std::string layer = "default";
    std::vector<std::string> ignoreLayers;
    Boxed<Repeat> repeat;
    /// Copies that differ, or of which a path names one, are single bodies. This is the name that they share.
    Boxed<std::string> copyOf;
};

enum class SoftType : std::uint8_t { Rope, Cloth, Box };

/// soft_bodies.hpp gives the derived values.
struct SoftBodySpec {
    Source source;
    std::string name;             ///< always set in a loaded level
    std::optional<SoftType> type; ///< likewise
    std::optional<double> length;
    std::optional<std::vector<double>> size;    ///< x and z, or x, y and z
    std::optional<std::vector<int>> resolution; ///< x alone, or as the size
    double radius = 0.005;
    MaterialChoice material;
    std::optional<double> mass;
    std::optional<double> youngModulus;
    double poissonRatio = 0.3;
    double bendStiffness = 0;
    double linearDamping = 0;
    std::optional<double> dragCoefficient;
    Vec3 position;
    RotationSpec rotation;
    Vec3 velocity;
    FrictionScope friction;
    bool selfCollide = true;
    std::string layer = "default";
    std::vector<std::string> ignoreLayers;
};

/// Bodies of which no two touch.
struct PassThroughSpec {
    Source source;
    std::vector<std::string> bodies;
};

struct ZoneSpec {
    Source source;
    std::string name; ///< always set in a loaded level
    FrictionScope friction;
    std::optional<Vec3> min;
    std::optional<Vec3> max;
    ShapeSpec shape;
    Vec3 position;
    RotationSpec rotation;
};

struct MarkerSpec {
    Source source;
    std::string name;   ///< always set in a loaded level
    std::string parent; ///< empty for the world
    Vec3 position;
    RotationSpec rotation;
};

struct WindSpec {
    Source source;
    std::string name; ///< always set in a loaded level
    Vec3 velocity;
    double drag = 1;
    double lift = 0;
    std::optional<double> maxSpeed;
    bool wake = true;
    std::optional<std::vector<std::string>> bodies;
    std::optional<std::vector<std::string>> shapes;
    std::string zone;
    std::optional<double> from;
    std::optional<double> until;
};

/// An emitter or a listener.
struct SoundPointSpec {
    Source source;
    std::string name;   ///< always set in a loaded level
    std::string parent; ///< empty for the world
    Vec3 position;
    double level = 80; ///< dB at 1 m; only an emitter has the key
};

struct SoundSpec {
    Source source;
    std::vector<SoundPointSpec> emitters;
    std::vector<SoundPointSpec> listeners;
    double frequency = 500;
};

/// The members of a timeline's `set`. Each key is a path, and only that tells how to read its value.
using PathValues = std::vector<Json>;

struct ImpulseSpec {
    Source source;
    std::string body;
    Vec3 impulse;
    std::optional<Vec3> point;
};

struct MotorSpec {
    Source source;
    std::string joint;
    std::optional<double> targetVelocity;
    std::optional<double> maxForce;
};

struct TimelineEntry {
    Source source;
    std::optional<double> time;
    std::string when; ///< in place of `time`: a condition or an event, which makes this a trigger
    double delay = 0;
    bool repeat = false;
    bool stop = false;
    std::optional<PathValues> set;
    Boxed<ImpulseSpec> impulse;
    Boxed<MotorSpec> setMotor;
    Boxed<Explosion> explosion;
};

/// It has `near`, or one or both of `min` and `max`, or `never`.
struct ExpectSpec {
    Source source;
    std::string description;
    std::string of; ///< a measure, which loading does not look into; see study/expectations.hpp
    std::optional<double> near;
    double tolerance = 0;
    std::optional<double> min;
    std::optional<double> max;
    bool never = false;
};

struct ToleranceSpec {
    Place place;
    std::string name; ///< of a quantity or a column
    double value = 0;
};

struct GoldenSpec {
    Source source;
    std::optional<double> every;
    std::vector<std::string> bodies; ///< each as for --bodies
    double atol = 0;
    double rtol = 0;
    std::vector<ToleranceSpec> tol;
};

struct TimeSpec {
    double seconds = 1;
    double rate = 60;
    int substeps = 4;
};

/// A file that a level includes, through one chain of includes.
struct Inclusion {
    std::string file; ///< its name in messages
    Place includedAt;
};

struct Recipe;

struct Level {
    Source source;
    std::string file;                   ///< its name in messages
    std::vector<std::string> overrides; ///< the flags that changed it, as typed
    bool keepGoing = false;             ///< a joint that cannot be built is only a warning
    ImportOptions importOptions;        ///< if its file is another program's
    std::vector<Inclusion> inclusions;
    std::shared_ptr<const Recipe> recipe; ///< null if it is JSON with no parameter, draw or include

    int version = levelVersion;
    std::string schema;
    std::string description;
    std::vector<Parameter> parameters;
    std::optional<double> seed;
    Vec3 gravity{0, -9.81, 0};
    TimeSpec time;
    bool sleep = true;
    double restitutionThreshold = 0.1;
    std::vector<MaterialSpec> materials;
    std::vector<PairSpec> materialPairs; ///< no pair is there twice
    std::string materialFile;
    MaterialFile materialFileContents;
    CombineRules combine;
    FrictionScope friction;
    std::vector<ZoneSpec> zones;
    std::vector<BodySpec> bodies;
    std::vector<SoftBodySpec> softBodies;
    std::vector<PassThroughSpec> passThrough;
    std::vector<MarkerSpec> markers;
    std::vector<JointSpec> joints;
    std::vector<WindSpec> wind;
    std::vector<FluidSpec> fluids;
    Boxed<SoundSpec> sound;
    std::vector<CurveSpec> curves;
    std::vector<NamedExpression> controls;
    std::vector<TimelineEntry> timeline;
    std::vector<NamedExpression> measures;
    std::vector<ExpectSpec> expect;
    GoldenSpec golden;
};

/// A diagnostic about a place in the level's file, or in one of its overrides.
Diagnostic diagnosticAt(const Level& level, Severity severity, Place place, std::string path,
                        std::string message);

/// Null if the level has none of that name.
const Parameter* parameterNamed(const Level& level, std::string_view name);

// These are for a level that has passed its checks.

/// The direction of v, which is not zero, however long or short it is.
Vec3 unitVector(const Vec3& v);

Quat rotationOf(const RotationSpec& rotation);

FrictionScope withUnitAxis(FrictionScope scope);
Vec3 zeroWhereLocked(const Vec3& v, const AxisLocks& locks);

/// For a zone given by `min` and `max` too.
Shape shapeOf(const ZoneSpec& zone);
Pose poseOf(const ZoneSpec& zone);

/// Its first shape that has no mass, or null: a plane, a heightfield, or a mesh that is not meant to be
/// dynamic.
const ShapeSpec* sceneryOf(const BodySpec& body);

/// 1 unless it is a compound.
Index shapeCount(const BodySpec& body);

BodyType typeOf(const BodySpec& body);
bool startsAsleep(const BodySpec& body);

/// The bodies that one entry stands for: itself, or the copies that its `repeat` makes.
Index copyCount(const BodySpec& body);
std::string copyName(const BodySpec& body, Index copy);
Vec3 copyPosition(const BodySpec& body, Index copy);

/// "link" for "link_12". Empty for a name that is not like a copy's.
std::string_view stemOfCopy(std::string_view name);

/// A copy's i, j and k.
Vec3 cellOf(const Repeat& repeat, Index copy);
Vec3 offsetOf(const Repeat& repeat, const Vec3& cell);

/// Writes out the chosen repeats as single bodies.
void splitRepeats(std::vector<BodySpec>& bodies, const std::function<bool(const BodySpec&)>& isChosen);

/// With every copy. In the level's order of bodies, the soft ones follow these.
Index rigidBodyCount(const Level& level);

/// Visits each entry of `bodies` and then of `softBodies`, for the keys that both have.
void forEachBodyEntry(auto& level, const auto& visit) {
    for (auto& body : level.bodies)
        visit(body);
    for (auto& body : level.softBodies)
        visit(body);
}

} // namespace ferretsim
