#include "model/scenario.hpp"

#include "level/check/markers.hpp"
#include "level/check/timeline.hpp"
#include "level/check/timeline_setter.hpp"
#include "level/spec/wind.hpp"
#include "model/compile_joints.hpp"
#include "support/sort_uniquely.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace ferretsim {
namespace {

void compileMarkers(const Level& level, const std::vector<MarkerMount>& mounts, Model& model) {
    for (std::size_t i = 0; i < mounts.size(); ++i) {
        const auto& [listed, pose] = mounts[i];
        const Index body = listed == noIndex ? noIndex : model.listedBodies[listed];
        model.markers.push_back(
            {level.markers[i].name, body, body == noIndex ? pose : model.bodies[body].frame * pose});
    }
}

std::vector<Index> bodiesListed(const std::vector<std::string>& names, const BodyNames& bodies,
                                const Model& model) {
    std::vector<Index> chosen;
    for (const std::string_view name : std::set<std::string_view>(names.begin(), names.end())) {
        if (const Index soft = bodies.findSoft(name); soft != noIndex)
            chosen.push_back(model.listedBodies[soft]);
        for (const BodyRange& range : bodies.find(name))
            std::copy_n(model.listedBodies.begin() + range.first, range.count, std::back_inserter(chosen));
    }
    sortUniquely(chosen);
    return chosen;
}

std::vector<Index> partsListed(const std::vector<std::string>& names, const Model& model) {
    const std::set<std::string_view> wanted(names.begin(), names.end());
    std::vector<Index> chosen;
    for (Index part = 0; part < countOf(model.partNames); ++part)
        if (wanted.contains(model.partNames[part]))
            chosen.push_back(part);
    return chosen;
}

WindScope windScopeOf(const WindSpec& wind, const BodyNames& bodies, const Model& model) {
    WindScope scope;
    if (const auto zone = std::ranges::find(model.zones, wind.zone, &Zone::name); zone != model.zones.end())
        scope.zone = static_cast<Index>(zone - model.zones.begin());
    if (wind.bodies)
        scope.bodies = bodiesListed(*wind.bodies, bodies, model);
    if (wind.shapes)
        scope.parts = partsListed(*wind.shapes, model);
    return scope;
}

/// Returns its index.
Index addWindScope(const WindSpec& wind, const BodyNames& bodies, Model& model) {
    model.windScopes.push_back(windScopeOf(wind, bodies, model));
    return countOf(model.windScopes) - 1;
}

void compileWinds(const Level& level, const BodyNames& bodies, Model& model) {
    for (const WindSpec& wind : level.wind) {
        WindSettings& settings = model.initialSettings.winds.emplace_back(settingsOf(wind));
        settings.bodyScope = settings.partScope = settings.zoneScope = addWindScope(wind, bodies, model);
    }
}

/// From the level's order to the model's.
void renumberTargets(Change& change, const Model& model) {
    const auto* action = std::get_if<SetKey>(&change.action);
    const SetKey::Owner owner = action != nullptr ? action->owner : SetKey::Owner::Body;
    if (owner == SetKey::Owner::Body || owner == SetKey::Owner::Joint)
        for (Index& target : change.targets)
            target = (owner == SetKey::Owner::Body ? model.listedBodies : model.listedJoints)[target];
    std::ranges::sort(change.targets);
}

/// The model's markers must be in place.
void compileSound(const SoundSpec& sound, const BodyNames& bodies, Model& model) {
    std::unordered_map<std::string_view, const Marker*> markers;
    for (const Marker& marker : model.markers)
        markers.emplace(marker.name, &marker);
    const auto place = [&](const SoundPointSpec& point) -> SoundPoint {
        if (point.parent.empty())
            return {point.name, noIndex, point.position, point.level};
        if (const auto found = markers.find(point.parent); found != markers.end())
            return {point.name, found->second->body, found->second->pose * point.position, point.level};
        const Index soft = bodies.findSoft(point.parent);
        const Index body =
            model.listedBodies[soft != noIndex ? soft : bodies.find(point.parent).front().first];
        return {point.name, body, model.bodies[body].frame * point.position, point.level};
    };
    std::ranges::transform(sound.emitters, std::back_inserter(model.sound.emitters), place);
    std::ranges::transform(sound.listeners, std::back_inserter(model.sound.listeners), place);
    model.sound.frequency = sound.frequency;
}

} // namespace

void compileScenario(const Level& level, Model& model) {
    model.markers.clear();
    model.windScopes.clear();
    model.initialSettings.winds.clear();
    model.script = {};
    model.scripted = nullptr;
    model.joints.clear();
    model.jointDesigns.clear();
    model.gears.clear();
    model.listedJoints.clear();
    model.initialSettings.joints.clear();
    model.sound = {};
    if (!level.sound && level.markers.empty() && level.joints.empty() && level.wind.empty() &&
        level.timeline.empty() && level.controls.empty())
        return;

    const BodyNames bodies(level);
    Diagnostics reported; // by checkLevel
    const std::vector<MarkerMount> mounts = resolveMarkers(level, bodies, reported);
    compileMarkers(level, mounts, model);
    compileJoints(level, JointEnds(level, bodies, mounts), model);
    if (level.sound)
        compileSound(*level.sound, bodies, model);
    compileWinds(level, bodies, model);
    model.script = resolveScript(level, bodies, reported);
    forEachChange(model.script, [&](Change& change) {
        renumberTargets(change, model);
        if (const auto wind = std::exchange(change.rescoped, nullptr))
            std::get<SetKey>(change.action).value[0] = addWindScope(*wind, bodies, model);
    });
    if (model.script.hasExpressions())
        model.scripted = std::make_shared<const Level>(level);
}

Setter setterFor(const Level& level, const Model& model, const std::string& path) {
    const BodyNames bodies(level);
    Diagnostics diagnostics;
    Setter setter = TimelineSetter(level, bodies, diagnostics).bind(path, level.source.place, path);
    diagnostics.throwIfErrors();
    for (Change& change : setter.changes)
        renumberTargets(change, model);
    return setter;
}

std::vector<Change> changesFor(const Level& level, const Model& model, const std::string& path,
                               std::string_view json, std::vector<WindScope>& windScopes) {
    Json member = parseJson(json, path);
    member.key = path;
    placeAll(member, level.source.place);
    const BodyNames bodies(level);
    Diagnostics diagnostics;
    std::vector<Change> changes = TimelineSetter(level, bodies, diagnostics).set(member, path);
    diagnostics.throwIfErrors();
    for (Change& change : changes) {
        renumberTargets(change, model);
        const auto wind = std::exchange(change.rescoped, nullptr);
        if (!wind)
            continue;
        const WindScope scope = windScopeOf(*wind, bodies, model);
        const auto known = std::ranges::find_if(windScopes, [&](const WindScope& each) {
            return each.zone == scope.zone && each.bodies == scope.bodies && each.parts == scope.parts;
        });
        std::get<SetKey>(change.action).value[0] = static_cast<double>(known - windScopes.begin());
        if (known == windScopes.end())
            windScopes.push_back(scope);
    }
    return changes;
}

} // namespace ferretsim
