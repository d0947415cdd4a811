#include "dynamics/advance/steadiness.hpp"

#include "dynamics/nodes/free_rotation.hpp"
#include "dynamics/nodes/loads.hpp"
#include "dynamics/settings.hpp"

#include <algorithm>

namespace ferretsim {

bool hasPlainLoads(const Model& model, const State& state, Index body) {
    const MassAndDrag<double>& response = model.bodies[body].response;
    return response.linearDamping + response.angularDamping == 0 &&
           state.settings.bodies[body].torque == Vec3{};
}

// A plane has no rim to pass. Over anything else, and wherever a corner turns, the contact itself may change.
bool mayBeSteady(const Island& island) {
    constexpr double still = solverSettings.steady.still;
    const Model& model = *island.model;
    const State& state = *island.state;
    if (!island.joints.empty() || island.hasSoftBodies || hasContactThatGives(island))
        return false;
    const auto isSteady = [&](Index index) {
        const Body& body = model.bodies[index];
        const double spin = lengthSquared(state.bodies[index].angularVelocity);
        return hasPlainLoads(model, state, index) && !isInFlow(island, index) &&
               (spin < square(still) || turnsExactly(body.response)) &&
               (island.pairs.empty() || spin * square(body.turningRadius) < square(still));
    };
    const auto staysTheSame = [&](Index index) {
        const Pair& pair = state.pairs[index];
        const BodyState& a = state.bodies[pair.bodyA];
        const BodyState& b = state.bodies[pair.bodyB];
        if (model.bodies[pair.bodyB].motion == Motion::Static && model.zones.empty() &&
            std::holds_alternative<Plane>(model.colliders[pair.colliderB].shape))
            return true;
        return (model.zones.empty() ? lengthSquared(a.velocity - b.velocity)
                                    : lengthSquared(a.velocity) + lengthSquared(b.velocity)) +
                   lengthSquared(b.angularVelocity) <
               square(still);
    };
    return std::ranges::all_of(island.bodies, isSteady) && std::ranges::all_of(island.pairs, staysTheSame);
}

bool wasSteady(const Island& island) {
    return island.pairs.empty() || std::ranges::all_of(island.bodies, [&](Index body) {
               return island.state->activity[body].steady;
           });
}

} // namespace ferretsim
