#include "dynamics/islands/island.hpp"

#include "support/prefetch.hpp"

namespace ferretsim {

void prefetchIsland(const Island& island) {
    constexpr std::size_t mostParts = 256; // more would push the first out of the cache again
    if (island.bodies.size() + island.joints.size() + island.pairs.size() > mostParts)
        return;
    const Model& model = *island.model;
    const State& state = *island.state;
    for (const Index body : island.bodies) {
        prefetch(model.bodies[body].response);
        prefetch(model.bodies[body].turningRadius);
        prefetch(state.bodies[body]);
        prefetch(state.activity[body]);
        prefetch(state.settings.bodies[body]);
        if (!island.reach.empty())
            prefetch(island.reach[body]);
    }
    for (const Index joint : island.joints) {
        prefetch(state.joints[joint]);
        prefetch(state.settings.joints[joint]);
    }
    for (const Index pair : island.pairs)
        prefetch(state.contacts[state.pairs[pair].contact]);
}

double massOf(const Island& island) {
    double mass = 0;
    for (const Index body : island.bodies)
        mass += island.model->bodies[body].mass;
    return mass;
}

double sizeOf(const Model& model, Index body) {
    double size = infinity;
    for (const Collider& collider :
         std::span(model.colliders)
             .subspan(model.bodies[body].firstCollider, model.bodies[body].colliderCount))
        size = min(size, collider.innerRadius);
    return size;
}

} // namespace ferretsim
