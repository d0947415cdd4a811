#pragma once

#include "collision/contact_update.hpp"
#include "collision/tolerances.hpp"
#include "dynamics/contacts/curvature.hpp"
#include "dynamics/exact/batch_nodes.hpp"
#include "dynamics/relaxation.hpp"

namespace ferretsim {

/// The n-th contact of each lane's island: its ties to the state and to the batch's nodes.
template <class L>
class BatchContact {
public:
    using Motion = Twist<L> BatchNode<L>::*;

    ContactBlock<L> block;
    ContactGoal<L> goal;
    ContactImpulse<L> impulse;
    Momentum<ContactImpulse<L>> momentum;
    bool hasWorked = false; ///< in this solve; until then it has no momentum

    ContactPatch<L> patch;
    ContactSurface<L> surface;
    ContactLoad<L> load;

    // As the driver last looked at them:
    ContactVector<L> velocity;
    ContactVector<L> acceleration; ///< under the loads and the stored forces
    ContactCurvature<L> curvature;
    PerPoint<MaskOf<L>> flying; ///< the point is on its way to an impact

    void attach(std::span<const Island* const> batch, Index index, const BatchNodes<L>& nodes) {
        a_.clear();
        b_.clear();
        islands_.fill(nullptr);
        for (int lane = 0; lane < std::ssize(batch); ++lane) {
            const Island& island = *batch[lane];
            if (index >= countOf(island.pairs))
                continue;
            islands_[lane] = &island;
            pairs_[lane] = &island.state->pairs[island.pairs[index]];
            a_.set(lane, nodes.nodeOf(lane, pairs_[lane]->bodyA));
            b_.set(lane, nodes.nodeOf(lane, pairs_[lane]->bodyB));
        }
        stored_ = true;
    }

    /// Collides again, in the state, the lanes whose nodes have moved. They are expected to carry on for
    /// `seconds`.
    void collide(const BatchNodes<L>& nodes, L seconds) {
        const L odometer = a_.read(nodes, &BatchNode<L>::odometer) + b_.read(nodes, &BatchNode<L>::odometer);
        for (int lane = 0; lane < L::width; ++lane) {
            if (islands_[lane] == nullptr)
                continue;
            Pair& pair = *pairs_[lane];
            State& state = *islands_[lane]->state;
            const Index nodeB = b_.nodeIn(lane);
            const double reading =
                odometer[lane] + (nodeB == noIndex ? state.activity[pair.bodyB].odometer : 0);
            if (reading - pair.odometer <= tolerance::exactRecycling * pair.size)
                continue;
            store();
            const BodyState a = laneOf(nodes[a_.nodeIn(lane)].kinematics(), lane);
            const BodyState b =
                nodeB == noIndex ? state.bodies[pair.bodyB] : laneOf(nodes[nodeB].kinematics(), lane);
            refreshContact(*islands_[lane]->model, state, pair, {a, b}, seconds[lane]);
            pair.odometer = reading;
        }
    }

    /// Makes the block, from the state's contacts if they were handed back. Returns whether it has any point.
    bool prepare(const BatchNodes<L>& nodes, MaskOf<L> live) {
        if (std::exchange(stored_, false))
            gatherContacts();
        // A lane that is not live must get the block that it has, though its forces have changed since.
        for (int i = 0; i < contactPoints; ++i)
            pressure_[i] = select(live, load.normalForces[i], pressure_[i]);
        if (!hasPoints())
            return false;

        massA_ = a_.read(nodes, &BatchNode<L>::mass);
        massB_ = b_.read(nodes, &BatchNode<L>::mass);
        placeBlock(block, patch, surface, load.gaps, tolerance::exactSlop);
        followPressure(block, pressure_);
        weighBlock(block, freeMobility(block.frame, massA_, massB_));
        return true;
    }

    /// In those lanes, moves friction from where the contact is loaded to the points that are closing. The
    /// others go back to where it is loaded.
    void followBlow(MaskOf<L> lanes) {
        const bool wasFollowing = std::exchange(followsBlow_, any(lanes));
        if (block.pointCount == 1 || (!wasFollowing && !followsBlow_))
            return;
        PerPoint<L> weights = pressure_;
        for (int i = 0; i < block.pointCount; ++i)
            weights[i] = select(lanes, select(isClosed(i), max(-speed(i, velocity), 0.0), 0.0), weights[i]);
        followPressure(block, weights);
        weighBlock(block, block.mobility);
    }

    /// Hands the loads back to the state, which has the last word until the next prepare().
    void store() {
        if (std::exchange(stored_, true))
            return;
        ContactLoad<double> spare;
        scatter(
            eachLane<L>([&](int lane) { return islands_[lane] == nullptr ? &spare : &contactIn(lane).load; }),
            load);
    }

    [[nodiscard]] FERRETSIM_INLINE Both<Twist<L>> ends(const BatchNodes<L>& nodes, Motion motion) const {
        return {a_.read(nodes, motion), b_.read(nodes, motion)};
    }

    [[nodiscard]] FERRETSIM_INLINE ContactVector<L> relative(const BatchNodes<L>& nodes,
                                                             Motion motion) const {
        const Both<Twist<L>> both = ends(nodes, motion);
        return block.frame.relative(both.a, both.b);
    }

    FERRETSIM_INLINE void push(BatchNodes<L>& nodes, Motion motion, const ContactVector<L>& change) const {
        const Both<Wrench<L>> wrenches = block.frame.wrenches(change);
        a_.push(nodes, motion, massA_, wrenches.a);
        b_.push(nodes, motion, massB_, wrenches.b);
    }

    /// Most contacts of a moving body are points that it does not reach, and that push with nothing.
    [[nodiscard]] FERRETSIM_INLINE MaskOf<L> hasWork(const ContactVector<L>& motion) const {
        const L torques = abs(impulse.rolling1) + abs(impulse.rolling2) + abs(impulse.pivot);
        MaskOf<L> has = largest(abs(impulse.friction)) + torques > 0.0;
        for (int i = 0; i < block.pointCount; ++i)
            has = has || abs(impulse.points[i]) > 0.0 ||
                  (block.points[i].mass > 0.0 && speed(i, motion) < goal.least[i]);
        return has;
    }

    /// Its part of the sum that relax() asks for.
    [[nodiscard]] FERRETSIM_INLINE L alignment() const {
        return ferretsim::alignment(block, impulse - momentum.start, impulse - momentum.previous);
    }

    /// For the lanes where `closing` is positive, that long into the step.
    void noteImpacts(L elapsed, L closing) const {
        for (int lane = 0; lane < L::width; ++lane)
            if (closing[lane] > 0)
                noteImpact(contactIn(lane), islands_[lane]->state->time, elapsed[lane], closing[lane]);
    }

    [[nodiscard]] FERRETSIM_INLINE MaskOf<L> isClosed(int point) const {
        return load.gaps[point] <= patch.size * tolerance::exactSlop;
    }

    [[nodiscard]] FERRETSIM_INLINE MaskOf<L> isLoaded(int point) const {
        return load.normalForces[point] > 0.0;
    }

    [[nodiscard]] FERRETSIM_INLINE L speed(int point, const ContactVector<L>& motion) const {
        return block.points[point].speed(motion.normal);
    }

private:
    [[nodiscard]] Contact& contactIn(int lane) const {
        return islands_[lane]->state->contacts[pairs_[lane]->contact];
    }

    [[nodiscard]] bool hasPoints() const { return any(load.gaps[0] < absentGap / 2); }

    void gatherContacts() {
        static constexpr Contact padding{};
        const auto contacts =
            eachLane<L>([&](int lane) { return islands_[lane] == nullptr ? &padding : &contactIn(lane); });
        load = gather<L>(eachLane<L>([&](int lane) { return &contacts[lane]->load; }));
        if (!hasPoints())
            return;
        patch = gather<L>(eachLane<L>([&](int lane) { return &contacts[lane]->patch; }));
        surface = gather<L>(eachLane<L>([&](int lane) { return &contacts[lane]->surface; }));
    }

    BatchEnd<L> a_;
    BatchEnd<L> b_;
    InverseMass<L> massA_;
    InverseMass<L> massB_;
    PerPoint<L> pressure_;
    std::array<const Island*, L::width> islands_{}; ///< null where the lane has no such contact
    std::array<Pair*, L::width> pairs_{};
    bool stored_ = true;
    bool followsBlow_ = false;
};

} // namespace ferretsim
