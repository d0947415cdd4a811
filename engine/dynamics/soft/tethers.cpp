#include "dynamics/soft/tethers.hpp"

#include "dynamics/settings.hpp"

#include <utility>

namespace ferretsim {
namespace {

/// kg; of the rigid things that a region must move with. The particles of one that is not rigid may move
/// against each other, so there it is none.
double massBehind(const Island& island, const SoftRegion& region) {
    const Model& model = *island.model;
    double mass = 0;
    bool isRigid = region.particles.size() == 1;
    for (const Index clamp : region.clamps)
        isRigid = isRigid || island.state->joints[clamp].built;
    for (const Index index : island.joints) {
        const Joint& joint = model.joints[index];
        if ((joint.bodyA != region.proxy && joint.bodyB != region.proxy) ||
            (joint.kind != JointKind::Fixed && joint.kind != JointKind::Hinge &&
             joint.kind != JointKind::Ball))
            continue;
        const Index other = joint.bodyA == region.proxy ? joint.bodyB : joint.bodyA;
        mass += other >= model.dynamicCount           ? infinity
                : model.bodies[other].soft == noIndex ? model.bodies[other].mass
                                                      : 0;
    }
    return isRigid ? mass : 0;
}

} // namespace

Tethers::Tethers(const Island& island, const SoftBody& soft, std::span<Particle> particles)
    : particles_(particles) {
    for (const SoftRegion& region : soft.regions) {
        const double ratio = massBehind(island, region) / island.model->bodies[region.proxy].mass;
        if (ratio == 0)
            continue;
        heaviness_.resize(particles.size(), 1);
        for (const Index particle : region.particles) {
            if (heaviness_[particle] > 1)
                continue;
            heaviness_[particle] = min(1 + ratio, solverSettings.meetings.heaviestTether);
            tethers_.push_back({particle});
        }
    }
    noteVelocities();
}

void Tethers::noteVelocities() {
    for (Tether& tether : tethers_)
        tether.shown = particles_[tether.particle].velocity;
}

void Tethers::show() {
    for (Tether& tether : tethers_)
        tether.own = std::exchange(particles_[tether.particle].velocity, tether.shown);
}

void Tethers::hide() {
    for (Tether& tether : tethers_) {
        Vec3& velocity = particles_[tether.particle].velocity;
        const Vec3 gain = velocity - tether.shown;
        tether.shown = velocity;
        velocity = tether.own + gain * heaviness_[tether.particle];
    }
}

} // namespace ferretsim
