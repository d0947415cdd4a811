// A level compiled for running: flat arrays, indices for names. Constant during a run.
#pragma once

#include "geometry/bounds.hpp"
#include "model/change.hpp"
#include "model/conditions.hpp"
#include "model/fluids.hpp"
#include "model/layers.hpp"
#include "model/pair_table.hpp"
#include "model/soft_body.hpp"
#include "support/index.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ferretsim {

struct Level;

enum class Motion : std::uint8_t { Dynamic, Kinematic, Static };

/// How a body answers to loads. The inverses are zero unless it is dynamic.
template <class T>
struct MassAndDrag {
    Vector3<T> inverseMass;    ///< 1/kg along each world axis; 0 along a locked one
    Vector3<T> inverseInertia; ///< 1/(kg·m²) about each principal axis, whatever is locked
    Vector3<T> freeRotation;   ///< 1 for each world axis, 0 for a locked one
    T linearDamping{};         ///< 1/s
    T angularDamping{};        ///< 1/s
};

struct Body {
    Motion motion = Motion::Dynamic;
    bool startsAsleep = false; ///< never unless dynamic
    Index firstCollider = 0;
    Index colliderCount = 0;
    Index layer = 0;      ///< for Model::layersCollide
    Index soft = noIndex; ///< in Model::softBodies, if this is a soft body or the proxy of one of its regions
    MassAndDrag<double> response;
    double mass = 0; ///< kg; 0 unless dynamic
    Vec3 inertia;    ///< kg·m² about each principal axis; 0 unless dynamic
    double gravityScale = 1;
    double turningRadius = 0; ///< m; the largest of its colliders', about the centre of mass; 0 if static
    /// In the inertial frame: a unit vector about which its shape and its inertia are both round, or zero.
    Vec3 axisOfRevolution;
    Pose frame; ///< the frame that the level speaks of, seen from the inertial frame
};

/// One shape of a body.
struct Collider {
    Shape shape;
    Pose pose; ///< in the body's inertial frame
    Index body = 0;
    Index material = 0;
    double innerRadius = 0; ///< m
    bool sensor = false;
    Index name = noIndex; ///< in Model::partNames, if it is a named part of a compound
};

struct Zone {
    Shape shape;
    Pose pose;
    Bounds bounds;
    std::string name{};
};

struct Marker {
    std::string name;
    Index body = noIndex; ///< the one that it rides, through any markers between; noIndex for the world
    Pose pose;            ///< in that body's inertial frame, or in the world
};

/// What a wind acts on. How it blows is in Settings::winds.
struct WindScope {
    Index zone = noIndex;                     ///< noIndex for everywhere
    std::optional<std::vector<Index>> bodies; ///< sorted; nothing for all
    std::optional<std::vector<Index>> parts;  ///< likewise, in Model::partNames
};

/// An emitter or a listener.
struct SoundPoint {
    std::string name;
    Index body = noIndex; ///< as for a marker
    Vec3 position;        ///< likewise
    double level = 0;     ///< dB at 1 m, of an emitter
};

struct Sound {
    std::vector<SoundPoint> emitters; ///< in the level's order, as are the listeners
    std::vector<SoundPoint> listeners;
    double frequency = 0; ///< Hz
};

/// The copies that one `repeat` made, which its plain name stands for.
struct BodyGroup {
    std::string name;
    Index first = 0; ///< in Model::listedBodies
    Index count = 0;
};

struct Clock {
    double seconds = 1;
    double rate = 60; ///< steps a second
    int substeps = 4;
};

struct Model {
    Clock clock;
    bool sleep = true;
    double restitutionThreshold = 0.1; ///< m/s

    /// In canonical order: dynamic, then kinematic, then static; each by starting position along a
    /// space-filling curve on a fixed grid, then by name. The solver works in this order, so results do
    /// not depend on how the level lists its bodies, and neighbours are close in memory.
    std::vector<Body> bodies;
    Index dynamicCount = 0;
    std::vector<std::string> bodyNames;
    std::vector<Index> listedBodies; ///< in the level's order, rigid and then soft; no proxy is listed
    /// For each body, the entry of Level::bodies that it came from, counting on into Level::softBodies;
    /// noIndex for a proxy.
    std::vector<Index> bodyEntries;
    std::vector<BodyGroup> groups;
    std::vector<Collider> colliders; ///< in the order of their bodies
    bool hasConcaveShapes = false;
    std::vector<Index> planes; ///< the colliders that are
    std::vector<std::string> partNames;
    std::vector<Zone> zones;
    std::vector<Marker> markers;           ///< in the level's order
    std::vector<Joint> joints;             ///< in canonical order: by firstBodyOf, lastBodyOf, then name
    std::vector<JointDesign> jointDesigns; ///< one for each of those
    std::vector<Gear> gears;               ///< in the order of their followers
    std::vector<Index> firstJoints;   ///< if there are any: for each body and one more, where its own begin
    std::vector<Index> listedJoints;  ///< the joints in the level's order
    std::vector<SoftBody> softBodies; ///< in the level's order
    std::vector<std::string> particleNames; ///< "0", "1" and on, enough for any of them
    std::vector<WindScope> windScopes;      ///< each wind's first, and then those that the timeline gives
    std::vector<Fluid> fluids;              ///< in the level's order
    std::vector<FluidBody> fluidBodies;     ///< if there are any fluids: one for each dynamic body
    std::vector<Immersible> immersibles;
    Sound sound;
    Script script; ///< each change's targets are sorted
    /// If the script has expressions, the level that they are in. They read tables, so control/ binds them.
    std::shared_ptr<const Level> scripted;
    PairTable pairs;
    LayerTable layers;

    std::vector<BodyState> initialBodies;
    Settings initialSettings;

    /// Whether it only stands in for a region of a soft body, and so must not show in any output.
    [[nodiscard]] bool isProxy(Index body) const {
        return bodies[body].soft != noIndex && softBodies[bodies[body].soft].body != body;
    }

    [[nodiscard]] bool layersCollide(Index layerA, Index layerB) const {
        return layers.collide(layerA, layerB);
    }

    /// Whether the wind's `bodies` and `shapes` let it act on this collider.
    [[nodiscard]] bool windSelects(const WindSettings& wind, const Collider& collider) const {
        const auto& chosen = windScopes[wind.bodyScope].bodies;
        const auto& parts = windScopes[wind.partScope].parts;
        return (!chosen || std::ranges::binary_search(*chosen, collider.body)) &&
               (!parts || std::ranges::binary_search(*parts, collider.name));
    }

    /// Null if it blows everywhere.
    [[nodiscard]] const Zone* zoneOf(const WindSettings& wind) const {
        const Index zone = windScopes[wind.zoneScope].zone;
        return zone == noIndex ? nullptr : &zones[zone];
    }

    /// Null for a rigid body or a proxy.
    [[nodiscard]] const SoftBody* softBodyAt(Index body) const {
        const Index soft = bodies[body].soft;
        return soft != noIndex && softBodies[soft].body == body ? &softBodies[soft] : nullptr;
    }
};

} // namespace ferretsim
