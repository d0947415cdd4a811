#include "laws/wind.hpp"

#include "laws/exposure.hpp"

namespace ferretsim {
namespace {

bool canFeelWind(const Model& model, const Settings& settings, Index body) {
    return !settings.winds.empty() && body < model.dynamicCount && settings.bodies[body].enabled;
}

} // namespace

bool windBlowsOn(const Model& model, const Settings& settings, double time, Index body, Winds which) {
    if (!canFeelWind(model, settings, body))
        return false;
    const Exposure exposure{&model, &settings, time, body, {}, which};
    const Body& whole = model.bodies[body];
    for (const WindSettings& wind : settings.winds) {
        if (!exposure.counts(wind))
            continue;
        for (Index part = 0; part < whole.colliderCount; ++part)
            if (model.windSelects(wind, model.colliders[whole.firstCollider + part]))
                return true;
    }
    return false;
}

WindLoad windLoadOn(const Model& model, const Settings& settings, double time, Index body,
                    const BodyState& now, Winds which) {
    if (!canFeelWind(model, settings, body))
        return {};
    const Exposure exposure{&model, &settings, time, body, poseOf(now), which};
    const Vec6 load = exposure.loadAt(now.velocity, now.angularVelocity, false).load();
    return {linearPart(load), angularPart(load)};
}

bool defaultMaxSpeedCaps(const Model& model, const Settings& settings, double time, Index body,
                         const BodyState& now) {
    return canFeelWind(model, settings, body) &&
           Exposure{&model, &settings, time, body, poseOf(now)}.isCappedByDefaultAt(now.velocity,
                                                                                    now.angularVelocity);
}

} // namespace ferretsim
