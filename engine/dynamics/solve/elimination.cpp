#include "dynamics/solve/elimination.hpp"

#include "support/sort_uniquely.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace ferretsim {

bool Elimination::find(Index nodes, std::span<const Coupling> couplings, double mostWork,
                       std::span<const Coupling> ties) {
    constexpr double sparseWork = 100;      // for each node
    constexpr std::size_t manyLoops = 2000; // a mesh with more is seldom that sparse
    const double cheap = sparseWork * nodes;
    const bool mayDissect = mostWork > cheap;
    if (!mayDissect || couplings.size() + ties.size() < nodes + manyLoops) {
        listNeighbours(nodes, couplings, ties);
        if (takeLeastDegrees(nodes, std::min(cheap, mostWork)))
            return true;
    }
    if (!mayDissect)
        return false;
    listNeighbours(nodes, couplings, ties);
    return dissect(nodes, mostWork);
}

// A place has a block for each later neighbour, and for each block of the places whose first block leads to
// it.
bool Elimination::dissect(Index nodes, double mostWork) {
    dissection_.find(std::span(neighbours_).first(nodes), order_);
    putParentsLater();
    places_.resize(nodes);
    for (Index place = 0; place < nodes; ++place)
        places_[order_[place]] = place;
    later_.clear();
    later_.reserve(std::size_t{32} * nodes); // enough for a sheet
    starts_.assign(1, 0);
    firstChild_.assign(nodes, noIndex);
    nextSibling_.resize(nodes);
    merged_.assign(nodes, noIndex); // the place that last listed each
    work_ = 0;
    for (Index place = 0; place < nodes && work_ <= mostWork; ++place) {
        const auto list = [&](Index other) {
            if (other > place && std::exchange(merged_[other], place) != place)
                later_.push_back(other);
        };
        for (Index child = firstChild_[place]; child != noIndex; child = nextSibling_[child])
            for (Index block = starts_[child]; block < starts_[child + 1]; ++block)
                list(later_[block]);
        for (const Index node : neighbours_[order_[place]])
            list(places_[node]);
        std::sort(later_.begin() + starts_[place], later_.end());
        starts_.push_back(countOf(later_));
        const Index degree = starts_[place + 1] - starts_[place];
        work_ += degree * (degree + 1.0) / 2;
        if (degree > 0)
            nextSibling_[place] = std::exchange(firstChild_[later_[starts_[place]]], place);
    }
    return work_ <= mostWork;
}

// A node that comes before any of its children waits, and follows the last of them.
void Elimination::putParentsLater() {
    Index placed = 0;
    merged_.assign(order_.size(), 0); // whether it has had its turn
    for (Index node : order_) {
        merged_[node] = 1;
        while (node != noIndex && merged_[node] != 0 && childrenLeft_[node] == 0) {
            order_[placed++] = node;
            node = parents_[node];
            if (node != noIndex)
                --childrenLeft_[node];
        }
    }
}

// Of two with the same degree, the lower.
bool Elimination::takeLeastDegrees(Index nodes, double mostWork) {
    order_.clear();
    later_.clear();
    queue_.clear();
    starts_.assign(1, 0);
    places_.assign(nodes, noIndex);
    work_ = 0;
    const auto take = [&](Index node) {
        places_[node] = countOf(order_);
        order_.push_back(node);
        later_.insert(later_.end(), neighbours_[node].begin(), neighbours_[node].end());
        starts_.push_back(countOf(later_));
    };
    for (Index node = 0; node < nodes; ++node) {
        if (neighbours_[node].empty())
            take(node);
        else
            enqueue(node);
    }
    while (countOf(order_) < nodes) {
        std::ranges::pop_heap(queue_, std::greater());
        const auto node = static_cast<Index>(queue_.back());
        const auto degree = static_cast<Index>(queue_.back() >> 32U);
        queue_.pop_back();
        if (places_[node] != noIndex || degree != neighbours_[node].size())
            continue;
        work_ += degree * (degree + 1.0) / 2;
        if (work_ > mostWork)
            return false;
        take(node);
        remove(node);
        if (const Index parent = parents_[node]; parent != noIndex && --childrenLeft_[parent] == 0)
            enqueue(parent);
    }
    for (Index& node : later_)
        node = places_[node];
    for (Index place = 0; place < nodes; ++place)
        std::sort(later_.begin() + starts_[place], later_.begin() + starts_[place + 1]);
    return true;
}

Index Elimination::blockBetween(Index place, Index laterPlace) const {
    const auto end = later_.begin() + starts_[place + 1];
    const auto found = std::lower_bound(later_.begin() + starts_[place], end, laterPlace);
    return found != end && *found == laterPlace ? static_cast<Index>(found - later_.begin()) : noIndex;
}

void Elimination::listNeighbours(Index nodes, std::span<const Coupling> couplings,
                                 std::span<const Coupling> ties) {
    if (neighbours_.size() < nodes)
        neighbours_.resize(nodes);
    for (Index node = 0; node < nodes; ++node)
        neighbours_[node].clear();
    const auto join = [&](Coupling coupling) {
        neighbours_[coupling.a].push_back(coupling.b);
        neighbours_[coupling.b].push_back(coupling.a);
    };
    std::ranges::for_each(couplings, join);
    parents_.assign(nodes, noIndex);
    childrenLeft_.assign(nodes, 0);
    for (const Coupling tie : ties) {
        if (tie.b == noIndex)
            continue;
        join(tie);
        parents_[tie.a] = tie.b;
        ++childrenLeft_[tie.b];
    }
    for (Index node = 0; node < nodes; ++node)
        sortUniquely(neighbours_[node]);
}

void Elimination::enqueue(Index node) {
    if (childrenLeft_[node] > 0)
        return;
    queue_.push_back(std::uint64_t{neighbours_[node].size()} << 32U | node);
    std::ranges::push_heap(queue_, std::greater());
}

// Its neighbours become each other's.
void Elimination::remove(Index node) {
    const std::vector<Index>& own = neighbours_[node];
    for (const Index other : own) {
        std::vector<Index>& list = neighbours_[other];
        const std::size_t degree = list.size();
        merged_.resize(degree + own.size());
        const auto end = std::set_union(list.begin(), list.end(), own.begin(), own.end(), merged_.begin());
        list.assign(merged_.begin(), std::remove_if(merged_.begin(), end, [&](Index each) {
                        return each == node || each == other;
                    }));
        if (list.size() != degree)
            enqueue(other);
    }
}

} // namespace ferretsim
