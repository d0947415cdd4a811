#pragma once

#include "dynamics/constraints/joint_rows.hpp"
#include "dynamics/islands/island.hpp"
#include "dynamics/pile/colouring.hpp"

namespace ferretsim {

/// A pile's contacts and joints, arranged for lanes and threads. Those of one colour share no dynamic
/// body, so they can be solved in any order, or at once, with the same result.
///
/// Nodes are numbered: the island's bodies; one at rest, which stands for all that is static; and the
/// kinematic bodies that they touch or hang from.
class PileLayout {
public:
    struct Slot {
        Index link = noIndex; ///< the contact or joint; noIndex in padding
        Index nodeA = 0;
        Index nodeB = 0;
        Index place = 0; ///< a joint's, among the island's
    };

    /// A tile is a few hundred neighbouring bodies, whose links fit in the cache. The packs begin with
    /// the links within each tile, and end with those between tiles, or all of them if the pile is small.
    /// Each part goes by colour, and within a colour by kind. Each kind is padded to a whole number of packs.
    struct Packing {
        std::vector<Slot> slots;
        std::vector<Index> tileStarts;   ///< the first pack of each tile, and then the end of the last
        std::vector<Index> colourStarts; ///< likewise for each colour of the remaining links
    };

    PileLayout();
    PileLayout(const PileLayout&) = delete;
    PileLayout& operator=(const PileLayout&) = delete;
    ~PileLayout();

    /// With `locksAreSwept` false, no joint counts as an anchor.
    void build(const Island& island, Index packWidth, bool locksAreSwept = true);

    [[nodiscard]] std::span<const Index> kinematicBodies() const { return kinematicBodies_; }
    [[nodiscard]] const Packing& contacts() const { return contacts_; }
    /// The joints that do nothing but hold two points together, and the rest.
    [[nodiscard]] const Packing& anchors() const { return anchors_; }
    [[nodiscard]] const Packing& otherJoints() const { return otherJoints_; }

    /// For each dynamic node, the torque with which its taut joints resist a turn, in N·m/rad. Empty without
    /// joints.
    [[nodiscard]] std::span<const double> swingStiffness() const { return swingStiffness_; }

private:
    struct Link {
        Slot slot;
        /// Contacts are sorted by this within a colour. A pack is quicker if none of them has several points,
        /// or if none touches.
        std::uint8_t sort = 0;
        Index kind = 0;
        Index tile = 0; ///< the number of tiles, if it is in none
        Index colour = 0;
    };

    Index nodeOf(const Island& island, Index body);
    void addJoint(const Island& island, Index place, bool locksAreSwept);
    Index kindOf(const RowCodes& rows);
    void colour(std::vector<Link>& links, Index dynamicNodes);
    void pack(std::vector<Link>& links, Index dynamicNodes, Index kinds, Index packWidth, Packing& packing);

    std::vector<Index> kinematicBodies_;
    Packing contacts_;
    Packing anchors_;
    Packing otherJoints_;
    std::vector<double> swingStiffness_;
    std::vector<Link> links_;
    std::vector<Link> anchorLinks_;
    std::vector<RowCodes> kinds_;
    std::vector<Index> nextSlots_;
    std::vector<Index> firstColours_; ///< of each tile, counting on from those of the tile before
    Colouring inTiles_;
    Colouring betweenTiles_;
};

} // namespace ferretsim
