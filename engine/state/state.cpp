#include "state/state.hpp"

#include "state/joint_building.hpp"

namespace ferretsim {

double topSpeedOf(const SoftBody& soft, const State& state) {
    double squared = 0;
    for (const Particle& particle : particlesOf(soft, state))
        squared = max(squared, lengthSquared(particle.velocity));
    return sqrt(squared);
}

void reset(State& state, const Model& model) {
    state.steps = 0;
    state.time = state.stepStart = 0;
    state.changesMade = 0;
    state.stopped = state.atRest = false;
    state.cappedWind.reset();
    state.accuracy = {};
    state.bodies = model.initialBodies;
    state.activity.assign(model.bodies.size(), {});
    for (Index body = 0; body < model.dynamicCount; ++body)
        state.activity[body].asleep = model.bodies[body].startsAsleep;
    state.joints.assign(model.joints.size(), {});
    state.gears.assign(model.gears.size(), {});
    state.softRecords.assign(model.softBodies.size(), {});
    state.particles.clear();
    for (const SoftBody& soft : model.softBodies) {
        const BodyState& frame = model.initialBodies[soft.body];
        for (const Vec3& place : soft.mesh.places) {
            const Vec3 arm = rotate(frame.rotation, place);
            state.particles.push_back({frame.position + arm, velocityAt(frame, arm)});
        }
    }
    state.settings = model.initialSettings;
    state.proximity.bounds.clear();
    state.proximity.disturbed.clear();
    state.pairs.clear();
    state.contacts.clear();
    state.freeContacts.clear();
    state.closedForms.clear();
    state.history = {};
    state.script = {};
    state.accelerations.clear();
    state.loads.kept = false;
    for (Index joint = 0; joint < countOf(model.joints); ++joint)
        updateJoint(model, state, joint);
}

} // namespace ferretsim
