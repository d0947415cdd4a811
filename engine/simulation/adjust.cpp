#include "simulation/adjust.hpp"

#include "collision/disturb.hpp"
#include "laws/immersion.hpp"
#include "laws/wind.hpp"
#include "level/spec/set_key.hpp"
#include "state/joint_building.hpp"

#include <algorithm>
#include <cmath>

namespace ferretsim {
namespace {

/// The island finder wakes all that it touches.
void wakeBody(Index body, State& state) {
    state.activity[body].wake();
    state.atRest = false;
}

void wakeBodiesWhere(const Model& model, State& state, const auto& isAffected) {
    for (Index body = 0; body < model.dynamicCount; ++body)
        if (isAffected(body))
            wakeBody(body, state);
}

void wakeBodiesInWind(const Model& model, State& state) {
    wakeBodiesWhere(model, state, [&](Index body) {
        if (!state.activity[body].asleep)
            return false;
        const WindLoad load =
            windLoadOn(model, state.settings, state.time, body, state.bodies[body], Winds::Waking);
        return load.force != Vec3{} || load.torque != Vec3{};
    });
}

/// A body may be held in place by a wind that is about to drop.
void wakeBeforeWindChanges(const SetKey& action, Index target, const Model& model, State& state) {
    if (WindSettings trial = state.settings.winds[target]; setKey(action, trial))
        wakeBodiesInWind(model, state);
}

void followBodyKey(const SetKey& action, Index body, State& state) {
    if (action.isOfBodyVelocity() && action.value[action.part()] == 0) {
        // Holding a body still must not keep it from sleeping.
        state.activity[body].inClosedForm = state.activity[body].balanced = false;
        return;
    }
    wakeBody(body, state);
}

/// Contacts remember their friction and their surface's velocity.
void refreshSurfaces(const Change& change, bool isEverywhere, State& state) {
    const auto isTarget = [&](Index body) { return std::ranges::binary_search(change.targets, body); };
    for (Pair& pair : state.pairs) {
        if ((pair.contact == noIndex && !pair.softNear) ||
            (!isEverywhere && !isTarget(pair.bodyA) && !isTarget(pair.bodyB)))
            continue;
        pair.forget();
        wakeBody(pair.bodyA, state);
        wakeBody(pair.bodyB, state);
    }
}

void followJump(const Change& change, const Model& model, State& state) {
    const auto isTarget = [&](Index body) { return std::ranges::binary_search(change.targets, body); };
    disturb(model, state, change.targets);
    for (Index joint = 0; joint < countOf(model.joints); ++joint)
        if (isTarget(model.joints[joint].bodyA) || isTarget(model.joints[joint].bodyB))
            wakeEndsOf(joint, model, state);
}

/// Does what one changed target calls for.
void followTarget(const SetKey& action, Index target, const Model& model, State& state) {
    switch (action.owner) {
    case SetKey::Owner::Body:
        return followBodyKey(action, target, state);
    case SetKey::Owner::Joint:
        updateJoint(model, state, target);
        return wakeEndsOf(target, model, state);
    case SetKey::Owner::Wind:
        return wakeBodiesInWind(model, state);
    case SetKey::Owner::Fluid:
        return wakeBodiesWhere(model, state, [&](Index body) {
            return state.activity[body].asleep && immersionOf(model, state, body).shares[target] > 0;
        });
    case SetKey::Owner::Level:
    case SetKey::Owner::Zone:
        return wakeBodiesWhere(model, state, [](Index /*body*/) { return true; });
    }
}

} // namespace

const char* refusalOf(const Setter& setter, double value) {
    if (!std::isfinite(value))
        return "it must be finite";
    if (setter.range == Setter::Range::Positive && value <= 0)
        return "it must be above 0";
    return setter.range == Setter::Range::NotNegative && value < 0 ? "it cannot be negative" : nullptr;
}

void adjust(const Setter& setter, double value, const Model& model, State& state) {
    for (const Change& change : setter.changes) {
        const SetKey action = std::get<SetKey>(change.action).with(value);
        const bool isOfSurface = action.isOfFrictionScope() || action.key == SetKey::Key::SurfaceVelocity;
        bool changed = false;
        for (const Index target : change.targets) {
            if (action.owner == SetKey::Owner::Wind)
                wakeBeforeWindChanges(action, target, model, state);
            if (!setKey(action, target, model, state.settings, state.bodies))
                continue;
            changed = true;
            if (!action.isOfFrictionScope())
                followTarget(action, target, model, state);
        }
        if (changed && isOfSurface)
            refreshSurfaces(change, action.owner != SetKey::Owner::Body, state);
        else if (changed && action.isOfPose())
            followJump(change, model, state);
    }
}

void wakeEndsOf(Index joint, const Model& model, State& state) {
    for (const Index body : {model.joints[joint].bodyA, model.joints[joint].bodyB})
        if (body < model.dynamicCount)
            wakeBody(body, state);
}

} // namespace ferretsim
