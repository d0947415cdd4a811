#include "dynamics/soft/particle_loads.hpp"

#include "dynamics/nodes/loads.hpp"
#include "dynamics/soft/faces.hpp"
#include "laws/air.hpp"
#include "laws/exposure.hpp"
#include "laws/soft_bath.hpp"
#include "laws/zone.hpp"

namespace ferretsim {
namespace {

/// One wind on one soft body.
struct Gust {
    const WindSettings& wind;
    const Zone* zone;
    std::span<const Particle> particles;
    std::span<ParticleLoad> loads;
    bool capped = false;

    /// Shares among an element's corners the push that pushOf(flow) gives.
    template <std::size_t Count, class PushOf>
    void blowOn(const std::array<Index, Count>& corners, const PushOf& pushOf) {
        constexpr double share = 1.0 / Count;
        Particle mean;
        for (const Index i : corners)
            mean = {mean.position + particles[i].position * share,
                    mean.velocity + particles[i].velocity * share};
        if (zone != nullptr && !zoneHolds(*zone, mean.position, 0))
            return;
        const Airflow flow = airflowOf(wind.velocity - mean.velocity * wind.drag, wind.maxSpeed);
        capped = capped || flow.capped;
        const AirPush push = pushOf(flow);
        const Vec3 force = push.forceAt(flow.velocity) * share;
        // The force goes with the square of the speed, so its slope is twice the coefficient.
        const double slope = (2 + abs(wind.lift)) * push.coefficient * wind.drag * share;
        for (const Index i : corners) {
            loads[i].steady += (force + particles[i].velocity * slope) * loads[i].mobility;
            loads[i].drag += slope * loads[i].mobility;
        }
    }

    void blowOnRope(double radius) {
        for (Index i = 1; i < countOf(particles); ++i) {
            const Vec3 span = particles[i].position - particles[i - 1].position;
            if (const double distance = length(span); distance > 0)
                blowOn(std::array{i - 1, i}, [&](const Airflow& flow) {
                    return pushOnRod(flow, wind.lift, span / distance, radius, distance);
                });
        }
    }

    void blowOnFaces(const SoftGrid& grid) {
        forEachFace(grid, [&](const std::array<Index, 4>& face) {
            const Vec3 doubled = cross(particles[face[2]].position - particles[face[0]].position,
                                       particles[face[3]].position - particles[face[1]].position);
            if (const double size = length(doubled); size > 0)
                blowOn(face, [&](const Airflow& flow) {
                    const bool behind = grid.kind == SoftKind::Cloth && dot(doubled, flow.direction) > 0;
                    return pushOnTriangle(flow, wind.lift, doubled * ((behind ? -1 : 1) / size), size / 2);
                });
        });
    }
};

/// Joints and contacts push a particle by its own mass. Where they may, it must answer to its other loads by
/// that too, or forces that balance would not.
void dropAddedMassWherePushed(const Island& island, const SoftBody& soft, std::span<const Particle> particles,
                              double seconds, std::span<ParticleBath> baths) {
    const Model& model = *island.model;
    const bool isHeldWhole = std::ranges::any_of(island.joints, [&](Index joint) {
        return model.joints[joint].bodyA == soft.body || model.joints[joint].bodyB == soft.body;
    });
    for (const SoftRegion& region : soft.regions)
        for (const Index held : region.particles)
            baths[held].addedMass = 0;
    std::vector<Bounds> obstacles;
    for (const Index index : island.softPairs)
        if (const Pair& pair = island.state->pairs[index];
            (pair.bodyA == soft.body) != (pair.bodyB == soft.body))
            obstacles.push_back(
                island.state->proximity.bounds[pair.bodyA == soft.body ? pair.colliderB : pair.colliderA]);
    const double cell = length(soft.mesh.spacing) + soft.mesh.grid.radius;
    for (std::size_t i = 0; i < particles.size(); ++i) {
        const auto& [position, velocity] = particles[i];
        const Bounds reach = grown(swept({position, position}, velocity * seconds), cell);
        if (isHeldWhole ||
            std::ranges::any_of(obstacles, [&](const Bounds& other) { return overlap(reach, other); }))
            baths[i].addedMass = 0;
    }
}

void addFluids(const Island& island, const SoftBody& soft, std::span<const Particle> particles,
               std::span<ParticleLoad> loads) {
    const double substep = island.seconds / island.model->clock.substeps;
    SoftBath whole = bathOf(*island.model, island.state->settings, soft, particles, substep);
    dropAddedMassWherePushed(island, soft, particles, substep, whole.particles);
    for (std::size_t i = 0; i < loads.size(); ++i) {
        const ParticleBath& bath = whole.particles[i];
        const double mobility = 1 / (soft.mesh.masses[i] + bath.addedMass);
        const Vec3 resting = loads[i].steady * soft.mesh.masses[i] + bath.buoyancy;
        // Drag has no slope at rest. This is its slope at the speed that the substep will bring, and keeps a
        // light particle from passing its terminal speed.
        const double coming = bath.bluntness * length(resting);
        const double slope = bath.slope + min(coming * mobility * substep, sqrt(coming));
        loads[i] = {(resting + bath.drag + particles[i].velocity * slope) * mobility, mobility,
                    loads[i].drag + slope * mobility};
    }
}

} // namespace

bool findParticleLoads(const Island& island, const SoftBody& soft, std::span<const Particle> particles,
                       double seconds, std::vector<ParticleLoad>& loads) {
    const Model& model = *island.model;
    const Settings& settings = island.state->settings;
    const Body& body = model.bodies[soft.body];
    const Vec3 steady = steadyLoadOn(model, settings, soft.body).acceleration;
    loads.resize(particles.size());
    for (Index i = 0; i < countOf(loads); ++i)
        loads[i] = {steady, 1 / soft.mesh.masses[i], body.response.linearDamping};
    if (!settings.currents.empty())
        addFluids(island, soft, particles, loads);

    bool capped = false;
    const Exposure exposure{&model, &settings, island.state->time, soft.body, {}, Winds::All};
    for (const WindSettings& wind : settings.winds) {
        if (!exposure.counts(wind) || !model.windSelects(wind, model.colliders[body.firstCollider]))
            continue;
        Gust gust{wind, model.zoneOf(wind), particles, loads};
        if (soft.mesh.grid.kind == SoftKind::Rope)
            gust.blowOnRope(soft.mesh.grid.radius);
        else
            gust.blowOnFaces(soft.mesh.grid);
        capped = capped || (gust.capped && wind.maxSpeedIsDefault);
    }
    for (ParticleLoad& load : loads) {
        const double share = dampedShare(load.drag * seconds);
        load = {load.steady * share, load.mobility * share, load.drag * share};
    }
    return capped;
}

} // namespace ferretsim
