#pragma once

#include "dynamics/nodes/node_set.hpp"
#include "dynamics/soft/elasticity.hpp"
#include "dynamics/soft/load_tally.hpp"
#include "dynamics/soft/particle_loads.hpp"
#include "dynamics/soft/pinning.hpp"
#include "dynamics/soft/soft_collision.hpp"
#include "dynamics/soft/stand_in.hpp"
#include "dynamics/soft/tethers.hpp"

#include <algorithm>

namespace ferretsim {

/// One soft body during one step. Its particles are advanced where they lie, in the state.
class SoftMotion {
public:
    SoftMotion(const Island& island, const SoftBody& soft, NodeSet& nodes);

    /// s; the longest that is stable.
    [[nodiscard]] double longestPart() const;

    /// A half kick is these three in turn. The first applies the forces, and may leave some of that to the
    /// next half kick unless the body `mayMeet` a soft one in this. The second may be repeated.
    void beginKick(HalfKick half, double tau, bool mayMeet);
    void meetObstacles(HalfKick half, double tau);
    void endKick(HalfKick half, double tau);

    /// These two are as in SoftIsland.
    void settle(HalfKick half, double tau);
    void drift(double tau);

    /// Brings the body and its proxies in the state up to the particles.
    void store();

    [[nodiscard]] const SoftBody& soft() const { return *soft_; }
    [[nodiscard]] std::span<SoftContact> contacts() { return contacts_; }
    [[nodiscard]] ContactSolver contactSolver() const { return {particles_, soft_->mesh.masses}; }
    [[nodiscard]] bool hasDynamicObstacle() const {
        return !obstacles_.empty() &&
               island_->model->colliders[obstacles_.front().collider].body < island_->model->dynamicCount;
    }
    [[nodiscard]] Tethers& tethers() { return tethers_; }

    /// Whether a joint's region has one of its particles, by its index in the state.
    [[nodiscard]] bool isHeld(Index particle) const {
        return std::ranges::binary_search(heldParticles_, particle - soft_->firstParticle);
    }

    /// kg that another soft surface feels at one of its particles, by the same index.
    [[nodiscard]] double massMetAt(Index particle) const {
        const Index own = particle - soft_->firstParticle;
        return soft_->mesh.masses[own] * tethers_.heavinessOf(own);
    }

    /// kg; of its particles and the dynamic bodies that push them in this half kick.
    [[nodiscard]] double heaviestPresser() const;

private:
    [[nodiscard]] StandIn standInOf(const SoftRegion* region) const;
    void findObstacles(NodeSet& nodes);
    void keepContactsFresh(double tau);
    [[nodiscard]] std::vector<KeptContact> keptContacts() const;
    void restore(std::span<const KeptContact> kept);
    void accelerate(std::size_t begin, std::size_t end, double first, double second);
    void accelerateAll(double seconds);
    void findForces(double elapsed);
    [[nodiscard]] double fastestApproach() const;

    const Island* island_;
    const SoftBody* soft_;
    std::span<Node> nodes_;
    std::span<Particle> particles_;
    double time_;            ///< s; the run's
    double substep_;         ///< s
    double firstPathLength_; ///< m; as in Activity
    std::unique_ptr<Elasticity> elasticity_;
    std::vector<Vec3> forces_;
    std::vector<ParticleLoad> loads_;
    double loadAge_ = infinity; ///< s
    bool windCapped_ = false;
    std::vector<StandIn> held_; ///< those that have a joint, the rigid ones last
    Tethers tethers_;

    /// With nothing near, only the joints look at velocities between two drifts. So the particles that they
    /// do not hold take both half kicks in one pass over memory.
    bool mayPutOffKicks_ = false;
    std::vector<Index> heldParticles_; ///< of regions, ascending
    double secondsPutOff_ = 0;

    std::vector<Obstacle> obstacles_; ///< the dynamic ones first, so that scenery has the last word
    std::vector<LoadTally> tallies_;  ///< for each of those
    std::vector<SoftContact> contacts_;
    Pinning pinning_;
    double contactAge_ = infinity; ///< s
    double clearance_ = 0;         ///< m; nothing without a contact is nearer than this
};

} // namespace ferretsim
