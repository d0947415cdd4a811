// Bodies, soft bodies and markers share one set of names.
#include "level/check/check.hpp"
#include "level/spec/body_names.hpp"
#include "support/text.hpp"

#include <unordered_set>

namespace ferretsim {
namespace {

/// `owner` is the body that may have the name, if any may.
void checkNameIsFree(const char* key, const std::string& name, const BodySpec* owner, const BodyNames& bodies,
                     const ObjectCheck& check) {
    const auto taken = [&] { return "the name " + inQuotes(name) + " is taken by "; };
    if (const BodySpec* first = bodies.entryNamed(name); first != owner)
        check.error(key, taken() + "the body" + onLine(first->source.of("name")));
    else if (const BodySpec* repeat = bodies.repeatMaking(name))
        check.error(key, taken() + "a copy from the repeat" + onLine(repeat->source.of("repeat")));
}

void checkBodyNames(const Level& level, const BodyNames& bodies, NameClashes& others,
                    Diagnostics& diagnostics) {
    const BodySpec* previous = nullptr;
    for (const BodySpec& body : level.bodies) {
        const ObjectCheck check(level, diagnostics, body.source, "bodies", body.name);
        checkNameIsFree("name", body.name, &body, bodies, check);
        if (body.copyOf && body.repeat)
            check.error("copyOf", "a copy cannot have a repeat of its own");
        if (body.copyOf && (previous == nullptr || previous->copyOf.valueOr("") != *body.copyOf)) {
            checkNameIsFree("copyOf", *body.copyOf, nullptr, bodies, check);
            others.note(*body.copyOf, body.source, check);
        }
        previous = &body;
    }
}

/// Only a warning, since a level may hold a layer's bodies in some variants and not in others.
void checkLayers(const Level& level, Diagnostics& diagnostics) {
    std::unordered_set<std::string_view> layers{"default"};
    forEachBodyEntry(level, [&](const auto& body) { layers.insert(body.layer); });
    const auto checkIgnored = [&](const auto& body, std::string_view list) {
        for (const std::string& layer : body.ignoreLayers) {
            if (layers.contains(layer))
                continue;
            NearMiss nearMiss(layer);
            if (diagnostics.warningCount() < Diagnostics::mostKept)
                forEachBodyEntry(level, [&](const auto& other) { nearMiss.offer(other.layer); });
            const std::string cure = nearMiss.hint().empty()
                                         ? R"(, so this has no effect; give a body "layer": )" +
                                               inQuotes(layer) + ", or leave it out"
                                         : nearMiss.hint();
            ObjectCheck(level, diagnostics, body.source, list, body.name)
                .warning("ignoreLayers", "no body is on the layer " + inQuotes(layer) + cure);
        }
    };
    for (const BodySpec& body : level.bodies)
        checkIgnored(body, "bodies");
    for (const SoftBodySpec& body : level.softBodies)
        checkIgnored(body, "softBodies");
}

} // namespace

void checkNamesAndLayers(const Level& level, const BodyNames& bodies, Diagnostics& diagnostics) {
    NameClashes others("marker or copies");
    checkBodyNames(level, bodies, others, diagnostics);
    const auto checkName = [&](const auto& entity, std::string_view list, const char* noun) {
        const ObjectCheck check(level, diagnostics, entity.source, list, entity.name);
        checkNameIsFree("name", entity.name, nullptr, bodies, check);
        others.note(entity.name, entity.source, check, noun);
    };
    for (const SoftBodySpec& body : level.softBodies)
        checkName(body, "softBodies", "soft body");
    for (const MarkerSpec& marker : level.markers)
        checkName(marker, "markers", nullptr);
    checkLayers(level, diagnostics);
    for (std::size_t i = 0; i < level.passThrough.size(); ++i) {
        const std::string path = "passThrough[" + std::to_string(i) + ']';
        const ObjectCheck check(level, diagnostics, level.passThrough[i].source, path, "");
        for (const std::string& name : level.passThrough[i].bodies)
            if (bodies.find(name).empty() && bodies.findSoft(name) == noIndex)
                check.error("bodies", check.showsErrors() ? bodies.explainMissing(name) : "");
    }
}

void singleOutPassingCopies(Level& level) {
    std::unordered_set<std::string_view> stems;
    for (const PassThroughSpec& group : level.passThrough)
        for (const std::string& name : group.bodies)
            stems.insert(stemOfCopy(name));
    if (!stems.empty())
        splitRepeats(level.bodies, [&](const BodySpec& body) { return stems.contains(body.name); });
}

} // namespace ferretsim
