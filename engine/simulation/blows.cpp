#include "simulation/blows.hpp"

#include "dynamics/soft/faces.hpp"
#include "geometry/mass.hpp"
#include "geometry/nearest_point.hpp"
#include "geometry/silhouette.hpp"
#include "laws/bath.hpp"
#include "laws/soft_bath.hpp"

namespace ferretsim {
namespace {

/// N·s/m²
double strengthAt(const Explosion& explosion, double distance) {
    const double beyond = distance - explosion.radius;
    return explosion.impulsePerArea * (beyond <= 0                  ? 1
                                       : beyond < explosion.falloff ? 1 - beyond / explosion.falloff
                                                                    : 0);
}

void addBlast(const Explosion& explosion, const Collider& collider, const BodyState& body, Blow& blow) {
    const Pose pose = poseOf(body) * collider.pose;
    const Vec3 centre = unrotate(pose.rotation, explosion.position - pose.position);
    const Vec3 nearest = nearestPointOfShape(collider.shape, centre);
    const double distance = length(nearest - centre);
    const double strength = strengthAt(explosion, distance);
    if (strength == 0)
        return;
    // From inside a shape, or from so near that rounding would give the direction, it pushes towards the
    // shape's centroid. From there it pushes all ways alike.
    const double rounding = 1e-9 * collider.innerRadius;
    const Vec3 way = (distance > rounding ? nearest : massOf(collider.shape, {}, 1).centre) - centre;
    if (length(way) <= rounding)
        return;
    const Vec3 direction = normalized(way);
    const Vec3 impulse =
        rotate(pose.rotation, direction) * (strength * silhouetteOfShape(collider.shape, direction));
    blow.impulse += impulse;
    blow.moment += cross(pose * nearest - body.position, impulse);
}

/// The impulse on each particle.
std::vector<Vec3> blastOn(const Explosion& explosion, const SoftGrid& grid,
                          std::span<const Particle> particles) {
    std::vector<Vec3> impulses(particles.size());
    const auto blast = [&](std::span<const Index> corners, const auto& areaSeenAlong) {
        const double share = 1 / static_cast<double>(corners.size());
        Vec3 way;
        for (const Index corner : corners)
            way += (particles[corner].position - explosion.position) * share;
        const double distance = length(way);
        const Vec3 direction = way * inverseOrZero(distance);
        for (const Index corner : corners)
            impulses[corner] +=
                direction * (strengthAt(explosion, distance) * areaSeenAlong(direction) * share);
    };
    for (Index i = 1; grid.kind == SoftKind::Rope && i < countOf(particles); ++i)
        blast(std::array{i - 1, i}, [&](const Vec3& direction) {
            return 2 * grid.radius *
                   length(cross(particles[i].position - particles[i - 1].position, direction));
        });
    forEachFace(grid, [&](const std::array<Index, 4>& face) {
        const Vec3 doubled = cross(particles[face[2]].position - particles[face[0]].position,
                                   particles[face[3]].position - particles[face[1]].position);
        blast(face, [&](const Vec3& direction) {
            const double shown = -dot(doubled, direction) / 2;
            return grid.kind == SoftKind::Cloth ? abs(shown) : max(shown, 0);
        });
    });
    return impulses;
}

} // namespace

void deliver(const Model& model, State& state, const Blow& blow) {
    BodyState& now = state.bodies[blow.body];
    Bath bath;
    if (!model.fluids.empty()) {
        bath.hold(model, state.settings, blow.body);
        bath.place(now);
    }
    const Vec6 change = mobilityOf(model.bodies[blow.body], axesOf(now.rotation), bath.addedMass()) *
                        stacked(blow.impulse, blow.moment);
    now.velocity += linearPart(change);
    now.angularVelocity += angularPart(change);
}

std::vector<Blow> blowsOf(const Explosion& explosion, const Model& model, const State& state) {
    std::vector<Blow> blows;
    for (Index index = 0; index < model.dynamicCount; ++index) {
        const Body& body = model.bodies[index];
        if (body.soft != noIndex || !state.settings.bodies[index].enabled)
            continue;
        Blow blow{index, {}, {}};
        for (Index part = 0; part < body.colliderCount; ++part)
            addBlast(explosion, model.colliders[body.firstCollider + part], state.bodies[index], blow);
        if (blow.impulse != Vec3{} || blow.moment != Vec3{})
            blows.push_back(blow);
    }
    return blows;
}

std::vector<Index> blastSoftBodies(const Explosion& explosion, const Model& model, State& state) {
    std::vector<Index> reached;
    for (const SoftBody& soft : model.softBodies) {
        const std::span<const Particle> particles = particlesOf(soft, state);
        const std::vector<Vec3> impulses = blastOn(explosion, soft.mesh.grid, particles);
        if (std::ranges::all_of(impulses, [](const Vec3& impulse) { return impulse == Vec3{}; }))
            continue;
        reached.push_back(soft.body);
        const SoftBath bath =
            model.fluids.empty() ? SoftBath{} : bathOf(model, state.settings, soft, particles, 0);
        // Its frame follows the particles, and must show the blow at once.
        BodyState& frame = state.bodies[soft.body];
        Sym3 inertia;
        Vec3 moment;
        for (Index i = 0; i < countOf(impulses); ++i) {
            const double mass = soft.mesh.masses[i];
            const Vec3 change =
                impulses[i] / (mass + (bath.particles.empty() ? 0 : bath.particles[i].addedMass));
            state.particles[soft.firstParticle + i].velocity += change;
            frame.velocity += change * (mass / soft.mesh.grid.mass);
            const Vec3 arm = particles[i].position - frame.position;
            const Vec3 q = scaled(arm, arm) + Vec3{1, 1, 1} * (square(soft.mesh.grid.radius) / 5);
            inertia =
                inertia +
                Sym3{q.y + q.z, q.x + q.z, q.x + q.y, -arm.x * arm.y, -arm.x * arm.z, -arm.y * arm.z} * mass;
            moment += cross(arm, change) * mass;
        }
        frame.angularVelocity += semidefiniteInverse(inertia, 0) * moment;
    }
    return reached;
}

} // namespace ferretsim
