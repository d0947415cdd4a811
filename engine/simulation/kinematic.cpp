#include "simulation/kinematic.hpp"

#include "math/turn.hpp"

#include <algorithm>

namespace ferretsim {

bool moveKinematicBodies(const Model& model, State& state, double seconds) {
    bool moved = false;
    for (Index index = model.dynamicCount, end = movableCount(model); index < end; ++index) {
        BodyState& body = state.bodies[index];
        const auto [gain, spinGain] = drivenAccelerationOf(state, index);
        const bool turns = body.angularVelocity != Vec3{} || spinGain != Vec3{};
        if (!state.settings.bodies[index].enabled || (!turns && body.velocity == Vec3{} && gain == Vec3{}))
            continue;
        moved = true;
        Activity& activity = state.activity[index];
        body.position += (body.velocity + gain * (seconds / 2)) * seconds;
        activity.pathLength += (length(body.velocity) + length(gain) * seconds / 2) * seconds;
        body.velocity += gain * seconds;
        if (!turns)
            continue;
        body.rotation =
            normalized(turnBy((body.angularVelocity + spinGain * (seconds / 2)) * seconds) * body.rotation);
        // A plane's radius is infinite, and the difference of two infinite readings would be no number.
        const double turned = (length(body.angularVelocity) + length(spinGain) * seconds / 2) * seconds *
                              min(model.bodies[index].turningRadius, absentGap);
        body.angularVelocity += spinGain * seconds;
        activity.pathLength += turned;
        activity.turned += turned;
    }
    return moved;
}

Index movableCount(const Model& model) {
    const auto movable = [](const Body& body) { return body.motion != Motion::Static; };
    return static_cast<Index>(std::ranges::partition_point(model.bodies, movable) - model.bodies.begin());
}

} // namespace ferretsim
