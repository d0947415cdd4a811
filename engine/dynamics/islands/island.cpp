#include "dynamics/islands/island.hpp"

#include "support/prefetch.hpp"

#include <algorithm>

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

PairCoefficients materialsOf(const Model& model, const Pair& pair) {
    return model.pairs.between(model.colliders[pair.colliderA].material,
                               model.colliders[pair.colliderB].material, pair.bodyB < model.dynamicCount);
}

bool hasContactThatGives(const Island& island) {
    return island.model->pairs.mayGive() && std::ranges::any_of(island.pairs, [&](Index pair) {
               return materialsOf(*island.model, island.state->pairs[pair]).stiffness < infinity;
           });
}

bool hasGears(const Island& island) {
    return !island.model->gears.empty() && std::ranges::any_of(island.joints, [&](Index joint) {
        return island.model->joints[joint].isGeared;
    });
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
