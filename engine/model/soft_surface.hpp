// The points, edges and triangles by which a soft body meets itself and other soft bodies.
#pragma once

#include "support/index.hpp"

#include <array>
#include <span>
#include <vector>

namespace ferretsim {

struct SoftGrid;

struct SoftEdge {
    std::array<Index, 2> ends{};
    std::array<Index, 2> wings{}; ///< the third corners of the triangles beside it
    Index wingCount = 0;
};

/// A segment of a rope, or a cell of a cloth or of a box's surface. Each particle and edge belongs to the
/// first facet that has it.
struct SoftFacet {
    /// Anticlockwise from outside, with the diagonal from the first. A segment has each end twice.
    std::array<Index, 4> corners{};
    Index firstVertex = 0, endVertex = 0; ///< in SoftSurface::vertices
    Index firstEdge = 0, endEdge = 0;
};

/// A block of the grid. Halving it again and again gives a tree, whose leaves have the facets.
struct SoftPatch {
    std::array<Index, 3> low{}, high{};            ///< its first and last particle along each axis
    std::array<Index, 2> halves{noIndex, noIndex}; ///< they come after it
    Index firstFacet = 0, endFacet = 0;

    [[nodiscard]] bool isLeaf() const { return halves[0] == noIndex; }
};

struct SoftSurface {
    std::vector<SoftPatch> patches; ///< the first is the whole
    std::vector<SoftFacet> facets;
    std::vector<Index> vertices; ///< particles
    std::vector<SoftEdge> edges;
    std::vector<Index> rings;      ///< for each particle in turn, those that an edge joins it to
    std::vector<Index> ringStarts; ///< one for each particle, and the end

    [[nodiscard]] std::span<const Index> ringOf(Index particle) const {
        return std::span(rings).subspan(ringStarts[particle],
                                        ringStarts[particle + 1] - ringStarts[particle]);
    }
};

SoftSurface surfaceOf(const SoftGrid& grid);

} // namespace ferretsim
