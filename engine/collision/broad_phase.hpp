#pragma once

#include "collision/reach.hpp"
#include "state/state.hpp"
#include "support/workers.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace ferretsim {

/// Keeps State::pairs equal to the pairs of colliders whose loose bounds overlap. A collider's bounds
/// follow from its own body's history, so what happens far away never changes when a pair appears.
class BroadPhase {
public:
    /// Makes room for the reach of every body that is marked as changed.
    void update(const Model& model, State& state, std::span<const Reach> reach, Workers& workers);

private:
    struct alignas(128) Found {
        std::vector<std::uint64_t> keys; ///< of new pairs
    };

    void refreshBounds(const Model& model, State& state, std::span<const Reach> reach, Workers& workers);
    void findNewPairs(const Model& model, const Proximity& proximity, Workers& workers);
    void mergePairs(const Model& model, State& state);

    std::vector<std::uint8_t> hasMoved_; ///< for each collider: whether its bounds were replaced
    std::vector<Index> moved_;
    std::vector<Bounds> oldBounds_; ///< for each collider that moved
    std::vector<Found> found_;      ///< for each thread
};

} // namespace ferretsim
