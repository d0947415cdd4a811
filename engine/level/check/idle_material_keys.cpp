// Warnings for the keys of materials, pairs and friction scopes that cannot change the run.
#include "level/check/check.hpp"
#include "level/check/material_meetings.hpp"
#include "support/text.hpp"
#include "tables/path.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// A key of a material, and the keys of a pair that take its place.
struct ReplaceableKey {
    const char* key;
    std::optional<double> MaterialSpec::*own;
    const char* pairKey;
    std::optional<double> PairSpec::*replacement;
    std::optional<double> PairSpec::*otherReplacement = replacement;
};

constexpr auto replaceableKeys = std::to_array<ReplaceableKey>({
    {"friction", &MaterialSpec::friction, "friction", &PairSpec::friction},
    {"kineticFriction", &MaterialSpec::kineticFriction, "kineticFriction", &PairSpec::kineticFriction,
     &PairSpec::friction},
    {"frictionWeight", &MaterialSpec::frictionWeight, "friction", &PairSpec::friction},
    {"restitution", &MaterialSpec::restitution, "restitution", &PairSpec::restitution},
    {"restitutionWeight", &MaterialSpec::restitutionWeight, "restitution", &PairSpec::restitution},
    {"rollingFriction", &MaterialSpec::rollingFriction, "rollingFriction", &PairSpec::rollingFriction},
    {"pivotFriction", &MaterialSpec::pivotFriction, "pivotFriction", &PairSpec::pivotFriction},
    {"softness", &MaterialSpec::softness, "softness", &PairSpec::softness},
    {"contactStiffness", &MaterialSpec::contactStiffness, "contactStiffness", &PairSpec::contactStiffness},
    {"contactDamping", &MaterialSpec::contactDamping, "contactDamping", &PairSpec::contactDamping},
});

/// One of the entries that replace the key, if every pair of the material has one.
const PairSpec* entryReplacing(const ReplaceableKey& key, const MaterialUse& own,
                               const MaterialMeetings& meetings) {
    const PairSpec* found = nullptr;
    for (const MaterialUse& other : meetings.uses()) {
        if (!MaterialMeetings::mayTouch(own, other))
            continue;
        found = meetings.entryFor(own, other, [&](const PairSpec& pair) {
            return pair.*key.replacement || pair.*key.otherReplacement;
        });
        if (found == nullptr)
            return nullptr;
    }
    return found;
}

void warnOfReplacedKeys(const Level& level, const MaterialSpec& material, const MaterialUse& use,
                        const MaterialMeetings& meetings, const ObjectCheck& check) {
    for (const ReplaceableKey& key : replaceableKeys) {
        // Its stiffness also decides how much of its damping a pair has.
        if (!(material.*key.own) || (key.own == &MaterialSpec::contactStiffness && material.contactDamping))
            continue;
        const PairSpec* entry = entryReplacing(key, use, meetings);
        if (entry == nullptr)
            continue;
        const auto listed =
            std::ranges::find(level.materialPairs, entry, [](const PairSpec& pair) { return &pair; });
        const std::string all = " gives the " + std::string(key.pairKey) + " of every pair with " +
                                inQuotes(material.name) + "; ";
        check.warning(key.key, listed != level.materialPairs.end()
                                   ? "this has no effect, since materialPairs" + all + "set materialPairs[" +
                                         std::to_string(listed - level.materialPairs.begin()) + "]." +
                                         key.pairKey + " instead"
                                   : "this has no effect, since the material file" + all +
                                         "change it there, or give the pair in materialPairs");
    }
}

void warnOfIdleGive(const MaterialSpec& material, const ObjectCheck& check) {
    if (material.contactDamping > 0 && !material.contactStiffness)
        check.warning("contactDamping",
                      R"(this has no effect on a rigid material; give it a "contactStiffness" too)");
    if (material.restitution > 0 && material.contactStiffness)
        check.warning("restitution", R"(this has no effect on a material with a "contactStiffness"; )"
                                     R"(give it a "contactDamping" to make it bounce less)");
}

void warnOfIdleGive(const PairSpec& pair, const NamedMaterials& named, const ObjectCheck& check) {
    const bool gives =
        pair.contactStiffness || std::ranges::any_of(pair.between, [&](const std::string& name) {
            return named[named.find(name)].contactStiffness < infinity;
        });
    if (pair.contactDamping > 0 && !gives)
        check.warning("contactDamping",
                      R"(this has no effect on a rigid pair; give it a "contactStiffness" too)");
    if (pair.restitution > 0 && gives)
        check.warning("restitution", R"(this has no effect on a pair with a "contactStiffness"; )"
                                     R"(give it a "contactDamping" to make it bounce less)");
}

bool scalesRolling(const FrictionScope& scope) {
    return scope.rollingScale.value_or(1) != 1;
}

/// The same for a path of the timeline, which may set the key or its whole scope.
bool scalesRolling(const Json& member) {
    constexpr std::string_view key = "rollingScale";
    const bool isKey =
        member.key.size() > key.size() &&
        equalIgnoringCase(std::string_view(member.key).substr(member.key.size() - key.size()), key);
    const Json* value = isKey ? &member : member.member(key);
    return value != nullptr && value->is(Json::Kind::Number) && value->number != 1;
}

constexpr const char* idleRollingScale =
    R"(this has no effect, since no rolling friction applies here; it is a factor on the "rollingFriction" of )"
    R"(a round shape's contacts, so give a material one, such as 0.01)";

} // namespace

void warnOfIdleMaterialKeys(const Level& level, const NamedMaterials& named, Diagnostics& diagnostics) {
    // A level may keep materials that it does not use, but nobody would change one of those with --set.
    const auto setKeyOf = [](const MaterialSpec& material) {
        return std::ranges::find(material.source.keys, 0U,
                                 [](const Source::Key& key) { return key.place.line; });
    };
    const bool hasPairs = !level.materialPairs.empty() || !level.materialFileContents.pairs.empty();
    std::optional<MaterialMeetings> meetings;
    for (const MaterialSpec& material : level.materials) {
        const ObjectCheck check(level, diagnostics, material.source, "materials", material.name);
        warnOfIdleGive(material, check);
        const auto setKey = setKeyOf(material);
        if (!hasPairs && setKey == material.source.keys.end())
            continue;
        if (!meetings)
            meetings.emplace(level, named);
        if (const MaterialUse* use = meetings->useOf(named.find(material.name)))
            warnOfReplacedKeys(level, material, *use, *meetings, check);
        else if (setKey != material.source.keys.end())
            check.warning(setKey->name, "this has no effect, since nothing is made of " +
                                            inQuotes(material.name) + R"(; give a body "material": )" +
                                            inQuotes(material.name));
    }
    forEachBodyEntry(level, [&](const auto& body) {
        if (!body.material.inPlace)
            return;
        const bool isRigid = std::is_same_v<decltype(body), const BodySpec&>;
        const std::string path = pathTo(isRigid ? "bodies" : "softBodies", body.name);
        warnOfIdleGive(*body.material.inPlace,
                       ObjectCheck(level, diagnostics, body.material.inPlace->source, path, "material"));
    });
    for (std::size_t i = 0; i < level.materialPairs.size(); ++i) {
        const std::string path = "materialPairs[" + std::to_string(i) + ']';
        warnOfIdleGive(level.materialPairs[i], named,
                       ObjectCheck(level, diagnostics, level.materialPairs[i].source, path, ""));
    }
}

void warnOfIdleLevelScope(const Level& level, Diagnostics& diagnostics) {
    if (scalesRolling(level.friction) && !MaterialMeetings(level, NamedMaterials(level)).anyResistsRolling())
        ObjectCheck(level, diagnostics, level.source, "", "")
            .warning("friction.rollingScale", idleRollingScale);
}

void warnOfIdleScopes(const Level& level, const NamedMaterials& named, Diagnostics& diagnostics) {
    std::optional<MaterialMeetings> meetings;
    bool anyRolls = false;
    const auto isIdle = [&](const BodySpec* body) {
        if (!meetings)
            anyRolls = meetings.emplace(level, named).anyResistsRolling();
        // Each body is tried against every material, so this stops once no more warnings would be shown.
        return !anyRolls || (body != nullptr && diagnostics.warningCount() < Diagnostics::mostKept &&
                             !meetings->resistsRolling(*body));
    };
    const auto warn = [&](const auto& owner, std::string_view list, const char* message) {
        ObjectCheck(level, diagnostics, owner.source, list, owner.name)
            .warning("friction.rollingScale", message);
    };
    for (const ZoneSpec& zone : level.zones)
        if (scalesRolling(zone.friction) && isIdle(nullptr))
            warn(zone, "zones", idleRollingScale);
    for (const BodySpec& body : level.bodies)
        if (body.friction && scalesRolling(*body.friction) && isIdle(&body))
            warn(body, "bodies", idleRollingScale);
    for (const SoftBodySpec& body : level.softBodies)
        if (scalesRolling(body.friction))
            warn(
                body, "softBodies",
                R"(this has no effect, since a soft body has no rolling friction; "scale" changes its grip)");
    for (std::size_t i = 0; i < level.timeline.size(); ++i) {
        if (!level.timeline[i].set)
            continue;
        for (const Json& member : *level.timeline[i].set)
            if (scalesRolling(member) && isIdle(nullptr))
                diagnostics.add(diagnosticAt(level, Severity::Warning, member.place,
                                             pathTo("timeline[" + std::to_string(i) + "].set", member.key),
                                             idleRollingScale));
    }
}

} // namespace ferretsim
