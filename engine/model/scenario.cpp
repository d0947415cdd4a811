#include "model/scenario.hpp"

#include "level/markers.hpp"
#include "level/timeline.hpp"
#include "level/wind.hpp"
#include "model/compile_joints.hpp"

#include <algorithm>
#include <set>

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

std::vector<bool> collidersOfBodies(const std::vector<std::string>& names, const BodyNames& bodies,
                                    const Model& model) {
    std::vector<bool> selected(model.colliders.size());
    for (const std::string& name : names) {
        if (const Index soft = bodies.findSoft(name); soft != noIndex)
            selected[model.bodies[model.listedBodies[soft]].firstCollider] = true;
        for (const BodyRange& range : bodies.find(name)) {
            for (const Index listed : std::span(model.listedBodies).subspan(range.first, range.count)) {
                const Body& body = model.bodies[listed];
                std::fill_n(selected.begin() + body.firstCollider, body.colliderCount, true);
            }
        }
    }
    return selected;
}

std::vector<bool> collidersInWind(const WindSpec& wind, const BodyNames& bodies, const Model& model) {
    std::vector<bool> selected =
        wind.bodies ? collidersOfBodies(*wind.bodies, bodies, model) : std::vector<bool>{};
    if (!wind.shapes)
        return selected;
    selected.resize(model.colliders.size(), true);
    const std::set<std::string_view> parts(wind.shapes->begin(), wind.shapes->end());
    for (std::size_t i = 0; i < selected.size(); ++i)
        if (const Index name = model.colliders[i].name;
            name == noIndex || !parts.contains(model.partNames[name]))
            selected[i] = false;
    return selected;
}

void compileWinds(const Level& level, const BodyNames& bodies, Model& model) {
    for (const WindSpec& wind : level.wind) {
        const auto zone = std::ranges::find(model.zones, wind.zone, &Zone::name);
        model.winds.push_back(
            {wind.name, zone == model.zones.end() ? noIndex : static_cast<Index>(zone - model.zones.begin()),
             collidersInWind(wind, bodies, model)});
        model.initialSettings.winds.push_back(settingsOf(wind));
    }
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
    model.winds.clear();
    model.initialSettings.winds.clear();
    model.timeline.clear();
    model.joints.clear();
    model.jointDesigns.clear();
    model.listedJoints.clear();
    model.initialSettings.joints.clear();
    model.sound = {};
    if (!level.sound && level.markers.empty() && level.joints.empty() && level.wind.empty() &&
        level.timeline.empty())
        return;

    const BodyNames bodies(level);
    Diagnostics reported; // by checkLevel
    const std::vector<MarkerMount> mounts = resolveMarkers(level, bodies, reported);
    compileMarkers(level, mounts, model);
    compileJoints(level, JointEnds(level, bodies, mounts), model);
    compileWinds(level, bodies, model);
    if (level.sound)
        compileSound(*level.sound, bodies, model);
    model.timeline = resolveTimeline(level, bodies, reported);
    for (Change& change : model.timeline) {
        for (Index& body : change.bodies)
            body = model.listedBodies[body];
        if (auto* set = std::get_if<SetJoint>(&change.action))
            set->joint = model.listedJoints[set->joint];
    }
}

} // namespace ferretsim
