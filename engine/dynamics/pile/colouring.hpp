#pragma once

#include "support/index.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace ferretsim {

/// Gives each link between nodes the first colour that neither node has yet.
class Colouring {
public:
    void reset(Index nodes) {
        inUse_.assign(nodes, 0);
        nextSpare_.assign(nodes, masked);
    }

    /// A node that does not give way takes no colour: pass any number past the last node for it.
    Index take(Index nodeA, Index nodeB) {
        const Index one = std::min(nodeA, nodeB);
        const Index other = std::max(nodeA, nodeB) < countOf(inUse_) ? std::max(nodeA, nodeB) : one;
        Index colour = std::countr_one(inUse_[one] | inUse_[other]);
        if (colour < masked) {
            inUse_[one] |= std::uint64_t{1} << colour;
            inUse_[other] |= std::uint64_t{1} << colour;
        } else {
            colour = std::max(nextSpare_[one], nextSpare_[other]);
            nextSpare_[one] = nextSpare_[other] = colour + 1;
        }
        return colour;
    }

private:
    static constexpr Index masked = 64;

    std::vector<std::uint64_t> inUse_; ///< for each node, the first 64 colours
    std::vector<Index> nextSpare_;     ///< and the first that is free for good beyond those
};

} // namespace ferretsim
