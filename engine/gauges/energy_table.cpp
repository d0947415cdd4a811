// The energy and momenta of all enabled dynamic bodies together, whichever of them are recorded.
#include "dynamics/constraints/joint_reading.hpp"
#include "gauges/table.hpp"
#include "model/model.hpp"
#include "state/state.hpp"

namespace ferretsim {
namespace {

/// J; in the contacts that give.
double energyInContacts(const Snapshot& now) {
    const Model& model = now.model;
    if (!model.pairs.mayGive())
        return 0;
    double energy = 0;
    for (const Touch& touch : touchesIn(model, now.state)) {
        const Collider& a = model.colliders[touch.colliderA];
        const Collider& b = model.colliders[touch.colliderB];
        const double stiffness =
            model.pairs.between(a.material, b.material, b.body < model.dynamicCount).stiffness;
        if (stiffness < infinity && model.bodies[a.body].soft == noIndex &&
            model.bodies[b.body].soft == noIndex)
            energy += stiffness * square(touch.depth) / 2;
    }
    return energy;
}

struct EnergySums {
    double kinetic = 0;
    double potential = 0;
    double strain = 0;
    Vec3 momentum;
    Vec3 angularMomentum;

    void addRigid(const Body& body, const BodyState& now, const Vec3& gravity) {
        const Vec3 linear = now.velocity * body.mass;
        const Vec3 turning = unrotate(now.rotation, now.angularVelocity);
        const Vec3 spin = scaled(body.inertia, turning);
        kinetic += (dot(linear, now.velocity) + dot(spin, turning)) / 2;
        potential -= body.mass * body.gravityScale * dot(gravity, now.position);
        momentum += linear;
        angularMomentum += cross(now.position, linear) + rotate(now.rotation, spin);
    }

    void addSoft(const Model& model, Index index, const State& state) {
        const SoftBody& soft = model.softBodies[index];
        strain += state.softRecords[index].strainEnergy;
        const std::span<const Particle> particles = particlesOf(soft, state);
        for (std::size_t i = 0; i < particles.size(); ++i) {
            const auto& [position, velocity] = particles[i];
            const Vec3 linear = velocity * soft.mesh.masses[i];
            kinetic += dot(linear, velocity) / 2;
            potential -= soft.mesh.masses[i] * dot(state.settings.gravity, position);
            momentum += linear;
            angularMomentum += cross(position, linear);
        }
    }
};

void addEnergy(const Snapshot& now, Rows& rows) {
    const Model& model = now.model;
    const State& state = now.state;
    EnergySums sums;
    // In canonical order, so that the sums do not depend on how the level lists its bodies.
    for (Index i = 0; i < model.dynamicCount; ++i) {
        if (!state.settings.bodies[i].enabled || model.isProxy(i))
            continue;
        if (const Body& body = model.bodies[i]; body.soft == noIndex)
            sums.addRigid(body, state.bodies[i], state.settings.gravity);
        else
            sums.addSoft(model, body.soft, state);
    }
    for (Index joint = 0; joint < countOf(model.joints); ++joint) {
        const JointSettings& settings = state.settings.joints[joint];
        if (state.joints[joint].built && settings.stiffness + settings.armature > 0) {
            const JointReading reading = readJoint(model, state, joint);
            sums.strain += reading.energy;
            sums.kinetic += reading.rotorEnergy;
        }
    }
    const auto& [kinetic, potential, strain, momentum, angularMomentum] = sums;
    const double elastic = strain + energyInContacts(now);
    rows.add(kinetic, potential, elastic, kinetic + potential + elastic, momentum, angularMomentum);
}

RowReader selectEnergy(const Level& /*level*/, const Selection& /*selection*/) {
    return {[](const Snapshot& now, Rows& rows) { addEnergy(now, rows); }};
}

} // namespace

const Table& energyTable() {
    static const Table table{{"energy",
                              RowSet::One,
                              {},
                              {{"kinetic", "J"},
                               {"potential", "J"},
                               {"elastic", "J"},
                               {"total", "J"},
                               {"momentum", "kg m/s", {"px", "py", "pz"}},
                               {"angularMomentum", "kg m2/s", {"lx", "ly", "lz"}}}},
                             selectEnergy};
    return table;
}

} // namespace ferretsim
