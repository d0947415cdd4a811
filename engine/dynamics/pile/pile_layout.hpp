#pragma once

#include "dynamics/islands.hpp"

#include <cstdint>

namespace ferretsim {

/// A pile's contacts, arranged for lanes and threads. Contacts of one colour share no dynamic body, so
/// they can be solved in any order, or at once, with the same result. Each colour is padded to a whole
/// number of packs.
///
/// Nodes are numbered: the island's bodies; the kinematic bodies that they touch; and one at rest,
/// which stands for all that is static.
class PileLayout {
public:
    struct Slot {
        Index contact = noIndex; ///< noIndex in padding
        Index nodeA = 0;
        Index nodeB = 0;
    };

    PileLayout();
    PileLayout(const PileLayout&) = delete;
    PileLayout& operator=(const PileLayout&) = delete;
    ~PileLayout();

    void build(const Island& island, Index packWidth);

    [[nodiscard]] std::span<const Index> kinematicBodies() const { return kinematicBodies_; }
    [[nodiscard]] std::span<const Slot> slots() const { return slots_; }

    /// The first pack of each colour, and then the number of packs.
    [[nodiscard]] std::span<const Index> colourStarts() const { return colourStarts_; }

private:
    struct Coloured {
        Slot slot;
        Index colour = 0;
    };

    Index takeColour(Index nodeA, Index nodeB);

    std::vector<Index> kinematicBodies_;
    std::vector<Slot> slots_;
    std::vector<Index> colourStarts_;
    std::vector<Coloured> coloured_;
    std::vector<Index> nextSlots_;
    std::vector<std::uint64_t> coloursInUse_; ///< for each dynamic node, the first 64 colours
    std::vector<Index> nextSpareColour_;      ///< and the first that is free for good beyond those
};

} // namespace ferretsim
