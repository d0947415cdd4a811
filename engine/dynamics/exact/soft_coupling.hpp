#pragma once

#include "dynamics/exact/batch_nodes.hpp"
#include "dynamics/soft/soft_island.hpp"

namespace ferretsim {

/// Carries the nodes to an island's soft bodies and back. Such an island is alone in the scalar driver, so
/// with wider lanes there is nothing to do.
template <class L>
class SoftCoupling {
public:
    [[nodiscard]] bool empty() const { return true; }
    void load(const Island& /*island*/, BatchNodes<L>& /*nodes*/) {}
    [[nodiscard]] L longestPart(L remaining) const { return remaining; }
    void kick(HalfKick /*half*/, L /*tau*/) {}
    void settle(HalfKick /*half*/, L /*tau*/) {}
    void drift(L /*tau*/) {}
    void store() {}
};

template <class L>
requires(L::width == 1) class SoftCoupling<L> {
public:
    [[nodiscard]] bool empty() const { return nodes_ == nullptr; }

    void load(const Island& island, BatchNodes<L>& nodes) {
        nodes_ = island.hasSoftBodies ? &nodes : nullptr;
        if (empty())
            return;
        // The particles feel the loads, so the nodes that stand for them must not.
        for (Index index = 0; index < countOf(island.bodies); ++index) {
            if (island.model->bodies[island.bodies[index]].soft != noIndex) {
                nodes[index].load = {};
                nodes[index].response.linearDamping = 0.0;
                nodes[index].inWind = {};
            }
        }
        soft_.layOut(island);
        exchange([&] { soft_.load(island); });
    }

    [[nodiscard]] L longestPart(L remaining) const {
        return empty() ? remaining : L(soft_.longestPart(remaining[0]));
    }

    void kick(HalfKick half, L tau) {
        exchange([&] { soft_.kick(half, tau[0]); });
    }
    void settle(HalfKick half, L tau) {
        exchange([&] { soft_.settle(half, tau[0]); });
    }
    void drift(L tau) {
        exchange([&] { soft_.drift(tau[0]); });
    }
    void store() {
        exchange([&] { soft_.store(); });
    }

private:
    template <class Work>
    void exchange(const Work& work) {
        if (empty())
            return;
        Index index = 0;
        for (SoftNode& copy : soft_.nodes()) {
            const BatchNode<L>& node = (*nodes_)[index++];
            copy = {{laneOf(node.position, 0), laneOf(node.rotation, 0)},
                    laneOf(node.velocity, 0),
                    laneOf(node.mass, 0)};
        }
        work();
        index = 0;
        for (const SoftNode& copy : soft_.nodes()) {
            BatchNode<L>& node = (*nodes_)[index++];
            setLane(node.position, 0, copy.pose.position);
            setLane(node.rotation, 0, copy.pose.rotation);
            setLane(node.velocity, 0, copy.velocity);
            setLane(node.mass, 0, copy.mass);
        }
    }

    BatchNodes<L>* nodes_ = nullptr;
    SoftIsland soft_;
};

} // namespace ferretsim
