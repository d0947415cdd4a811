// Which geoms touch which. MJCF says so geom by geom and a level body by body, so a link whose geoms differ
// in that is cut into pieces.
#pragma once

#include "exchange/mjcf/links.hpp"

namespace ferretsim::mjcf {

/// Becomes one body of the level.
struct LinkPiece {
    Index link = 0;
    Index body = 0;           ///< whose frame it has
    std::vector<Index> geoms; ///< none if it touches nothing
};

/// From <contact><pair>.
struct GeomPair {
    Element element;
    std::array<Index, 2> geoms{};
    Grip grip;
};

struct Contacts {
    Contacts(const Tree& tree, const Links& links);

    /// Link by link. The first of a link that can move has the link's frame. Each geom of the world is a
    /// piece.
    std::vector<LinkPiece> pieces;
    std::vector<std::vector<Index>> piecesOfLinks;

    /// Groups of pieces, of which no two touch. Two that a joint of the tree keeps apart need none.
    std::vector<std::vector<Index>> passThrough;

    std::vector<GeomPair> pairs;
};

} // namespace ferretsim::mjcf
