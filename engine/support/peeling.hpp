#pragma once

#include "support/index.hpp"

#include <span>
#include <vector>

namespace ferretsim {

/// Takes the leaves off a graph, layer by layer, until only its loops and the middle of each tree are left.
class Peeling {
public:
    struct Edge {
        Index a = 0;
        Index b = 0;
    };

    struct Peeled {
        Index edge = 0;
        Index leaf = 0;
        Index stem = 0;
    };

    /// The node after the last is the ground, which is never taken off. Returns the edges from the leaves
    /// inwards.
    std::span<const Peeled> peel(Index nodes, std::span<const Edge> edges) {
        degrees_.assign(nodes + 1, 0);
        edgeSums_.assign(nodes + 1, 0);
        for (Index edge = 0; edge < countOf(edges); ++edge) {
            for (const Index node : {edges[edge].a, edges[edge].b}) {
                ++degrees_[node];
                edgeSums_[node] += edge;
            }
        }
        leaves_.clear();
        for (Index node = 0; node < nodes; ++node)
            if (degrees_[node] == 1)
                leaves_.push_back(node);
        peeled_.clear();
        for (std::size_t next = 0; next < leaves_.size(); ++next) {
            const Index leaf = leaves_[next];
            if (degrees_[leaf] == 0)
                continue;
            const Index edge = edgeSums_[leaf];
            const Index stem = edges[edge].a + edges[edge].b - leaf;
            peeled_.push_back({edge, leaf, stem});
            edgeSums_[stem] -= edge;
            if (--degrees_[stem] == 1 && stem < nodes)
                leaves_.push_back(stem);
        }
        return peeled_;
    }

private:
    std::vector<Index> degrees_;
    std::vector<Index> edgeSums_; ///< of a node's edges' numbers, which for a leaf names its only one
    std::vector<Index> leaves_;
    std::vector<Peeled> peeled_;
};

} // namespace ferretsim
