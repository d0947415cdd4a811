#pragma once

#include "dynamics/solve/dissection.hpp"

#include <span>
#include <vector>

namespace ferretsim {

/// Two nodes that a constraint couples.
struct Coupling {
    Index a = 0;
    Index b = 0;

    bool operator==(const Coupling&) const = default;
};

/// The order in which a factorisation takes the nodes of a graph, and the blocks that it fills in. A node's
/// *place* is its position in that order.
class Elimination {
public:
    /// By least degree, which is best for chains, trees and whatever is small, or else by nested dissection.
    /// Gives up, and returns false, once the work would be more than `mostWork`.
    /// The `ties` are couplings too, whose first node must come before the second, if there is one.
    bool find(Index nodes, std::span<const Coupling> couplings, double mostWork,
              std::span<const Coupling> ties = {});

    /// The number of products of two blocks in a symmetric factorisation.
    [[nodiscard]] double work() const { return work_; }

    [[nodiscard]] Index nodeAt(Index place) const { return order_[place]; }
    [[nodiscard]] Index placeOf(Index node) const { return places_[node]; }

    /// The blocks off the diagonal are numbered by place, and then by the later place that they lead to.
    [[nodiscard]] Index blockCount() const { return countOf(later_); }
    [[nodiscard]] Index firstBlock(Index place) const { return starts_[place]; }
    [[nodiscard]] Index placeAfter(Index block) const { return later_[block]; }

    /// noIndex if the factor has no such block.
    [[nodiscard]] Index blockBetween(Index place, Index laterPlace) const;

private:
    void listNeighbours(Index nodes, std::span<const Coupling> couplings, std::span<const Coupling> ties);
    bool takeLeastDegrees(Index nodes, double mostWork);
    bool dissect(Index nodes, double mostWork);
    void putParentsLater();
    void enqueue(Index node);
    void remove(Index node);

    std::vector<std::vector<Index>> neighbours_; ///< ascending, among the nodes that are left
    std::vector<std::uint64_t> queue_;           ///< a heap of degrees with their nodes, some out of date
    std::vector<Index> parents_;                 ///< by node, from the ties
    std::vector<Index> childrenLeft_;            ///< likewise
    std::vector<Index> merged_;
    std::vector<Index> order_;
    std::vector<Index> places_;
    std::vector<Index> starts_;
    std::vector<Index> later_;
    std::vector<Index> firstChild_; ///< by place, in the elimination tree
    std::vector<Index> nextSibling_;
    Dissection dissection_;
    double work_ = 0;
};

} // namespace ferretsim
