// The force of all winds on each body, and their torque about its centre of mass, in world axes.
#include "dynamics/soft/particle_loads.hpp"
#include "gauges/body_selection.hpp"
#include "gauges/table.hpp"
#include "laws/wind.hpp"
#include "state/state.hpp"

namespace ferretsim {
namespace {

/// What its particles are given when there is no gravity and no fluid, less their damping.
WindLoad windLoadOnSoft(const Island& weightless, const SoftBody& soft, const State& state) {
    const std::span<const Particle> particles = particlesOf(soft, state);
    std::vector<ParticleLoad> loads;
    findParticleLoads(weightless, soft, particles, 0, loads);
    const double damping = weightless.model->bodies[soft.body].response.linearDamping;
    WindLoad total;
    for (std::size_t i = 0; i < particles.size(); ++i) {
        const Vec3 force =
            (loads[i].steady - particles[i].velocity * (loads[i].drag - damping)) * soft.mesh.masses[i];
        total.force += force;
        total.torque += cross(particles[i].position - state.bodies[soft.body].position, force);
    }
    return total;
}

void addWindLoads(const Model& model, const State& state, std::span<const Index> ranks, Rows& rows) {
    State air;
    if (!model.softBodies.empty()) {
        air.time = state.time;
        air.settings = state.settings;
        air.settings.gravity = {};
        air.settings.currents.clear();
    }
    Island weightless;
    weightless.model = &model;
    weightless.state = &air;
    for (const Index rank : ranks) {
        const Index body = model.listedBodies[rank];
        const SoftBody* soft = model.softBodyAt(body);
        const WindLoad load = soft != nullptr
                                  ? windLoadOnSoft(weightless, *soft, state)
                                  : windLoadOn(model, state.settings, state.time, body, state.bodies[body]);
        rows.add(model.bodyNames[body], load.force, load.torque);
    }
}

RowReader selectWind(const Level& level, const Selection& selection) {
    std::vector<Index> ranks = selectedSolids(level, selection);
    const bool several = ranks.size() > 1;
    return {[ranks = std::move(ranks)](const Snapshot& now, Rows& rows) {
                addWindLoads(now.model, now.state, ranks, rows);
            },
            several};
}

} // namespace

const Table& windTable() {
    static const Table table{{"wind",
                              RowSet::Fixed,
                              {"body"},
                              {{"force", "N", {"fx", "fy", "fz"}}, {"torque", "N m", {"tx", "ty", "tz"}}}},
                             selectWind};
    return table;
}

} // namespace ferretsim
