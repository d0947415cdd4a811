#include "model/soft_surface.hpp"

#include "model/soft_body.hpp"

#include <algorithm>
#include <numeric>

namespace ferretsim {
namespace {

class SurfaceBuilder {
public:
    explicit SurfaceBuilder(const SoftGrid& grid)
        : grid_(grid), strides_(stridesOf(grid)), particles_(strides_[2] * grid.counts[2]),
          isListed_(particles_), latestEdges_(particles_, noIndex) {}

    SoftSurface build() {
        addPatch({}, {grid_.counts[0] - 1, grid_.counts[1] - 1, grid_.counts[2] - 1});
        listRings();
        return std::move(surface_);
    }

private:
    using Place = std::array<Index, 3>;

    /// Cells along a leaf. Smaller leaves would take longer to pair than their facets do.
    static constexpr Index leafCells = 4;

    Index addPatch(const Place& low, const Place& high) {
        const Index index = countOf(surface_.patches);
        surface_.patches.emplace_back();
        SoftPatch patch{.low = low, .high = high, .firstFacet = countOf(surface_.facets)};
        std::size_t longest = 0;
        for (std::size_t axis = 1; axis < 3; ++axis)
            if (high[axis] - low[axis] > high[longest] - low[longest])
                longest = axis;
        if (high[longest] - low[longest] > leafCells) {
            Place nearHigh = high;
            Place farLow = low;
            nearHigh[longest] = farLow[longest] = (low[longest] + high[longest]) / 2;
            patch.halves[0] = addPatch(low, nearHigh);
            patch.halves[1] = addPatch(farLow, high);
        } else if (grid_.kind == SoftKind::Rope) {
            for (Index i = low[0]; i < high[0]; ++i)
                addFacet({i, i, i + 1, i + 1});
        } else {
            for (std::size_t axis = 0; axis < 3; ++axis)
                addFacesAcross(axis, low, high);
        }
        patch.endFacet = countOf(surface_.facets);
        surface_.patches[index] = patch;
        return index;
    }

    void addFacesAcross(std::size_t axis, const Place& low, const Place& high) {
        const std::size_t u = (axis + 1) % 3;
        const std::size_t v = (axis + 2) % 3;
        const Index last = grid_.counts[axis] - 1;
        for (Index i = low[u]; i < high[u]; ++i) {
            for (Index j = low[v]; j < high[v]; ++j) {
                const Index near = i * strides_[u] + j * strides_[v];
                const Index far = near + last * strides_[axis];
                const Index diagonal = strides_[u] + strides_[v];
                if (high[axis] == last)
                    addFacet({far, far + strides_[u], far + diagonal, far + strides_[v]});
                if (low[axis] == 0 && last > 0)
                    addFacet({near, near + strides_[v], near + diagonal, near + strides_[u]});
            }
        }
    }

    void addFacet(const std::array<Index, 4>& corners) {
        SoftFacet facet{.corners = corners,
                        .firstVertex = countOf(surface_.vertices),
                        .firstEdge = countOf(surface_.edges)};
        for (const Index corner : corners) {
            if (!isListed_[corner])
                surface_.vertices.push_back(corner);
            isListed_[corner] = true;
        }
        if (grid_.kind == SoftKind::Rope) {
            edgeBetween(corners[0], corners[2]);
        } else {
            for (const Index third : {corners[1], corners[3]}) {
                addWing(edgeBetween(corners[0], corners[2]), third);
                addWing(edgeBetween(corners[0], third), corners[2]);
                addWing(edgeBetween(corners[2], third), corners[0]);
            }
        }
        facet.endVertex = countOf(surface_.vertices);
        facet.endEdge = countOf(surface_.edges);
        surface_.facets.push_back(facet);
    }

    static void addWing(SoftEdge& edge, Index wing) { edge.wings[edge.wingCount++] = wing; }

    /// It is added if it is new.
    SoftEdge& edgeBetween(Index a, Index b) {
        const std::array ends{std::min(a, b), std::max(a, b)};
        for (Index edge = latestEdges_[ends[0]]; edge != noIndex; edge = earlierEdges_[edge])
            if (surface_.edges[edge].ends == ends)
                return surface_.edges[edge];
        earlierEdges_.push_back(latestEdges_[ends[0]]);
        latestEdges_[ends[0]] = countOf(surface_.edges);
        return surface_.edges.emplace_back(SoftEdge{.ends = ends});
    }

    void listRings() {
        std::vector<Index>& starts = surface_.ringStarts;
        starts.assign(particles_ + 1, 0);
        for (const SoftEdge& edge : surface_.edges)
            for (const Index end : edge.ends)
                ++starts[end];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        surface_.rings.resize(starts.back());
        for (const SoftEdge& edge : surface_.edges) {
            surface_.rings[--starts[edge.ends[0]]] = edge.ends[1];
            surface_.rings[--starts[edge.ends[1]]] = edge.ends[0];
        }
    }

    SoftGrid grid_;
    Place strides_;
    Index particles_;
    std::vector<bool> isListed_;
    std::vector<Index> latestEdges_;  ///< for each particle, of those whose lower end it is
    std::vector<Index> earlierEdges_; ///< for each edge, the one before it with that end
    SoftSurface surface_;
};

} // namespace

SoftSurface surfaceOf(const SoftGrid& grid) {
    return SurfaceBuilder(grid).build();
}

} // namespace ferretsim
