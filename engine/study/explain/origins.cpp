#include "study/explain/origins.hpp"

#include "gauges/body_selection.hpp"
#include "level/load.hpp"
#include "level/spec/material_ranges.hpp"
#include "support/text.hpp"
#include "tables/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace ferretsim {
namespace {

bool isFlag(Place place) {
    return place.line == 0 && place.column > 0;
}

/// What a --set that leads into a friction scope changes.
struct ScopeTarget {
    std::string owner; ///< the path up to the scope
    std::string key;   ///< empty for all
};

std::optional<ScopeTarget> scopeTargetOf(std::string_view flag) {
    constexpr std::string_view lead = "--set ";
    if (!flag.starts_with(lead))
        return std::nullopt;
    const Path path = parsePath(parseAssignment(flag.substr(lead.size())).path);
    const std::size_t depth = equalIgnoringCase(path[0].text, "friction") ? 0 : 2;
    if (depth >= path.size() || !equalIgnoringCase(path[depth].text, "friction"))
        return std::nullopt;
    return ScopeTarget{depth == 0 ? "" : lowercase(path[0].text) + '.' + path[1].text,
                       depth + 1 < path.size() ? path[depth + 1].text : ""};
}

/// Null for a soft body.
const BodySpec* rigidEntryOf(const Level& level, const Model& model, Index body) {
    const Index entry = model.bodyEntries[body];
    return entry < countOf(level.bodies) ? &level.bodies[entry] : nullptr;
}

Stuff stuffChosen(const Level& level, const NamedMaterials& named, const MaterialChoice& choice,
                  const Source& chooser) {
    Stuff stuff;
    stuff.chosenAt = originOfKey(level, chooser, "material");
    if (choice.inPlace) {
        stuff.title = "its own material";
        stuff.spec = &*choice.inPlace;
    } else if (choice.name.empty()) {
        stuff.title = "the default material";
    } else {
        stuff.named = named.find(choice.name);
        stuff.title = inQuotes(named.name(stuff.named));
        stuff.roblox = named.isRoblox(stuff.named);
        stuff.spec = stuff.named < countOf(level.materials) ? &level.materials[stuff.named] : nullptr;
    }
    return stuff;
}

Stuff stuffOfPart(const Level& level, const Model& model, const NamedMaterials& named, Index body,
                  Index part) {
    const BodySpec* entry = rigidEntryOf(level, model, body);
    if (entry == nullptr) {
        const SoftBodySpec& soft = softEntryOf(level, model, body);
        return stuffChosen(level, named, soft.material, soft.source);
    }
    if (!entry->shapes.empty())
        if (const PartSpec& spec = entry->shapes[part]; spec.material.inPlace || !spec.material.name.empty())
            return stuffChosen(level, named, spec.material, spec.source);
    return stuffChosen(level, named, entry->material, entry->source);
}

} // namespace

std::string figureText(double value) {
    return fmt::format("{:.10g}", withoutSignedZero(value));
}

std::string figureText(const Vec3& v) {
    const auto component = [&](double x) { return figureText(abs(x) < 1e-13 * largest(abs(v)) ? 0 : x); };
    return fmt::format("[{}, {}, {}]", component(v.x), component(v.y), component(v.z));
}

std::string originText(const Level& level, Place place) {
    if (isFlag(place))
        return level.overrides[place.column - 1];
    return place.line == 0
               ? "default"
               : fmt::format("{}:{}", diagnosticAt(level, Severity::Warning, place, "", "").file, place.line);
}

std::string originOfKey(const Level& level, const Source& source, std::string_view key) {
    const Place* place = source.find(key);
    return originText(level, place != nullptr ? *place : Place{});
}

// A scope has one place for all its keys. If that is a flag's, the flag may have set another key, and this
// one is from an earlier flag or from the owner's text.
std::string originOfScopeKey(const Level& level, const Source& owner, std::string_view key) {
    const Place place = owner.of("friction");
    const std::optional<ScopeTarget> last =
        isFlag(place) ? scopeTargetOf(originText(level, place)) : std::nullopt;
    if (!last)
        return originText(level, place);
    for (std::size_t flag = place.column; flag-- > 0;)
        if (const std::optional<ScopeTarget> target = scopeTargetOf(level.overrides[flag]);
            target && target->owner == last->owner &&
            (target->key.empty() || equalIgnoringCase(target->key, key)))
            return level.overrides[flag];
    return &owner == &level.source ? level.file : originText(level, owner.place);
}

std::string workingLine(std::string_view value, std::string_view meaning, std::string_view origin) {
    return fmt::format("  {:13} {}{}\n", value, meaning, origin.empty() ? "" : fmt::format("  ({})", origin));
}

const SoftBodySpec& softEntryOf(const Level& level, const Model& model, Index body) {
    return level.softBodies[model.bodyEntries[body] - level.bodies.size()];
}

std::string partLabel(const Model& model, const Body& body, Index part) {
    const Index name = model.colliders[body.firstCollider + part].name;
    return name != noIndex ? inQuotes(model.partNames[name]) : std::to_string(part);
}

const Source& sourceOfBody(const Level& level, const Model& model, Index body) {
    const BodySpec* entry = rigidEntryOf(level, model, body);
    return entry != nullptr ? entry->source : softEntryOf(level, model, body).source;
}

std::string_view kindOfBody(const Model& model, Index body) {
    constexpr std::array<std::string_view, 3> softKinds{"soft rope", "soft cloth", "soft box"};
    constexpr std::array<std::string_view, 3> motions{"dynamic", "kinematic", "static"};
    const SoftBody* soft = model.softBodyAt(body);
    return soft != nullptr ? softKinds[static_cast<std::size_t>(soft->mesh.grid.kind)]
                           : motions[static_cast<std::size_t>(model.bodies[body].motion)];
}

std::string Stuff::originOf(const Level& level, std::string_view key) const {
    if (spec == nullptr)
        return roblox ? "Roblox's preset" : "default";
    const MaterialRange& range =
        *std::ranges::find_if(materialRanges, [&](const MaterialRange& row) { return row.key == key; });
    const double given = unclampedMaterial(*spec).*range.resolved;
    const std::string clamped =
        given < range.low || given > range.high ? ", clamped from " + figureText(given) : "";
    if (spec->*range.written)
        return originOfKey(level, spec->source, key) + clamped;
    const std::optional<PhysicalProperties>& properties = spec->physicalProperties;
    if (key == "kineticFriction")
        return fmt::format("{} its friction", properties ? "the same as" : figureText(kineticShare) + " ×");

    constexpr std::array<std::string_view, 6> robloxKeys{
        "density", "friction", "restitution", "frictionWeight", "restitutionWeight", "acousticAbsorption"};
    const auto position = std::ranges::find(robloxKeys, key) - robloxKeys.begin();
    if (!properties || position >= (properties->preset.empty() ? properties->count : std::ssize(robloxKeys)))
        return "default";
    if (spec->source.find("physicalProperties") == nullptr)
        return "Roblox's preset"; // a flag changed another of its values
    return "physicalProperties, " + originOfKey(level, spec->source, "physicalProperties") + clamped;
}

std::vector<Stuff> stuffsOf(const Level& level, const Model& model, const Subject& subject) {
    const NamedMaterials named(level);
    const Body& body = model.bodies[subject.body];
    std::vector<Stuff> stuffs;
    std::map<std::pair<Index, bool>, std::size_t> positions;
    for (Index part = 0; part < body.colliderCount; ++part) {
        if (subject.part != noIndex && part != subject.part)
            continue;
        const Collider& collider = model.colliders[body.firstCollider + part];
        const auto [position, isNew] =
            positions.try_emplace({collider.material, collider.sensor}, stuffs.size());
        if (isNew)
            stuffs.emplace_back(stuffOfPart(level, model, named, subject.body, part)).collider = &collider;
        if (body.colliderCount > 1)
            stuffs[position->second].parts += (isNew ? ", part " : ", ") + partLabel(model, body, part);
    }
    return stuffs;
}

std::optional<double> scopeValue(const FrictionScope& scope, std::string_view key) {
    if (key == "anisotropy")
        return scope.anisotropy ? std::optional(scope.anisotropy->across) : std::nullopt;
    return key == "scale" ? scope.scale : key == "rollingScale" ? scope.rollingScale : scope.pivot;
}

Subject findSubject(const Level& level, const Model& model, const std::string& name) {
    const auto stepTo = [](const std::string& body) { return PathStep{PathStep::Kind::Quoted, body, 0}; };
    const std::size_t dot = name.rfind('.');
    if (dot == std::string::npos || !bodiesMatching(level, stepTo(name)).empty())
        return {model.listedBodies[bodiesNamed(level, stepTo(name)).front()]};

    const Index body = model.listedBodies[bodiesNamed(level, stepTo(name.substr(0, dot))).front()];
    const std::string partName = name.substr(dot + 1);
    NearMiss nearMiss(partName);
    if (const BodySpec* entry = rigidEntryOf(level, model, body)) {
        for (Index part = 0; part < countOf(entry->shapes); ++part) {
            const std::string& own = entry->shapes[part].name;
            if (partName == (own.empty() ? std::to_string(part) : own))
                return {body, part};
            nearMiss.offer(own);
        }
    }
    throw InputError(inQuotes(model.bodyNames[body]) + " has no part named " + inQuotes(partName) +
                     nearMiss.hint());
}

} // namespace ferretsim
