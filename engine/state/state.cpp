#include "state/state.hpp"

namespace ferretsim {

void reset(State& state, const Model& model) {
    state.steps = 0;
    state.time = 0;
    state.bodies = model.initialBodies;
    state.activity.assign(model.bodies.size(), {});
    state.settings = model.initialSettings;
    state.proximity.bounds.clear();
    state.proximity.disturbed.clear();
    state.pairs.clear();
    state.contacts.clear();
    state.freeContacts.clear();
}

} // namespace ferretsim
