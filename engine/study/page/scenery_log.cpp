#include "study/page/scenery_log.hpp"

#include <set>

namespace ferretsim::page {
namespace {

/// Of all the bodies together.
constexpr std::size_t mostMoves = 20'000;

/// Empty unless it sets the pose of bodies, or whether they are enabled.
std::span<const Index> restagedBy(const Change& change) {
    const auto* action = std::get_if<SetKey>(&change.action);
    const bool restages = action != nullptr && action->owner == SetKey::Owner::Body &&
                          (action->isOfPose() || action->key == SetKey::Key::Enabled);
    return restages ? change.targets : std::span<const Index>();
}

} // namespace

SceneryLog::SceneryLog(const Model& model) : model_(&model) {
    std::set<Index> bodies;
    forEachChange(model.script, [&](const Change& change) {
        const std::span<const Index> restaged = restagedBy(change);
        bodies.insert(restaged.begin(), restaged.end());
    });
    for (const Index body : bodies)
        changes_.emplace(body, Changes{Thinned<Move>(mostMoves / bodies.size()),
                                       {},
                                       poseOf(model.initialBodies[body]),
                                       model.initialSettings.bodies[body].enabled});
    for (const Change& change : model.script.timeline)
        noteBlast(change, change.time);
}

void SceneryLog::followTimeline() {
    if (changes_.empty())
        return;
    Settings settings = model_->initialSettings;
    std::vector<BodyState> bodies = model_->initialBodies;
    for (const Change& change : model_->script.timeline) {
        for (const Index body : restagedBy(change)) {
            setKey(std::get<SetKey>(change.action), body, *model_, settings, bodies);
            note(body, changes_.at(body), change.time, settings, bodies);
        }
    }
}

void SceneryLog::follow(double time, const Settings& settings, std::span<const BodyState> bodies) {
    for (auto& [body, changes] : changes_)
        note(body, changes, time, settings, bodies);
}

void SceneryLog::noteTrigger(const Trigger& trigger, double time) {
    for (const Change& change : trigger.changes)
        noteBlast(change, time);
}

const SceneryLog::Changes* SceneryLog::changesOf(Index body) const {
    const auto found = changes_.find(body);
    return found == changes_.end() ? nullptr : &found->second;
}

void SceneryLog::note(Index body, Changes& changes, double time, const Settings& settings,
                      std::span<const BodyState> bodies) const {
    if (std::exchange(changes.isEnabled, settings.bodies[body].enabled) != changes.isEnabled)
        changes.switches.push_back(time);
    const Pose pose = poseOf(bodies[body]);
    if (model_->bodies[body].motion != Motion::Static ||
        (pose.position == changes.pose.position && pose.rotation.vector() == changes.pose.rotation.vector()))
        return;
    changes.pose = pose;
    changes.moves.add({time, pose * model_->bodies[body].frame});
}

void SceneryLog::noteBlast(const Change& change, double time) {
    if (const auto* explosion = std::get_if<Explosion>(&change.action))
        blasts_.push_back({time, *explosion});
}

} // namespace ferretsim::page
