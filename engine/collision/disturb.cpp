#include "collision/disturb.hpp"

namespace ferretsim {

void disturb(const Model& model, State& state, std::span<const Index> bodies) {
    std::vector<bool> isDisturbed(model.bodies.size());
    for (const Index body : bodies) {
        isDisturbed[body] = true;
        state.activity[body].wake();
        state.proximity.disturbed.push_back(body);
    }
    for (Pair& pair : state.pairs) {
        if (!isDisturbed[pair.bodyA] && !isDisturbed[pair.bodyB])
            continue;
        pair.forget();
        if (pair.contact != noIndex || pair.softNear) {
            state.activity[pair.bodyA].wake();
            state.activity[pair.bodyB].wake();
        }
    }
}

} // namespace ferretsim
