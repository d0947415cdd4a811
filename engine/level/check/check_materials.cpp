// The rules for materials and their pairs.
#include "level/check/check.hpp"
#include "level/spec/material_ranges.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <map>

namespace ferretsim {
namespace {

constexpr double lightestLikelyDensity = 10; ///< kg/m³; below it, the number was probably Roblox's

using PairsByMaterials = std::map<std::pair<Index, Index>, const PairSpec*>;

std::string raisedFriction(double staticFriction, double kineticFriction) {
    return "static friction " + numberText(staticFriction) + " is below kinetic friction " +
           numberText(kineticFriction) + ", so it is raised to that";
}

std::string gainsEnergy(double restitution) {
    return "a restitution of " + numberText(restitution) + " is above 1, so each impact gains energy";
}

PairsByMaterials checkFilePairs(const MaterialFile& file, const NamedMaterials& named,
                                Diagnostics& diagnostics) {
    PairsByMaterials pairs;
    for (const PairSpec& pair : file.pairs) {
        pairs.emplace(std::minmax({named.find(pair.between[0]), named.find(pair.between[1])}), &pair);
        const auto warn = [&](std::string message) {
            diagnostics.add({Severity::Warning, file.shownName, pair.source.place,
                             pair.between[0] + ';' + pair.between[1], std::move(message)});
        };
        if (pair.restitution > 1)
            warn(gainsEnergy(pair.restitution.value_or(0)));
        if (pair.softness > 1)
            warn("a softness of " + numberText(pair.softness.value_or(0)) + " is above 1, so it acts as 1");
        if (pair.friction && pair.friction < pair.kineticFriction)
            warn(raisedFriction(pair.friction.value_or(0), pair.kineticFriction.value_or(0)));
    }
    return pairs;
}

/// The lowest static friction that two materials can come to without an entry for their pair.
double combinedStaticFriction(CombineRule rule, const Material& a, const Material& b) {
    return combineValues(rule == CombineRule::Body ? CombineRule::Min : rule, a.staticFriction,
                         a.frictionWeight, b.staticFriction, b.frictionWeight);
}

void checkPairs(const Level& level, const NamedMaterials& named, Diagnostics& diagnostics) {
    const PairsByMaterials inFile = checkFilePairs(level.materialFileContents, named, diagnostics);
    PairsByMaterials listed;
    for (std::size_t i = 0; i < level.materialPairs.size(); ++i) {
        const PairSpec& pair = level.materialPairs[i];
        const std::string path = "materialPairs[" + std::to_string(i) + ']';
        const ObjectCheck check(level, diagnostics, pair.source, path, "");
        if (pair.restitution > 1)
            check.warning("restitution", gainsEnergy(pair.restitution.value_or(0)));
        if (pair.between[0].empty()) // the reader has said so
            continue;
        const auto [a, b] = std::minmax({check.material("between", named, pair.between[0]),
                                         check.material("between", named, pair.between[1])});
        if (b == noIndex)
            continue;
        if (const auto [first, isNew] = listed.emplace(std::pair{a, b}, &pair); !isNew)
            check.error("between",
                        "this pair is given twice; the first is" + onLine(first->second->source.place));

        double staticFriction = combinedStaticFriction(level.combine.friction, named[a], named[b]);
        if (const auto line = inFile.find({a, b}); line != inFile.end())
            staticFriction = line->second->friction.value_or(0);
        staticFriction = pair.friction.value_or(staticFriction);
        if (pair.kineticFriction > staticFriction)
            check.warning("kineticFriction",
                          raisedFriction(staticFriction, pair.kineticFriction.value_or(0)));
    }
}

} // namespace

void checkMaterial(const MaterialSpec& material, const ObjectCheck& check) {
    const Material given = unclampedMaterial(material);
    for (const MaterialRange& range : materialRanges) {
        const double value = given.*range.resolved;
        const double clamped = std::clamp(value, range.low, range.high);
        if (clamped != value)
            check.warning(material.*range.written ? range.key : "physicalProperties",
                          range.key + (' ' + numberText(value)) + " is outside " + numberText(range.low) +
                              " to " + numberText(range.high) + ", so it is clamped to " +
                              numberText(clamped));
    }
    if (material.density && *material.density < lightestLikelyDensity)
        check.warning("density", numberText(*material.density) +
                                     " kg/m³ is very light; if this is a Roblox " +
                                     "density, multiply it by 1000 or use \"physicalProperties\"");
    if (const Material resolved = resolveMaterial(material);
        resolved.staticFriction < resolved.kineticFriction)
        check.warning("kineticFriction", raisedFriction(resolved.staticFriction, resolved.kineticFriction));
}

void checkMaterials(const Level& level, const NamedMaterials& named, Diagnostics& diagnostics) {
    for (const MaterialSpec& material : level.materials) {
        const ObjectCheck check(level, diagnostics, material.source, "materials", material.name);
        if (const MaterialSpec& first = level.materials[named.find(material.name)]; &first != &material)
            check.error("", "given twice; the first is" + onLine(first.source.place));
        checkMaterial(material, check);
    }
    checkPairs(level, named, diagnostics);
}

} // namespace ferretsim
