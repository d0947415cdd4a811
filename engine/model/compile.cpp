#include "model/compile.hpp"

#include "model/compile_regions.hpp"
#include "model/compile_soft.hpp"
#include "model/order.hpp"
#include "model/rigid_body.hpp"
#include "model/scenario.hpp"
#include "support/text.hpp"
#include "tables/path.hpp"

namespace ferretsim {
namespace {

/// What is wrong if the value or its inverse is not an ordinary positive number, and else null.
const char* excessOf(double value) {
    constexpr double least = std::numeric_limits<double>::min();
    if (std::isnan(value))
        return "large or small";
    return value < least ? "small" : value <= 1 / least ? nullptr : "large";
}

void checkMass(const Level& level, const BodySpec& entry, const Body& body, Diagnostics& diagnostics) {
    const auto refuse = [&](const std::string& key, const std::string& excess, const char* remedy) {
        diagnostics.add(diagnosticAt(level, Severity::Error, entry.source.of(key),
                                     pathTo(pathTo("bodies", entry.name), key),
                                     "the " + key + " of " + inQuotes(entry.name) + " is too " + excess +
                                         " to compute with; check " + remedy));
    };
    if (const char* excess = excessOf(body.mass)) {
        refuse("mass", excess, entry.mass ? "its value" : "the body's size, which is in metres");
        return;
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (const char* excess = excessOf(body.inertia[axis])) {
            refuse("inertia", excess, entry.inertia ? "its entries" : "the body's size and mass");
            return;
        }
    }
}

/// Writes the bodies at `indices`, which are the entry's copies.
void placeCopies(const BodySpec& entry, Body body, std::span<const Collider> colliders,
                 std::span<const Index> indices, Model& model) {
    const Quat rotation = rotationOf(entry.rotation);
    const BodySettings settings{entry.force, entry.torque, withUnitAxis(entry.friction.valueOr({})),
                                entry.surfaceVelocity.valueOr({}), entry.enabled};
    for (Index copy = 0; copy < countOf(indices); ++copy) {
        const Index index = indices[copy];
        body.firstCollider = model.bodies[index].firstCollider;
        model.bodies[index] = body;
        model.initialBodies[index] = startOf(entry, body, {copyPosition(entry, copy), rotation});
        model.initialSettings.bodies[index] = settings;
        for (Index i = 0; i < body.colliderCount; ++i) {
            Collider& placed = model.colliders[body.firstCollider + i];
            placed = colliders[i];
            placed.body = index;
        }
    }
}

/// Sizes the arrays of bodies, and gives each body the place for its colliders.
void makeRoom(const Level& level, Model& model) {
    const Index count = countOf(model.bodyEntries);
    model.bodies.resize(count);
    model.initialBodies.resize(count);
    model.initialSettings.bodies.resize(count);
    Index colliders = 0;
    for (Index body = 0; body < count; ++body) {
        model.bodies[body].firstCollider = colliders;
        if (const Index entry = model.bodyEntries[body]; entry != noIndex)
            colliders += entry < countOf(level.bodies) ? shapeCount(level.bodies[entry]) : 1;
    }
    model.colliders.resize(colliders);
    model.partNames.clear();
}

/// The entry's shapes, standing in the level's frame of the body.
void gatherColliders(const BodySpec& entry, UsedMaterials& materials, std::vector<std::string>& partNames,
                     std::vector<Collider>& colliders) {
    colliders.clear();
    const Index bodyMaterial = materials.use(entry.material);
    if (entry.shapes.empty()) {
        colliders.push_back(
            {.shape = shapeOf(entry.shape), .pose = {}, .material = bodyMaterial, .sensor = entry.sensor});
    }
    for (const PartSpec& part : entry.shapes) {
        const bool hasMaterial = part.material.inPlace || !part.material.name.empty();
        colliders.push_back({.shape = shapeOf(part.shape),
                             .pose = {part.position, rotationOf(part.rotation)},
                             .material = hasMaterial ? materials.use(part.material) : bodyMaterial,
                             .sensor = entry.sensor || part.sensor,
                             .name = part.name.empty() ? noIndex : countOf(partNames)});
        if (!part.name.empty())
            partNames.push_back(part.name);
    }
}

void compileBodies(const Level& level, UsedMaterials& materials, Model& model) {
    Diagnostics diagnostics;
    std::vector<Collider> colliders;
    std::span<const Index> unplaced = model.listedBodies;
    for (Index i = 0; i < countOf(level.bodies); ++i) {
        const BodySpec& entry = level.bodies[i];
        gatherColliders(entry, materials, model.partNames, colliders);
        Body body = rigidBodyOf(entry, colliders, materials);
        body.layer = model.layers.filterOf(i);
        if (body.motion == Motion::Dynamic)
            checkMass(level, entry, body, diagnostics);
        const Index copies = copyCount(entry);
        placeCopies(entry, body, colliders, unplaced.first(copies), model);
        unplaced = unplaced.subspan(copies);
    }
    diagnostics.throwIfErrors();
}

void listPlanes(Model& model) {
    model.hasConcaveShapes = std::ranges::any_of(model.colliders, hasPieces, &Collider::shape);
    model.planes.clear();
    for (Index collider = 0; collider < countOf(model.colliders); ++collider)
        if (std::holds_alternative<Plane>(model.colliders[collider].shape))
            model.planes.push_back(collider);
}

} // namespace

void compileWorld(const Level& level, Model& model) {
    model.clock = {level.time.seconds, level.time.rate, level.time.substeps};
    model.sleep = level.sleep;
    model.restitutionThreshold = level.restitutionThreshold;

    Settings& settings = model.initialSettings;
    settings.gravity = level.gravity;
    settings.friction = withUnitAxis(level.friction);
    settings.zoneFriction.clear();
    model.zones.clear();
    for (const ZoneSpec& zone : level.zones) {
        const Shape shape = shapeOf(zone);
        const Pose pose = poseOf(zone);
        model.zones.push_back({shape, pose, boundsOf(shape, pose), zone.name});
        settings.zoneFriction.push_back(withUnitAxis(zone.friction));
    }
}

Model compile(const Level& level) {
    Model model;
    compile(level, model);
    return model;
}

void compile(const Level& level, Model& model) {
    compileWorld(level, model);
    UsedMaterials materials(level);
    const std::vector<Index> softMaterials = meshSoftBodies(level, materials, model);
    findRegions(level, model);
    orderBodies(level, model);
    makeRoom(level, model);
    model.layers.assign(level);
    compileBodies(level, materials, model);
    placeSoftBodies(level, softMaterials, model);
    listPlanes(model);
    materials.fill(model.pairs);
    compileFluids(level, model);
    compileScenario(level, model);
}

} // namespace ferretsim
