#include "simulation/capped_wind.hpp"

#include "laws/wind.hpp"

#include <algorithm>

namespace ferretsim {

void noteCappedWind(const Model& model, State& state, std::span<const Island> islands) {
    if (state.cappedWind || std::ranges::none_of(state.settings.winds, &WindSettings::maxSpeedIsDefault))
        return;
    for (const Island& island : islands)
        for (const Index body : island.bodies)
            if (model.bodies[body].soft == noIndex &&
                defaultMaxSpeedCaps(model, state.settings, state.time, body, state.bodies[body])) {
                state.cappedWind = {state.time, body};
                return;
            }
}

void noteCappedWindOnSoftBodies(const Model& model, State& state) {
    for (std::size_t soft = 0; soft < model.softBodies.size() && !state.cappedWind; ++soft)
        if (state.softRecords[soft].windCapped)
            state.cappedWind = {state.time, model.softBodies[soft].body};
}

} // namespace ferretsim
