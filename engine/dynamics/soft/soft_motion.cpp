#include "dynamics/soft/soft_motion.hpp"

#include "math/lane.hpp"
#include "support/disjoint_sets.hpp"
#include "support/sort_uniquely.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// The mass of the rigid bodies that hang together with a soft body by the island's joints.
double jointedMassOf(const Island& island, const SoftBody& soft) {
    const Model& model = *island.model;
    DisjointSets groups;
    groups.reset(countOf(island.bodies));
    const auto groupOf = [&](Index body) { return groups.rootOf(island.places[body]); };
    for (const Index body : island.bodies)
        if (const Index owner = model.bodies[body].soft; owner != noIndex)
            groups.join(groupOf(body), groupOf(model.softBodies[owner].body));
    for (const Index index : island.joints)
        if (const Joint& joint = model.joints[index]; lastBodyOf(joint) < model.dynamicCount)
            groups.join(groupOf(joint.bodyA), groupOf(joint.bodyB));
    double mass = 0;
    for (const Index body : island.bodies)
        if (body != soft.body && model.bodies[body].colliderCount > 0 && groupOf(body) == groupOf(soft.body))
            mass += model.bodies[body].mass;
    return mass;
}

std::unique_ptr<Elasticity> elasticityOf(const Island& island, const SoftBody& soft,
                                         std::span<const Particle> particles) {
    if (soft.mesh.grid.kind == SoftKind::Box)
        return boxElasticity(soft.mesh, island.state->bodies[soft.body].rotation);
    const Burden burden{max(length(island.state->settings.gravity), leastGravity),
                        jointedMassOf(island, soft)};
    if (soft.mesh.grid.kind == SoftKind::Rope)
        return ropeElasticity(soft.mesh, burden);
    return clothElasticity(soft.mesh, burden, particles, island.vectorTarget);
}

bool hasJoint(const Island& island, Index body) {
    return std::ranges::any_of(island.joints, [&](Index joint) {
        return island.model->joints[joint].bodyA == body || island.model->joints[joint].bodyB == body;
    });
}

std::pair<Index, std::array<Index, 3>> keyOf(const KeptContact& contact) {
    return {contact.collider, contact.particles};
}

using TwoAxes = Lane<double, 2>;

TwoAxes xyOf(const Vec3& vector) {
    return TwoAxes::of(TwoAxes::Vector{vector.x, vector.y});
}

} // namespace

SoftMotion::SoftMotion(const Island& island, const SoftBody& soft, NodeSet& nodes)
    : island_(&island), soft_(&soft), nodes_(nodes.dynamic()),
      particles_(std::span(island.state->particles).subspan(soft.firstParticle, soft.mesh.places.size())),
      time_(island.state->time), substep_(island.seconds / island.model->clock.substeps),
      firstPathLength_(island.state->activity[soft.body].pathLength),
      elasticity_(elasticityOf(island, soft, particles_)), forces_(particles_.size()),
      tethers_(island, soft, particles_) {
    if (hasJoint(island, soft.body))
        held_.push_back(standInOf(nullptr));
    for (const SoftRegion& region : soft.regions) {
        if (hasJoint(island, region.proxy)) {
            held_.push_back(standInOf(&region));
            heldParticles_.insert(heldParticles_.end(), region.particles.begin(), region.particles.end());
        }
    }
    sortUniquely(heldParticles_);
    std::stable_partition(held_.begin(), held_.end(), [](const StandIn& each) { return !each.isRigid(); });
    findObstacles(nodes);
    mayPutOffKicks_ = obstacles_.empty() && !hasJoint(island, soft.body);
    findForces(0);
}

// For the whole body if there is no region.
StandIn SoftMotion::standInOf(const SoftRegion* region) const {
    if (region == nullptr)
        return {soft_->mesh, particles_, {}, false, nodes_[island_->places[soft_->body]]};
    const bool rigid =
        std::ranges::any_of(region->clamps, [&](Index joint) { return island_->state->joints[joint].built; });
    return {soft_->mesh, particles_, region->particles, rigid, nodes_[island_->places[region->proxy]]};
}

void SoftMotion::findObstacles(NodeSet& nodes) {
    for (const Index index : island_->softPairs) {
        const Pair& pair = island_->state->pairs[index];
        if ((pair.bodyA != soft_->body && pair.bodyB != soft_->body) || areBothSoft(*island_->model, pair))
            continue;
        const Index collider = pair.bodyA == soft_->body ? pair.colliderB : pair.colliderA;
        const Index node = nodes.nodeOf(island_->model->colliders[collider].body);
        if (obstacles_.empty() || obstacles_.back().collider != collider)
            obstacles_.push_back({collider, nodes.isAtRest(node) ? nullptr : &nodes[node]});
    }
    for (const Obstacle& obstacle : obstacles_)
        tallies_.emplace_back(island_->model->bodies[soft_->body].firstCollider, obstacle.collider);
}

// Undamped, the limit is 2/ω. The viscosity takes a tenth of that, and a little is kept in hand.
double SoftMotion::longestPart() const {
    return 1.7 / elasticity_->highestFrequency();
}

void SoftMotion::findForces(double elapsed) {
    std::ranges::fill(forces_, Vec3{});
    elasticity_->addForces(particles_, elapsed, forces_);
}

// Two kicks in a row, of that many seconds each, with x and y side by side.
void SoftMotion::accelerate(std::size_t begin, std::size_t end, double first, double second) {
    const auto kicked = [&](auto velocity, auto acceleration, double drag) {
        velocity += (acceleration - velocity * drag) * first;
        return velocity + (acceleration - velocity * drag) * second;
    };
    for (std::size_t i = begin; i < end; ++i) {
        const ParticleLoad& load = loads_[i];
        Vec3& velocity = particles_[i].velocity;
        const TwoAxes xy =
            kicked(xyOf(velocity), xyOf(load.steady) + xyOf(forces_[i]) * load.mobility, load.drag);
        velocity = {xy[0], xy[1],
                    kicked(velocity.z, load.steady.z + forces_[i].z * load.mobility, load.drag)};
    }
}

// After the kick that was put off, if any.
void SoftMotion::accelerateAll(double seconds) {
    if (seconds == 0 && secondsPutOff_ == 0)
        return;
    std::size_t next = 0;
    for (const Index held : heldParticles_) {
        accelerate(next, held, secondsPutOff_, seconds);
        next = held + 1;
        accelerate(held, next, 0, seconds);
    }
    accelerate(next, particles_.size(), secondsPutOff_, seconds);
    secondsPutOff_ = 0;
}

void SoftMotion::beginKick(HalfKick half, double tau, bool mayMeet) {
    if (half == HalfKick::BeforeDrift && loadAge_ + tau / 2 > substep_) {
        accelerateAll(0);
        const double usualPart = substep_ / std::ceil(substep_ / longestPart());
        windCapped_ |= findParticleLoads(*island_, *soft_, particles_, usualPart / 2, loads_);
        loadAge_ = 0;
    }
    if (half == HalfKick::AfterDrift && mayPutOffKicks_ && !mayMeet) {
        for (const Index held : heldParticles_)
            accelerate(held, held + 1, 0, tau / 2);
        secondsPutOff_ = tau / 2;
    } else {
        accelerateAll(tau / 2);
    }
    for (StandIn& standIn : held_)
        standIn.addGain();

    if (half == HalfKick::BeforeDrift && !obstacles_.empty())
        keepContactsFresh(tau);
    for (SoftContact& contact : contacts_) {
        contact.normalImpulse = contact.carriedNormal = 0;
        contact.frictionImpulse = contact.carriedFriction = {};
        if (LoadTally& tally = tallies_[contact.obstacle];
            half == HalfKick::BeforeDrift && tally.awaitsArrival(time_))
            tally.noteApproach(-dot(relativeVelocityOf(contact, particles_), contact.normal), contact.gap,
                               time_, tau);
        contact.isKept = contact.isKept && mayMeet;
        if (contact.isKept) {
            contact.normalImpulse = contact.keptNormal * (tau / 2);
            contact.frictionImpulse = contact.keptFriction * (tau / 2);
            contactSolver().push(contact, contact.normal * contact.normalImpulse + contact.frictionImpulse);
        }
    }
}

void SoftMotion::meetObstacles(HalfKick half, double tau) {
    const ContactSolver solver = contactSolver();
    const int sweeps = !contacts_.empty() && contacts_.front().pushesBack ? 3 : 1;
    for (int sweep = 0; sweep < sweeps; ++sweep)
        for (SoftContact& contact : contacts_)
            solver.solve(contact, half, tau);
}

double SoftMotion::heaviestPresser() const {
    const Model& model = *island_->model;
    double heaviest = soft_->mesh.masses.front();
    for (const SoftContact& contact : contacts_) {
        if (!contact.pushesBack)
            break;
        if (contact.normalImpulse > 0)
            heaviest =
                max(heaviest, model.bodies[model.colliders[obstacles_[contact.obstacle].collider].body].mass);
    }
    return heaviest;
}

void SoftMotion::endKick(HalfKick half, double tau) {
    if (!contacts_.empty() && contacts_.front().pushesBack && !contacts_.back().pushesBack)
        pinning_.solve(contactSolver(), contacts_, half, tau);
    for (StandIn& standIn : held_)
        standIn.gather();
}

void SoftMotion::settle(HalfKick half, double tau) {
    for (StandIn& standIn : held_)
        if (!standIn.isRigid())
            standIn.addGain();
    const ContactSolver solver = contactSolver();
    for (SoftContact& contact : contacts_) {
        if (!contact.pushesBack)
            solver.solve(contact, half, tau);
        if (const double impulse = contact.normalImpulse + contact.carriedNormal; impulse > 0)
            tallies_[contact.obstacle].notePush(contact.normal, impulse,
                                                contact.frictionImpulse + contact.carriedFriction,
                                                surfacePointOf(contact, particles_), contact.surface, time_);
    }
    for (LoadTally& tally : tallies_)
        tally.endKick(*island_);
    for (StandIn& standIn : held_)
        if (standIn.isRigid())
            standIn.enforce();
    tethers_.noteVelocities();
}

void SoftMotion::drift(double tau) {
    for (StandIn& standIn : held_)
        if (standIn.isRigid())
            standIn.steer(tau);
    for (SoftContact& contact : contacts_)
        contact.gap += dot(relativeVelocityOf(contact, particles_), contact.normal) * tau;
    for (Particle& particle : particles_) {
        const TwoAxes xy = xyOf(particle.position) + xyOf(particle.velocity) * tau;
        particle.position = {xy[0], xy[1], particle.position.z + particle.velocity.z * tau};
    }
    for (StandIn& standIn : held_)
        standIn.fitPose();
    findForces(tau);
    time_ += tau;
    loadAge_ += tau;
    contactAge_ += tau;
}

double SoftMotion::fastestApproach() const {
    double squared = 0;
    for (const Particle& particle : particles_)
        squared = max(squared, lengthSquared(particle.velocity));
    double fastest = 0;
    for (const Obstacle& obstacle : obstacles_) {
        if (obstacle.node == nullptr)
            continue;
        const Model& model = *island_->model;
        const double turning = model.bodies[model.colliders[obstacle.collider].body].turningRadius;
        const double radius =
            min(turning, length(particles_.front().position - obstacle.node->pose.position) +
                             2 * boundingRadiusOf(soft_->mesh));
        fastest = max(fastest, length(obstacle.node->velocity.linear) +
                                   length(obstacle.node->velocity.angular) * radius);
    }
    return sqrt(squared) + fastest;
}

// Contacts are found again in each substep, and sooner if something without one could have arrived.
void SoftMotion::keepContactsFresh(double tau) {
    const double speed = fastestApproach();
    clearance_ -= speed * tau;
    if (clearance_ > speed * tau && contactAge_ + tau / 2 <= substep_)
        return;
    const double cell = largest(soft_->mesh.spacing);
    const double margin = cell / 20 + max(4 * speed * tau, min(speed * substep_, cell / 4));
    const double seconds = speed * substep_ > margin ? margin / speed : substep_;
    const std::vector<KeptContact> kept =
        contactAge_ < infinity
            ? keptContacts()
            : island_->state->softRecords[island_->model->bodies[soft_->body].soft].contacts;
    contacts_.clear();
    const SoftQuery query{*island_->model, *island_->state, *soft_, particles_, margin, seconds};
    for (Index obstacle = 0; obstacle < countOf(obstacles_); ++obstacle) {
        const std::size_t first = contacts_.size();
        findSoftContacts(query, obstacles_[obstacle], contacts_);
        for (SoftContact& contact : std::span(contacts_).subspan(first))
            contact.obstacle = obstacle;
    }
    restore(kept);
    contactAge_ = 0;
    clearance_ = margin - speed * tau;
}

std::vector<KeptContact> SoftMotion::keptContacts() const {
    std::vector<KeptContact> kept;
    for (const SoftContact& contact : contacts_)
        if (contact.isKept)
            kept.push_back({obstacles_[contact.obstacle].collider, contact.point.particles,
                            surfacePointOf(contact, particles_), contact.keptNormal, contact.keptFriction});
    std::ranges::stable_sort(kept, {}, keyOf);
    return kept;
}

// A segment or face may have several contacts with one collider, and the nearest takes each force.
void SoftMotion::restore(std::span<const KeptContact> kept) {
    if (kept.empty())
        return;
    std::vector<SoftContact*> heirs(kept.size());
    for (SoftContact& contact : contacts_) {
        const std::pair key(obstacles_[contact.obstacle].collider, contact.point.particles);
        for (auto old = std::ranges::lower_bound(kept, key, {}, keyOf);
             old != kept.end() && keyOf(*old) == key; ++old) {
            const auto missOf = [&](const SoftContact& each) {
                return lengthSquared(surfacePointOf(each, particles_) - old->place);
            };
            if (SoftContact*& heir = heirs[old - kept.begin()];
                heir == nullptr || missOf(contact) < missOf(*heir))
                heir = &contact;
            contact.isKept = true;
        }
    }
    for (std::size_t i = 0; i < kept.size(); ++i) {
        if (SoftContact* heir = heirs[i]) {
            heir->keptNormal += kept[i].normalForce;
            heir->keptFriction += across(kept[i].friction, heir->normal);
        }
    }
}

void SoftMotion::store() {
    accelerateAll(0);
    const auto write = [&](Index body, const SoftRegion* region) {
        static_cast<void>(standInOf(region)); // making one fits its node
        const Node& node = nodes_[island_->places[body]];
        island_->state->bodies[body] = {node.pose.position, node.pose.rotation, node.velocity.linear,
                                        node.velocity.angular};
    };
    write(soft_->body, nullptr);
    for (const SoftRegion& region : soft_->regions)
        write(region.proxy, &region);

    // A straight rope's frame may go on spinning about it. That moves no particle, and must not keep it
    // awake.
    if (soft_->mesh.grid.kind == SoftKind::Rope) {
        double& pathLength = island_->state->activity[soft_->body].pathLength;
        pathLength =
            min(pathLength, firstPathLength_ + 4 * topSpeedOf(*soft_, *island_->state) * island_->seconds);
    }

    SoftRecord& record = island_->state->softRecords[island_->model->bodies[soft_->body].soft];
    record.strainEnergy = elasticity_->energy(particles_);
    record.windCapped = windCapped_;
    record.contacts = keptContacts();
    record.meetings.clear();
    record.loads.clear();
    for (const LoadTally& tally : tallies_)
        if (tally.pushed())
            record.loads.push_back(tally.loadOver(island_->seconds));
}

} // namespace ferretsim
