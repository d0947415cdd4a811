#include "dynamics/exact/island_nodes.hpp"

#include <algorithm>

namespace ferretsim {

IslandNodes::IslandNodes() = default;
IslandNodes::~IslandNodes() = default;

void IslandNodes::build(const Island& island) {
    island_ = &island;
    kinematicBodies_.clear();
    const auto include = [&](Index body) {
        if (body != noIndex && body >= island.model->dynamicCount &&
            island.model->bodies[body].motion == Motion::Kinematic && nodeOf(body) == noIndex)
            kinematicBodies_.push_back(body);
    };
    for (const Index joint : island.joints) {
        include(island.model->joints[joint].bodyA);
        include(island.model->joints[joint].bodyB);
    }
    for (const Index pair : island.softPairs)
        include(island.state->pairs[pair].bodyB);
    for (const Index pair : island.pairs)
        include(island.state->pairs[pair].bodyB);
}

Index IslandNodes::nodeOf(Index body) const {
    if (body < island_->model->dynamicCount)
        return island_->places[body];
    const auto found = std::ranges::find(kinematicBodies_, body);
    return found == kinematicBodies_.end()
               ? noIndex
               : countOf(island_->bodies) + static_cast<Index>(found - kinematicBodies_.begin());
}

} // namespace ferretsim
