#pragma once

#include "dynamics/pile/pile_layout.hpp"
#include "dynamics/relaxation.hpp"
#include "dynamics/rigid/free_rotation.hpp"
#include "dynamics/rigid/loads.hpp"
#include "support/workers.hpp"

#include <vector>

namespace ferretsim {

/// A pile's bodies during one step. Velocities and the step's small displacements are floats, in lanes F;
/// poses stay doubles, and are read and written in lanes D.
template <class F, class D>
class PileNodes {
public:
    using Indices = std::array<Index, F::width>;

    /// One motion for each node, which packs of contacts read and push.
    class Motions {
    public:
        [[nodiscard]] FERRETSIM_INLINE Twist<F> read(const Indices& nodes) const {
            return gatherAs<F, Twist, float>(eachLane<F>([&](int lane) { return &entries_[nodes[lane]]; }));
        }

        /// Only dynamic nodes are written, since the others are shared among the contacts of a colour.
        FERRETSIM_INLINE void write(const Indices& nodes, const Twist<F>& motions) {
            Entry spare;
            Entry* entries = entries_.data();
            const Index dynamicCount = dynamicCount_;
            scatterAs<float>(eachLane<F>([&](int lane) {
                                 return nodes[lane] < dynamicCount ? entries + nodes[lane] : &spare;
                             }),
                             motions);
        }

        Twist<float>& operator[](Index node) { return entries_[node]; }

        void clear(Index count, Index dynamicCount) {
            entries_.assign(count, {});
            dynamicCount_ = dynamicCount;
        }

    private:
        struct alignas(32) Entry : Twist<float> {};

        std::vector<Entry> entries_;
        Index dynamicCount_ = 0;
    };

    Motions velocities;
    Motions shifts; ///< out of overlap

    void load(const Island& island, const PileLayout& layout, double substep, Workers& workers) {
        workers_ = &workers;
        count_ = countOf(island.bodies);
        const Index all = count_ + countOf(layout.kinematicBodies()) + 1;
        velocities.clear(all, count_);
        shifts.clear(all, count_);
        masses_.resize(all);
        nodes_.resize(count_);
        for (Index node = count_; node < all; ++node)
            masses_[node] = {};
        Index node = count_ + 1;
        for (const Index body : layout.kinematicBodies())
            velocities[node++] = converted<float>(velocityOf(island.state->bodies[body]));
        forLanes([&](const Group& group) { loadGroup(island, layout, substep, group); });
    }

    [[nodiscard]] FERRETSIM_INLINE InverseMass<F> inverseMasses(const Indices& nodes) const {
        return gatherAs<F, InverseMass, float>(eachLane<F>([&](int lane) { return &masses_[nodes[lane]]; }));
    }

    /// Applies the loads for that long, and the contact forces of the last kick as a first guess.
    void beginKick(const Island& island, float seconds) {
        forEach([&](Node& node, Twist<float>& velocity) {
            Twist<float> acceleration = node.acceleration;
            if (node.inWind)
                acceleration = blown(island, static_cast<Index>(&node - nodes_.data()), seconds);
            else if (node.linearDamping + node.angularDamping > 0)
                acceleration = dampedAcceleration(acceleration, velocity, node.linearDamping,
                                                  node.angularDamping, seconds);
            node.unforced = velocity + acceleration * seconds;
            velocity = node.unforced + node.reaction * seconds;
        });
    }

    /// Notes what the contacts did in a kick of that length, then drifts.
    void endKick(float seconds, float drift) {
        const float rate = 1 / seconds;
        forEach([&](Node& node, const Twist<float>& velocity) {
            node.reaction = (velocity - node.unforced) * rate;
            node.displacement += velocity * drift;
        });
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

    /// Moves the bodies by all their drifts and shifts at once.
    void store(const Island& island) {
        forLanes([&](const Group& group) { storeGroup(island, group); });
    }

private:
    static constexpr Index grain = 512;

    /// Radians. Coarser than in the exact driver, as a pile turns once a step.
    static constexpr double longestTurn = 0.25;

    struct Node {
        Twist<float> acceleration; ///< from the steady loads
        Twist<float> reaction;     ///< acceleration from the contacts, in the last kick
        Twist<float> unforced;     ///< the velocity that this kick would give without contacts
        Twist<float> displacement;
        float linearDamping = 0;
        float angularDamping = 0;
        bool inWind = false;
    };
    struct alignas(16) MassEntry : InverseMass<float> {};
    struct MomentumEntry : Momentum<Twist<float>> {};

    /// A node for each lane of D. The last is repeated to fill them.
    using Group = std::array<Index, D::width>;

    /// At the pose that the step began with.
    Twist<float> blown(const Island& island, Index node, float seconds) {
        const Twist<double> velocity = converted<double>(velocities[node]);
        BodyState now = island.state->bodies[island.bodies[node]];
        now.velocity = velocity.linear;
        now.angularVelocity = velocity.angular;
        const InverseMass<float>& mass = masses_[node];
        return converted<float>(blownAcceleration(
                   island, island.bodies[node], now, converted<double>(mass),
                   converted<double>(nodes_[node].acceleration + nodes_[node].reaction), seconds)) -
               nodes_[node].reaction;
    }

    template <class Visit>
    void forEach(const Visit& visit) {
        workers_->forEvenRanges(count_, grain, [&](Index begin, Index end) {
            for (Index node = begin; node < end; ++node)
                visit(nodes_[node], velocities[node]);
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
    /// would
    /// be unstable, the body is made harder to turn.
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
        const Kinematics<D> bodies = kinematicsOf(island, group);
        const MassAndDrag<D> response = steadied(responseOf(island, group), layout, substep, group);
        const InverseMass<D> mass = inverseMassOf(response, bodies.rotation);
        for (int lane = 0; lane < D::width; ++lane) {
            const Index node = group[lane];
            const InverseMass<double> one = laneOf(mass, lane);
            const SteadyLoad<double> load =
                steadyLoadOn(*island.model, island.state->settings, island.bodies[node]);
            nodes_[node] = {.acceleration =
                                converted<float>(Twist<double>{load.acceleration, one.angular * load.torque}),
                            .reaction = {},
                            .unforced = {},
                            .displacement = {},
                            .linearDamping = static_cast<float>(response.linearDamping[lane]),
                            .angularDamping = static_cast<float>(response.angularDamping[lane]),
                            .inWind = isInWind(island, island.bodies[node])};
        }
        scatterAs<float>(eachLane<D>([&](int lane) { return &masses_[group[lane]]; }), mass);
        scatter(eachLane<D>([&](int lane) { return &velocities[group[lane]]; }), velocityOf(bodies));
    }

    // A body turns as it would if it coasted at its mean angular velocity, which gives the gyroscopic
    // change of that velocity too.
    void storeGroup(const Island& island, const Group& group) {
        const auto twists = [&](const auto& of) {
            return gather<D>(eachLane<D>([&](int lane) -> const Twist<float>* { return &of(group[lane]); }));
        };
        const Twist<D> drift = twists([&](Index node) -> auto& { return nodes_[node].displacement; });
        const Twist<D> shift = twists([&](Index node) -> auto& { return shifts[node]; });
        const Twist<D> velocity = twists([&](Index node) -> auto& { return velocities[node]; });

        Kinematics<D> bodies = kinematicsOf(island, group);
        const Spin<D> mean{bodies.rotation, drift.angular * (1 / island.seconds)};
        const Spin<D> coasted = rotateFreely(mean, responseOf(island, group), D(island.seconds), longestTurn);
        bodies.position += drift.linear + shift.linear;
        bodies.rotation = coasted.rotation;
        bodies.velocity = velocity.linear;
        bodies.angularVelocity = velocity.angular + (coasted.angularVelocity - mean.angularVelocity);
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
            activity.odometer += distance[lane] + turned;
            activity.turned += turned;
            activity.steady = false;
            activity.inPile = true;
        }
    }

    Workers* workers_ = nullptr;
    Index count_ = 0; ///< of dynamic nodes
    std::vector<Node> nodes_;
    std::vector<MassEntry> masses_;
    std::vector<MomentumEntry> momentum_;
};

} // namespace ferretsim
