#include "simulation/stepper.hpp"

#include "dynamics/sleep.hpp"

#include <fmt/format.h>

namespace ferretsim {
namespace {

bool isFinite(const BodyState& body) {
    const Vec3 sum = body.position + body.velocity + body.angularVelocity + body.rotation.vector();
    return std::isfinite(sum.x + sum.y + sum.z + body.rotation.w);
}

void requireFinite(const Island& island) {
    for (const Index body : island.bodies)
        if (!isFinite(island.state->bodies[body]))
            throw NonFiniteState(fmt::format("the state of body '{}' stopped being finite at time {} s",
                                             island.model->bodyNames[body], island.state->time));
}

} // namespace

void Stepper::advance(const Model& model, State& state, double seconds, double endTime) {
    std::span<const Island> islands;
    contacts_.find(model, state, seconds, workers_);
    islandTime_.time([&] { islands = islands_.find(model, state, seconds); });
    solveTime_.time([&] { scheduler_.advance(islands, workers_); });
    state.time = endTime;
    sleepTime_.time([&] {
        for (const Island& island : islands) {
            requireFinite(island);
            if (model.sleep)
                sleepIfStill(island);
        }
    });
}

std::vector<StageTime> Stepper::stageTimes() const {
    return {{"broadPhase", contacts_.broadTime.seconds()},
            {"narrowPhase", contacts_.narrowTime.seconds()},
            {"islands", islandTime_.seconds()},
            {"solve", solveTime_.seconds()},
            {"sleep", sleepTime_.seconds()}};
}

} // namespace ferretsim
