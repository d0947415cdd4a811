#pragma once

#include "dynamics/nodes/free_rotation.hpp"
#include "dynamics/nodes/loads.hpp"
#include "dynamics/pile/motions.hpp"
#include "dynamics/pile/pile_layout.hpp"
#include "dynamics/pile/relaxation.hpp"
#include "support/prefetch.hpp"
#include "support/workers.hpp"

#include <vector>

namespace ferretsim {

/// A pile's bodies during one step. Velocities and the step's small displacements are floats, in lanes F;
/// poses stay doubles, and are read and written in lanes D.
template <class F, class D>
class PileNodes {
public:
    using Indices = std::array<Index, F::width>;

    Motions<F> velocities;
    Motions<F> drifts;    ///< the velocities of the last drift
    Motions<F> reactions; ///< the change of velocity that contacts and joints made in the last kick
    Motions<F> shifts;    ///< out of overlap

    void load(const Island& island, const PileLayout& layout, double substep, Workers& workers) {
        workers_ = &workers;
        count_ = countOf(island.bodies);
        const Index all = count_ + countOf(layout.kinematicBodies()) + 1;
        for (Motions<F>* motions :
             {&velocities, &drifts, &reactions, &shifts, &accelerations_, &unforced_, &displacements_})
            motions->clear(all, count_);
        masses_.resize(all);
        drags_.resize(count_);
        inFluid_ = !island.model->fluids.empty();
        anyDrag_ = inFluid_;
        if (inFluid_)
            baths_.makeRoomFor(island);
        for (Index node = count_; node < all; ++node)
            masses_[node] = {};
        Index node = count_ + 1;
        driven_.clear();
        for (const Index body : layout.kinematicBodies()) {
            if (const auto [linear, angular] = drivenAccelerationOf(*island.state, body);
                linear != Vec3{} || angular != Vec3{})
                driven_.push_back({node, converted<float>(Twist<double>{linear, angular})});
            drifts[node] = velocities[node] = converted<float>(velocityOf(island.state->bodies[body]));
            ++node;
        }
        forLanes([&](const Group& group) { loadGroup(island, layout, substep, group); });
    }

    [[nodiscard]] FERRETSIM_INLINE InverseMass<F> inverseMasses(const Indices& nodes) const {
        return gatherAs<F, InverseMass, float>(eachLane<F>([&](int lane) { return &masses_[nodes[lane]]; }));
    }

    [[nodiscard]] InverseMass<double> inverseMassAt(Index node) const {
        return converted<double>(masses_[node]);
    }

    /// Applies the loads for that long, and `scale` times the last reactions as a first guess.
    void beginKick(const Island& island, float seconds, float scale) {
        if (anyDrag_)
            workers_->forEvenRanges(count_, grain, [&](Index begin, Index end) {
                for (Index node = begin; node < end; ++node)
                    accelerations_[node] = meanAcceleration(island, node, seconds, scale);
            });
        forChunks([&](std::size_t i) {
            const auto unforced = velocities.chunk(i) + accelerations_.chunk(i) * seconds;
            unforced_.setChunk(i, unforced);
            velocities.setChunk(i, unforced + reactions.chunk(i) * scale);
        });
        for (const Driven& driven : driven_)
            velocities[driven.node] += driven.acceleration * seconds;
    }

    /// Notes what the contacts and joints did in a kick, then drifts for that long.
    void endKick(float drift) {
        forChunks([&](std::size_t i) {
            const auto velocity = velocities.chunk(i);
            drifts.setChunk(i, velocity);
            reactions.setChunk(i, velocity - unforced_.chunk(i));
            displacements_.setChunk(i, displacements_.chunk(i) + velocity * drift);
        });
        for (const Driven& driven : driven_)
            drifts[driven.node] = velocities[driven.node];
    }

    void remember() {
        momentum_.resize(count_);
        for (Index node = 0; node < count_; ++node)
            momentum_[node].previous = velocities[node];
    }

    void extrapolate(float factor) {
        workers_->forEvenRanges(count_, grain, [&](Index begin, Index end) {
            for (Index node = begin; node < end; ++node)
                momentum_[node].extrapolate(velocities[node], factor);
        });
    }

    /// A tumbling body turns a little otherwise than by the sum of its drifts. This adds that many times the
    /// difference to its shift.
    void shiftByPrecession(const Island& island, double times) {
        forLanes([&](const Group& group) {
            const Quaternion<D> start = kinematicsOf(island, group).rotation;
            const Vector3<D> drift = twistsOf(displacements_, group).angular;
            const Quaternion<D> beyond =
                freeTurn(island, group, start, drift).rotation * inverse(turnBy(drift) * start);
            Twist<D> shift = twistsOf(shifts, group);
            shift.angular += beyond.vector() * (2 * times);
            scatter(eachLane<D>([&](int lane) { return &shifts[group[lane]]; }), shift);
        });
    }

    /// Moves the bodies by all their drifts and shifts at once.
    void store(const Island& island) {
        forLanes([&](const Group& group) { storeGroup(island, group); });
    }

private:
    static constexpr Index grain = 512;

    /// What makes a node's acceleration depend on its velocity.
    struct Drag {
        Twist<float> steady; ///< the acceleration without it
        float linearDamping = 0;
        float angularDamping = 0;
        bool inWind = false;
    };
    /// A kinematic body that a control accelerates.
    struct Driven {
        Index node = 0;
        Twist<float> acceleration;
    };
    struct alignas(16) MassEntry : InverseMass<float> {};
    struct MomentumEntry : Momentum<Twist<float>> {};

    /// A node for each lane of D. The last is repeated to fill them.
    using Group = std::array<Index, D::width>;

    /// Over the coming kick. Wind acts at the pose that the step began with.
    Twist<float> meanAcceleration(const Island& island, Index node, float seconds, float scale) {
        if (inFluid_) {
            const Twist<float> reaction = reactions[node] * (scale / seconds);
            return converted<float>(baths_.meanAcceleration(
                       island, node, converted<double>(displacements_[node]),
                       converted<double>(velocities[node]), converted<double>(reaction), seconds)) -
                   reaction;
        }
        const Drag& drag = drags_[node];
        if (!drag.inWind)
            return drag.linearDamping + drag.angularDamping > 0
                       ? dampedAcceleration(drag.steady, velocities[node], drag.linearDamping,
                                            drag.angularDamping, seconds)
                       : drag.steady;
        const Twist<double> velocity = converted<double>(velocities[node]);
        BodyState now = island.state->bodies[island.bodies[node]];
        now.velocity = velocity.linear;
        now.angularVelocity = velocity.angular;
        const InverseMass<float>& mass = masses_[node];
        const Twist<float> reaction = reactions[node] * (scale / seconds);
        return converted<float>(blownAcceleration(island, island.bodies[node], now, converted<double>(mass),
                                                  converted<double>(drag.steady + reaction), seconds)) -
               reaction;
    }

    template <class Visit>
    void forChunks(const Visit& visit) {
        workers_->forEvenRanges(count_ * Motions<F>::chunksInNode, grain * Motions<F>::chunksInNode,
                                [&](Index begin, Index end) {
                                    for (std::size_t chunk = begin; chunk < end; ++chunk)
                                        visit(chunk);
                                });
    }

    template <class Visit>
    void forLanes(const Visit& visit) {
        workers_->forEvenRanges(
            (count_ + D::width - 1) / D::width, grain / 2 / D::width, [&](Index begin, Index end) {
                for (Index group = begin; group < end; ++group)
                    visit(
                        eachLane<D>([&](int lane) { return std::min(group * D::width + lane, count_ - 1); }));
            });
    }

    static Kinematics<D> kinematicsOf(const Island& island, const Group& group) {
        const State& state = *island.state;
        return gather<D>(eachLane<D>([&](int lane) { return &state.bodies[island.bodies[group[lane]]]; }));
    }

    static MassAndDrag<D> responseOf(const Island& island, const Group& group) {
        return gather<D>(eachLane<D>(
            [&](int lane) { return &island.model->bodies[island.bodies[group[lane]]].response; }));
    }

    /// A taut joint swings its body at √(stiffness / inertia), and a drift is explicit in that. Where it
    /// would be unstable, the body is made harder to turn.
    static MassAndDrag<D> steadied(MassAndDrag<D> response, const PileLayout& layout, double substep,
                                   const Group& group) {
        if (layout.swingStiffness().empty())
            return response;
        D stiffness;
        for (int lane = 0; lane < D::width; ++lane)
            stiffness.set(lane, layout.swingStiffness()[group[lane]]);
        const D most = 1.0 / max(stiffness * (substep * substep), 1e-300);
        for (int axis = 0; axis < 3; ++axis)
            response.inverseInertia[axis] = min(response.inverseInertia[axis], most);
        return response;
    }

    void loadGroup(const Island& island, const PileLayout& layout, double substep, const Group& group) {
        for (const Index node : group) {
            const Index body = island.bodies[std::min<Index>(node + 2 * D::width, count_ - 1)];
            prefetch(island.model->bodies[body].response);
            prefetch(island.model->bodies[body].gravityScale);
            prefetch(island.state->bodies[body]);
            prefetch(island.state->settings.bodies[body].force);
        }
        const Kinematics<D> bodies = kinematicsOf(island, group);
        const MassAndDrag<D> response = steadied(responseOf(island, group), layout, substep, group);
        const InverseMass<D> mass = inverseMassOf(response, bodies.rotation);
        for (int lane = 0; lane < D::width; ++lane) {
            const Index node = group[lane];
            const InverseMass<double> one = laneOf(mass, lane);
            const SteadyLoad<double> load =
                steadyLoadOn(*island.model, island.state->settings, island.bodies[node]);
            accelerations_[node] =
                converted<float>(Twist<double>{load.acceleration, one.angular * load.torque});
            const Drag& drag = drags_[node] = {
                accelerations_[node], static_cast<float>(response.linearDamping[lane]),
                static_cast<float>(response.angularDamping[lane]), isInWind(island, island.bodies[node])};
            if (drag.inWind || drag.linearDamping + drag.angularDamping > 0)
                anyDrag_.store(true, std::memory_order_relaxed);
        }
        scatterAs<float>(eachLane<D>([&](int lane) { return &masses_[group[lane]]; }), mass);
        for (int lane = 0; inFluid_ && lane < D::width; ++lane)
            masses_[group[lane]] = {converted<float>(baths_.load(island, group[lane], laneOf(mass, lane)))};
        scatter(eachLane<D>([&](int lane) { return &velocities[group[lane]]; }), velocityOf(bodies));
    }

    static Twist<D> twistsOf(Motions<F>& motions, const Group& group) {
        return gather<D>(eachLane<D>([&](int lane) -> const Twist<float>* { return &motions[group[lane]]; }));
    }

    /// A body turns as it would if it turned freely at its mean angular velocity, which gives the gyroscopic
    /// change of that velocity too.
    static Spin<D> freeTurn(const Island& island, const Group& group, const Quaternion<D>& start,
                            const Vector3<D>& drift) {
        return rotateFreely(Spin<D>{start, drift * (1 / island.seconds)}, responseOf(island, group),
                            D(island.seconds), solverSettings.pile.longestTumble);
    }

    void storeGroup(const Island& island, const Group& group) {
        const Twist<D> drift = twistsOf(displacements_, group);
        const Twist<D> shift = twistsOf(shifts, group);
        const Twist<D> velocity = twistsOf(velocities, group);

        Kinematics<D> bodies = kinematicsOf(island, group);
        const Spin<D> end = freeTurn(island, group, bodies.rotation, drift.angular);
        bodies.position += drift.linear + shift.linear;
        bodies.rotation = end.rotation;
        bodies.velocity = velocity.linear;
        bodies.angularVelocity =
            velocity.angular + (end.angularVelocity - drift.angular * (1 / island.seconds));
        if (const auto shifted = lengthSquared(shift.angular) > 0.0; any(shifted))
            bodies.rotation =
                select(shifted, normalized(turnBy(shift.angular) * bodies.rotation), bodies.rotation);
        scatter(eachLane<D>([&](int lane) { return &island.state->bodies[island.bodies[group[lane]]]; }),
                bodies);

        const D distance = length(drift.linear + shift.linear);
        const D angle = length(drift.angular + shift.angular);
        for (int lane = 0; lane < D::width && (lane == 0 || group[lane] != group[lane - 1]); ++lane) {
            const Index body = island.bodies[group[lane]];
            const double turned = angle[lane] * island.model->bodies[body].turningRadius;
            Activity& activity = island.state->activity[body];
            activity.pathLength += distance[lane] + turned;
            activity.turned += turned;
            activity.steady = activity.balanced = false;
            activity.inPile = true;
        }
    }

    Workers* workers_ = nullptr;
    Index count_ = 0; ///< of dynamic nodes
    Motions<F> accelerations_;
    Motions<F> unforced_; ///< the velocities that this kick would give without contacts or joints
    Motions<F> displacements_;
    std::vector<Drag> drags_;
    std::vector<Driven> driven_;
    std::atomic<bool> anyDrag_ = false;
    bool inFluid_ = false;
    PileBaths baths_;
    std::vector<MassEntry> masses_;
    std::vector<MomentumEntry> momentum_;
};

} // namespace ferretsim
