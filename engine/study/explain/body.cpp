#include "geometry/mass.hpp"
#include "level/spec/material_ranges.hpp"
#include "study/explain/origins.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace ferretsim {
namespace {

/// "(level.json:7)" if the body gives the key, and otherwise how the value came about.
std::string givenOr(const Level& level, const Source& source, std::string_view key, bool given,
                    const std::string& derived) {
    return given ? originOfKey(level, source, key) : derived;
}

/// `axes` are the principal ones, in the body's frame.
std::string inertiaText(const Vec3& moments, const Quat& axes, const std::string& origin) {
    const Sym3 tensor = fromPrincipal(axesOf(axes), moments);
    std::string text =
        fmt::format("inertia = {} kg·m²  ({})\n", figureText(Vec3{tensor.xx, tensor.yy, tensor.zz}), origin);
    if (const Vec3 products{tensor.xy, tensor.xz, tensor.yz};
        largest(abs(products)) > 1e-12 * largest(moments))
        text += workingLine(figureText(products), "the entries xy, xz and yz") +
                workingLine(figureText(moments), "the principal moments");
    return text;
}

std::string rigidMassText(const Level& level, const Model& model, Index index) {
    const Body& body = model.bodies[index];
    if (body.motion != Motion::Dynamic)
        return "Nothing deflects it, so it has no mass or inertia.\n";
    const BodySpec& entry = level.bodies[model.bodyEntries[index]];
    std::string text =
        fmt::format("mass = {} kg  ({})\n", figureText(body.mass),
                    givenOr(level, entry.source, "mass", entry.mass.has_value(), "density × volume"));
    for (Index part = 0; part < body.colliderCount; ++part) {
        const Collider& collider = model.colliders[body.firstCollider + part];
        const double volume = massOf(collider.shape, {}, 1).mass;
        const double density = model.pairs.material(collider.material).density;
        const std::string name = partLabel(model, body, part);
        text += workingLine(
            figureText(density * volume),
            fmt::format("{}{} kg/m³ × {} m³{}", entry.shapes.empty() ? "" : "part " + name + ": ",
                        figureText(density), figureText(volume), entry.mass ? ", overridden" : ""));
    }
    return text +
           fmt::format(
               "centerOfMass = {} m  ({})\n", figureText(inverse(body.frame).position),
               givenOr(level, entry.source, "centerOfMass", bool(entry.centerOfMass), "from its shape")) +
           inertiaText(
               body.inertia, inverse(body.frame.rotation),
               givenOr(level, entry.source, "inertia", bool(entry.inertia), "from its shape and mass"));
}

std::string softMassText(const Level& level, const Model& model, const SoftBody& soft) {
    const SoftBodySpec& entry = softEntryOf(level, model, soft.body);
    const Body& body = model.bodies[soft.body];
    const SoftGrid& grid = soft.mesh.grid;
    const double density = model.pairs.material(model.colliders[body.firstCollider].material).density;
    return fmt::format("mass = {} kg in {} particles  ({})\n", figureText(grid.mass), soft.mesh.places.size(),
                       givenOr(level, entry.source, "mass", entry.mass.has_value(), "density × volume")) +
           workingLine(figureText(density * volumeOf(grid)),
                       fmt::format("{} kg/m³ × {} m³{}", figureText(density), figureText(volumeOf(grid)),
                                   entry.mass ? ", overridden" : "")) +
           inertiaText(restingInertiaOf(soft.mesh), {}, "of its particles at rest") +
           fmt::format("youngModulus = {}  ({})\n",
                       grid.youngModulus > 0 ? figureText(grid.youngModulus) + " Pa" : "no stretch",
                       originOfKey(level, entry.source, "youngModulus")) +
           fmt::format("selfCollide = {}  ({})\n", entry.selfCollide,
                       originOfKey(level, entry.source, "selfCollide"));
}

std::string materialText(const Level& level, const Model& model, const Stuff& stuff) {
    std::string text = fmt::format("\nmaterial{} = {}{}  ({})\n", stuff.parts, stuff.title,
                                   stuff.collider->sensor ? ", as a sensor" : "", stuff.chosenAt);
    const Material& material = model.pairs.material(stuff.collider->material);
    for (const MaterialRange& range : materialRanges)
        text +=
            workingLine(figureText(material.*range.resolved), range.key, stuff.originOf(level, range.key));
    return text;
}

/// What drives or resists the position of each joint that names the body as its `entityId`.
std::string drivesText(const Level& level, const Model& model, Index body) {
    std::string text;
    for (const JointSpec& joint : level.joints) {
        if (joint.entityId != model.bodyNames[body])
            continue;
        std::string lines;
        for (const auto& [key, value] : {std::pair{"targetForce", joint.targetForce},
                                         {"restPosition", joint.restPosition},
                                         {"friction", joint.friction},
                                         {"armature", joint.armature}})
            if (value != 0)
                lines += workingLine(figureText(value), key, originOfKey(level, joint.source, key));
        if (joint.follows)
            lines += workingLine(figureText(joint.follows->ratio),
                                 "times the position of " + inQuotes(joint.follows->joint),
                                 originOfKey(level, joint.source, "follows"));
        if (!lines.empty())
            text += fmt::format("\njoint {}  ({})\n", inQuotes(joint.name),
                                originText(level, joint.source.place)) +
                    lines;
    }
    return text;
}

std::string ownScopeText(const Level& level, const Model& model, Index body) {
    std::string text;
    for (const std::string_view key : scopeKeys)
        if (const std::optional<double> value = scopeValue(model.initialSettings.bodies[body].friction, key))
            text += workingLine(figureText(*value), key,
                                originOfScopeKey(level, sourceOfBody(level, model, body), key));
    return text.empty() ? "" : "\nfriction scope\n" + text;
}

std::string dragText(const Immersible& solid, const std::string& part, bool isGiven) {
    std::string text =
        workingLine(figureText(solid.areas), part + "frontal areas along its principal axes, in m²");
    if (isGiven)
        return text;
    if (solid.isBall())
        return text + workingLine("varies", part + "drag coefficient, by the standard curve of a sphere");
    const Vec3 mean = (solid.dragAhead + solid.dragBehind) * 0.5;
    const Vec3 coefficients{mean.x / solid.areas.x, mean.y / solid.areas.y, mean.z / solid.areas.z};
    return text +
           workingLine(figureText(coefficients), part + "drag coefficients along those, in a fast flow");
}

std::string fluidsText(const Level& level, const Model& model, Index index) {
    if (model.fluids.empty() || index >= model.dynamicCount)
        return "";
    const Body& body = model.bodies[index];
    const FluidBody& own = model.fluidBodies[index];
    std::string text = fmt::format("\ndragCoefficient = {}  ({})\n",
                                   own.dragCoefficient ? figureText(*own.dragCoefficient) : "from its shape",
                                   originOfKey(level, sourceOfBody(level, model, index), "dragCoefficient"));
    for (Index part = 0; part < body.colliderCount; ++part) {
        const Immersible& solid = model.immersibles[own.firstShape + part];
        const std::string label = body.colliderCount > 1 ? "part " + partLabel(model, body, part) + ": " : "";
        text += dragText(solid, label, own.dragCoefficient.has_value());
        if (body.soft == noIndex)
            text += workingLine(figureText(solid.addedMass), label + "added mass, over the mass displaced");
    }
    for (const FluidSpec& fluid : level.fluids) {
        const auto origin = [&](const char* key) { return originOfKey(level, fluid.source, key); };
        const double displaced = densityOf(fluid) * own.volume;
        text +=
            fmt::format("\nfluid {}  ({})\n", inQuotes(fluid.name), originText(level, fluid.source.place)) +
            workingLine(figureText(densityOf(fluid)), "density", origin("density")) +
            workingLine(figureText(viscosityOf(fluid)), "viscosity", origin("viscosity")) +
            workingLine(figureText(fluid.velocity), "velocity", origin("velocity"));
        if (fluid.surface)
            text += workingLine(figureText(*fluid.surface), "surface", origin("surface"));
        if (!fluid.zone.empty())
            text += workingLine(inQuotes(fluid.zone), "zone", origin("zone"));
        text += workingLine(figureText(displaced), "kg that the whole body displaces") +
                workingLine(figureText(body.mass / displaced),
                            body.mass < displaced
                                ? "its mass over that, which is the share under the surface when it floats"
                                : "its mass over that, so it does not float");
    }
    return text;
}

} // namespace

std::string explainBody(const Level& level, const Model& model, const Subject& subject) {
    const Index body = subject.body;
    std::string text =
        fmt::format("{}, {}  ({})\n\n", inQuotes(model.bodyNames[body]), kindOfBody(model, body),
                    originText(level, sourceOfBody(level, model, body).place));
    const SoftBody* soft = model.softBodyAt(body);
    text += soft != nullptr ? softMassText(level, model, *soft) : rigidMassText(level, model, body);
    for (const Stuff& stuff : stuffsOf(level, model, subject))
        text += materialText(level, model, stuff);
    return text + drivesText(level, model, body) + ownScopeText(level, model, body) +
           fluidsText(level, model, body);
}

} // namespace ferretsim
