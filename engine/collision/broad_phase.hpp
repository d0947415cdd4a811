#pragma once

#include "collision/reach.hpp"
#include "state/state.hpp"
#include "support/workers.hpp"

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

namespace ferretsim {

/// Keeps State::pairs equal to the pairs of colliders whose loose bounds overlap, with a pair for each
/// triangle of a mesh. A collider's bounds follow from its own body's history, so what happens far away
/// never changes when a pair appears.
class BroadPhase {
public:
    /// Makes room for the reach of every body that is marked as changed.
    void update(const Model& model, State& state, std::span<const Reach> reach, Workers& workers);

    /// The same after a reach has grown within the step. Bounds then only grow, so that no pair parts.
    void widen(const Model& model, State& state, std::span<const Reach> reach, Workers& workers);

private:
    /// What pairs are ordered by.
    struct Key {
        Index colliderA = 0;
        Index colliderB = 0;
        Index triangle = noIndex;

        auto operator<=>(const Key&) const = default;
    };

    struct alignas(128) Found {
        std::vector<Key> keys;
    };

    static Key keyOf(const Pair& pair) { return {pair.colliderA, pair.colliderB, pair.triangle}; }

    void replaceBounds(Proximity& proximity, Index collider, const Bounds& bounds);
    void refreshDisturbed(const Model& model, State& state, std::span<const Reach> reach);
    void refreshBounds(const Model& model, State& state, std::span<const Reach> reach, Workers& workers);
    std::vector<Key>& findPairs(const Model& model, State& state, std::span<const Reach> reach,
                                Workers& workers);
    void findPairsOf(const Model& model, const State& state, std::span<const Reach> reach, Index mover,
                     std::vector<Key>& keys) const;
    void dropPartedPairs(State& state, std::vector<Key>& keys) const;
    static void insertPairs(const Model& model, std::vector<Pair>& pairs, std::vector<Key>& keys);

    std::vector<std::uint8_t> hasMoved_; ///< for each collider: whether its bounds were replaced
    std::vector<Index> moved_;
    std::vector<Bounds> oldBounds_; ///< for each collider that moved
    std::vector<Found> found_;      ///< for each thread
};

} // namespace ferretsim
