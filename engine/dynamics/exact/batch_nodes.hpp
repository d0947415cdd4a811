#pragma once

#include "dynamics/exact/island_nodes.hpp"
#include "dynamics/rigid/free_rotation.hpp"
#include "dynamics/rigid/loads.hpp"
#include "support/prefetch.hpp"

#include <algorithm>
#include <utility>

namespace ferretsim {

/// The n-th body of each lane's island. A lane whose island has fewer holds a body at rest, with no mobility.
template <class L>
struct BatchNode {
    Vector3<L> position;
    Quaternion<L> rotation;
    Twist<L> velocity;
    Twist<L> reaction;         ///< the acceleration that the stored contact forces give
    Twist<L> acceleration;     ///< that and the loads' together
    Twist<L> saved;            ///< a velocity to go back to
    Kinematics<L> next;        ///< where the coming drift would end
    Vector3<L> swingStiffness; ///< N·m/rad about each principal axis, from the pull of its joints
    InverseMass<L> mass;
    MassAndDrag<L> response;
    SteadyLoad<L> load;
    L turningRadius;
    L odometer;
    MaskOf<L> inWind;

    [[nodiscard]] Kinematics<L> kinematics() const {
        return {position, rotation, velocity.linear, velocity.angular};
    }

    /// Works out `next`. Lanes with no time to spend stay where they are.
    void lookAhead(L seconds) {
        constexpr double longestTurn = 0.05;
        const Spin<L> spin =
            rotateFreely(Spin<L>{rotation, velocity.angular}, response, seconds, longestTurn);
        next = {position + velocity.linear * seconds, spin.rotation, velocity.linear, spin.angularVelocity};
    }

    /// Goes to `next`, which is `seconds` ahead.
    [[gnu::flatten]] void drift(L seconds, MaskOf<L> live) {
        position = select(live, next.position, position);
        const L spin = length(velocity.angular);
        odometer += select(live, (length(velocity.linear) + spin * turningRadius) * seconds, 0.0);
        if (!any(spin > 0.0))
            return;
        rotation = select(live, next.rotation, rotation);
        velocity.angular = select(live, next.angularVelocity, velocity.angular);
        mass = inverseMassOf(response, rotation);
    }

    /// Moves without changing the velocity.
    void shift(const Twist<L>& displacement) {
        position += displacement.linear;
        odometer += length(displacement.linear) + length(displacement.angular) * turningRadius;
        rotation = select(lengthSquared(displacement.angular) > 0.0,
                          normalized(turnBy(displacement.angular) * rotation), rotation);
    }
};

/// The bodies of up to one island for each lane.
template <class L>
class BatchNodes {
public:
    /// `withRestNode` adds one more, which stands for the world.
    void load(std::span<const Island* const> batch, bool withRestNode) {
        batch_ = batch;
        Index count = 0;
        for (Index lane = 0; lane < countOf(batch); ++lane) {
            layouts_[lane].build(*batch[lane]);
            count = std::max(count, layouts_[lane].count());
        }
        nodes_.resize(count + (withRestNode ? 1 : 0));
        for (Index node = 0; node < countOf(nodes_); ++node) {
            prefetchNode(node + 2);
            loadNode(node);
        }
    }

    [[gnu::flatten]] void lookAhead(L seconds) {
        for (BatchNode<L>& node : nodes_)
            node.lookAhead(seconds);
    }

    void saveVelocities() {
        for (BatchNode<L>& node : nodes_)
            node.saved = node.velocity;
    }

    void restoreVelocities(MaskOf<L> lanes) {
        if (any(lanes))
            for (BatchNode<L>& node : nodes_)
                node.velocity = select(lanes, node.saved, node.velocity);
    }

    void storeKinematics(int lane) const {
        const Island& island = *batch_[lane];
        for (Index index = 0; index < countOf(island.bodies); ++index)
            island.state->bodies[island.bodies[index]] = laneOf(nodes_[index].kinematics(), lane);
    }

    void store(MaskOf<L> steady) const {
        for (int lane = 0; lane < std::ssize(batch_); ++lane) {
            storeKinematics(lane);
            const Island& island = *batch_[lane];
            for (Index index = 0; index < countOf(island.bodies); ++index) {
                Activity& activity = island.state->activity[island.bodies[index]];
                activity.turned += nodes_[index].odometer[lane] - activity.odometer;
                activity.odometer = nodes_[index].odometer[lane];
                activity.steady = steady[lane];
                activity.inPile = false;
            }
        }
    }

    /// A node's mean acceleration from its loads, damping and wind over the coming `seconds`. The wind
    /// follows the motion that its contacts leave it.
    [[nodiscard]] Twist<L> loadAcceleration(Index index, L seconds) const {
        const BatchNode<L>& node = nodes_[index];
        const Twist<L> steady{node.load.acceleration, node.mass.angular * node.load.torque};
        Twist<L> mean = steady;
        if (any(node.response.linearDamping + node.response.angularDamping > 0.0))
            mean = dampedAcceleration(steady, node.velocity, node.response.linearDamping,
                                      node.response.angularDamping, seconds);
        if (!any(node.inWind))
            return mean;
        for (int lane = 0; lane < L::width; ++lane)
            if (node.inWind[lane])
                setLane(mean, lane,
                        blownAcceleration(*batch_[lane], batch_[lane]->bodies[index],
                                          laneOf(node.kinematics(), lane), laneOf(node.mass, lane),
                                          laneOf(steady + node.reaction, lane), seconds[lane]) -
                            laneOf(node.reaction, lane));
        return mean;
    }

    [[nodiscard]] Index nodeOf(int lane, Index body) const { return layouts_[lane].nodeOf(body); }

    BatchNode<L>& operator[](Index node) { return nodes_[node]; }
    const BatchNode<L>& operator[](Index node) const { return nodes_[node]; }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    auto begin() { return nodes_.begin(); }
    auto end() { return nodes_.end(); }

private:
    FERRETSIM_INLINE void prefetchNode(Index index) const {
        for (const Island* island : batch_) {
            if (index >= island->bodies.size())
                continue;
            const Index body = island->bodies[index];
            prefetch(island->model->bodies[body]);
            prefetch(island->state->bodies[body]);
            prefetch(island->state->activity[body]);
            prefetch(island->state->settings.bodies[body]);
        }
    }

    void loadNode(Index index) {
        static constexpr BodyState atRest{};
        static constexpr MassAndDrag<double> immobile{};
        BatchNode<L>& node = nodes_[index];
        auto states = eachLane<L>([&](int) { return &atRest; });
        auto responses = eachLane<L>([&](int) { return &immobile; });
        node.load = {};
        node.turningRadius = node.odometer = 0.0;
        node.inWind = {};
        for (int lane = 0; lane < std::ssize(batch_); ++lane) {
            if (index >= layouts_[lane].count())
                continue;
            const Island& island = *batch_[lane];
            const Index body = layouts_[lane].bodyOf(index);
            states[lane] = &island.state->bodies[body];
            responses[lane] = &island.model->bodies[body].response;
            setLane(node.load, lane, steadyLoadOn(*island.model, island.state->settings, body));
            node.turningRadius.set(lane, min(island.model->bodies[body].turningRadius, absentGap));
            node.odometer.set(lane, island.state->activity[body].odometer);
            if (isInWind(island, body))
                node.inWind.set(lane);
        }
        const Kinematics<L> kinematics = gather<L>(states);
        node.position = kinematics.position;
        node.rotation = kinematics.rotation;
        node.velocity = velocityOf(kinematics);
        node.reaction = {};
        node.response = gather<L>(responses);
        node.mass = inverseMassOf(node.response, node.rotation);
    }

    std::span<const Island* const> batch_;
    std::array<IslandNodes, L::width> layouts_;
    std::vector<BatchNode<L>> nodes_;
};

/// One end of a contact or joint: for each lane, a node of that lane's island. Islands of one shape name
/// the same node, and then reading it is one load; otherwise the nodes are blended.
template <class L>
class BatchEnd {
public:
    void clear() {
        count_ = 0;
        byLane_.fill(noIndex);
    }

    /// A lane that is given no node reads zeros.
    void set(int lane, Index node) {
        byLane_[lane] = node;
        if (node == noIndex)
            return;
        int entry = 0;
        while (entry < count_ && nodes_[entry] != node)
            ++entry;
        if (entry == count_) {
            nodes_[count_] = node;
            lanes_[count_++] = {};
        }
        lanes_[entry].set(lane);
    }

    [[nodiscard]] Index nodeIn(int lane) const { return byLane_[lane]; }

    template <class Field>
    FERRETSIM_INLINE Field read(const BatchNodes<L>& nodes, Field BatchNode<L>::*field) const {
        Field value{};
        for (int entry = 0; entry < count_; ++entry)
            value = select(lanes_[entry], nodes[nodes_[entry]].*field, value);
        return value;
    }

    /// Adds to a motion what the wrench does to the node.
    FERRETSIM_INLINE void push(BatchNodes<L>& nodes, Twist<L> BatchNode<L>::*motion,
                               const InverseMass<L>& mass, const Wrench<L>& wrench) const {
        if (count_ == 0)
            return;
        const Twist<L> change = mass * wrench;
        for (int entry = 0; entry < count_; ++entry)
            nodes[nodes_[entry]].*motion += select(lanes_[entry], change, {});
    }

private:
    std::array<MaskOf<L>, L::width> lanes_{};
    std::array<Index, L::width> nodes_{};
    std::array<Index, L::width> byLane_{};
    int count_ = 0;
};

} // namespace ferretsim
