#include "dynamics/solve/block_matrix.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

template <int Count, class Step>
FERRETSIM_INLINE void forEachOf(const Step& step) {
    [&]<int... I>(std::integer_sequence<int, I...>) __attribute__((always_inline)) {
        (step(std::integral_constant<int, I>{}), ...);
    }
    (std::make_integer_sequence<int, Count>{});
}

/// Calls the step with the joint's number of axes as a constant.
template <class Step>
FERRETSIM_INLINE void withAxisCount(const TreeJoint& joint, const Step& step) {
    forEachOf<TreeJoint::mostAxes + 1>([&](auto count) __attribute__((always_inline)) {
        if (joint.axisCount == count)
            step(count);
    });
}

/// Divides a unit lower triangle, whose entries are given, out of a block's rows or a vector's numbers.
template <int Count, class Rows, class Entry>
FERRETSIM_INLINE void substituteForward(Rows& rows, const Entry& entry) {
    forEachOf<Count>([&](auto i) __attribute__((always_inline)) {
        forEachOf<i>([&](auto j) __attribute__((always_inline)) { rows[i] -= rows[j] * entry(i, j); });
    });
}

using Numbers = std::array<double, 6>;

FERRETSIM_INLINE Numbers numbersOf(const Spatial& v) {
    return {v[0], v[1], v[2], v[3], v[4], v[5]};
}

FERRETSIM_INLINE Spatial spatialOf(const Numbers& v) {
    return Spatial::of({v[0], v[1], v[2]}, {v[3], v[4], v[5]});
}

// Whole rows are subtracted, which spoils the entries before the pivot's column. Those are L's, so they are
// kept aside until the end.
template <int Count>
FERRETSIM_INLINE void factorDiagonal(Block& block, double leastMass) {
    constexpr double leastShare = 1e-6; // without friction, no pivot is under the least mass
    std::array<Spatial, Count> rows;    // NOLINT(*-member-init): filled at once
    forEachOf<Count>([&](auto k) { rows[k] = block[k]; });
    std::array<Numbers, 6> kept; // NOLINT(*-member-init): its lower triangle is filled
    forEachOf<Count>([&](auto k) __attribute__((always_inline)) {
        const double pivot = rows[k][k];
        kept[k][k] = 1 / (abs(pivot) > leastMass * leastShare ? pivot : leastMass);
        forEachOf<Count - 1 - k>([&](auto below) __attribute__((always_inline)) {
            constexpr int i = decltype(k)::value + 1 + decltype(below)::value;
            kept[i][k] = rows[i][k] * kept[k][k];
            rows[i] -= rows[k] * kept[i][k];
        });
        forEachOf<k + 1>([&](auto j) __attribute__((always_inline)) { rows[k].set(j, kept[k][j]); });
        block[k] = rows[k];
    });
}

/// Replaces its first rows by their sums along the joint's axes.
template <int Axes>
FERRETSIM_INLINE void takeAlongAxes(Block& block, const TreeJoint& joint) {
    std::array<Spatial, Axes> rows; // NOLINT(*-member-init): filled at once
    forEachOf<Axes>([&](auto axis) { rows[axis] = joint.axes[axis] * block; });
    forEachOf<Axes>([&](auto axis) { block[axis] = rows[axis]; });
}

FERRETSIM_INLINE void growForOverwriting(std::vector<Block>& blocks, std::size_t count) {
    if (blocks.size() >= count)
        return;
    if (blocks.capacity() < count)
        blocks = std::vector<Block>(); // freed first, so that the old and the new never coexist
    blocks.resize(count);
}

} // namespace

void BlockMatrix::arrange(Index nodes, std::span<const Coupling> couplings, const Articulations& trees) {
    trees_ = &trees;
    const auto tieOf = [](const TreeJoint& joint) { return Coupling{joint.node, joint.parent}; };
    if (nodes == nodes_ && std::ranges::equal(couplings, couplings_) &&
        std::ranges::equal(trees.joints, ties_, {}, tieOf))
        return;
    nodes_ = nodes;
    couplings_.assign(couplings.begin(), couplings.end());
    ties_.resize(trees.joints.size());
    std::ranges::transform(trees.joints, ties_.begin(), tieOf);
    elimination_.find(nodes, couplings, infinity, ties_);
    hangings_.assign(nodes, {});
    for (Index joint = 0; joint < countOf(ties_); ++joint) {
        const Index place = elimination_.placeOf(ties_[joint].a);
        Hanging& hanging = hangings_[place] = {.joint = joint};
        if (ties_[joint].b != noIndex) {
            hanging.parentPlace = elimination_.placeOf(ties_[joint].b);
            hanging.parentBlock = elimination_.blockBetween(place, hanging.parentPlace);
        }
    }
}

bool BlockMatrix::hasRoomFor(Coupling coupling) const {
    const Index a = elimination_.placeOf(coupling.a);
    const Index b = elimination_.placeOf(coupling.b);
    return elimination_.blockBetween(std::min(a, b), std::max(a, b)) != noIndex;
}

void BlockMatrix::reset(bool symmetric) {
    symmetric_ = symmetric;
    used_.resize(nodes_);
    filled_.assign(elimination_.blockCount(), 0);
    growForOverwriting(diagonal_, nodes_ + ties_.size());
    growForOverwriting(upper_, elimination_.blockCount());
    if (!symmetric)
        growForOverwriting(lower_, elimination_.blockCount());
    for (Index place = 0; place < nodes_; ++place) {
        const Index node = elimination_.nodeAt(place);
        used_[place] = trees_->has(node) ? 1 : 0;
        if (used_[place] != 0)
            copy(trees_->nodes[node].inertia, diagonal_[place]);
    }
    for (Index joint = 0; joint < countOf(ties_); ++joint)
        forEachOf<TreeJoint::mostAxes>(
            [&](auto axis) { diagonal_[nodes_ + joint][axis] = trees_->joints[joint].inertia[axis]; });
}

FERRETSIM_INLINE Block& BlockMatrix::diagonalAt(Index place) {
    if (std::exchange(used_[place], 1) == 0)
        copy(identityBlock, diagonal_[place]);
    return diagonal_[place];
}

FERRETSIM_INLINE void BlockMatrix::fill(Index block) {
    if (std::exchange(filled_[block], 1) != 0)
        return;
    clear(upper_[block]);
    if (!symmetric_)
        clear(lower_[block]);
}

void BlockMatrix::add(std::span<const Index> nodes, const Spatial* left, const Spatial* right, int stride,
                      int count) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Index place = elimination_.placeOf(nodes[i]);
        addOuterProducts(diagonalAt(place), left + i * stride, right + i * stride, count);
        for (std::size_t j = 0; j < nodes.size(); ++j) {
            const Index later = elimination_.placeOf(nodes[j]);
            if (later <= place)
                continue;
            const Index block = elimination_.blockBetween(place, later);
            fill(block);
            addOuterProducts(upper_[block], left + i * stride, right + j * stride, count);
            if (!symmetric_)
                addOuterProducts(lower_[block], right + i * stride, left + j * stride, count);
        }
    }
}

void BlockMatrix::factor() {
    for (Index place = 0; place < nodes_; ++place) {
        if (used_[place] == 0)
            continue;
        const Index joint = hangings_[place].joint;
        if (joint == noIndex) {
            eliminate<6>(place, diagonal_[place]);
            continue;
        }
        withAxisCount(trees_->joints[joint], [&](auto axes) {
            takeJointCoordinates<axes>(place);
            eliminate<axes>(place, diagonal_[nodes_ + joint]);
        });
    }
}

// What coupled a node to another now couples its parent to that one as well.
void BlockMatrix::handOn(Index block, Index parentPlace) {
    const Index other = elimination_.placeAfter(block);
    const Index target =
        elimination_.blockBetween(std::min(other, parentPlace), std::max(other, parentPlace));
    fill(target);
    const Block& lower = symmetric_ ? upper_[block] : lower_[block];
    upper_[target] += parentPlace < other ? upper_[block] : transposed(lower);
    if (!symmetric_)
        lower_[target] += parentPlace < other ? lower : transposed(upper_[block]);
}

// The node's velocity is its parent's plus S·q, with S for the axes. This puts that into its rows and
// columns, and leaves those of q in their place.
template <int Axes>
void BlockMatrix::takeJointCoordinates(Index place) {
    const Index index = hangings_[place].joint;
    const Index parentPlace = hangings_[place].parentPlace;
    const Index parentBlock = hangings_[place].parentBlock;
    const TreeJoint& joint = trees_->joints[index];
    const Block& own = diagonal_[place];
    std::array<Spatial, Axes> rows; // NOLINT(*-member-init): filled at once
    forEachOf<Axes>([&](auto i) __attribute__((always_inline)) {
        rows[i] = joint.axes[i] * own;
        Numbers entries{};
        forEachOf<Axes>([&](auto j) { entries[j] = dot(rows[i], joint.axes[j]); });
        diagonal_[nodes_ + index][i] += spatialOf(entries);
    });
    for (Index block = elimination_.firstBlock(place); block < elimination_.firstBlock(place + 1); ++block) {
        if (filled_[block] == 0)
            continue;
        if (block == parentBlock) {
            diagonal_[parentPlace] += upper_[block];
            diagonal_[parentPlace] += transposed(symmetric_ ? upper_[block] : lower_[block]);
        } else if (parentPlace != noIndex) {
            handOn(block, parentPlace);
        }
        takeAlongAxes<Axes>(upper_[block], joint);
        if (!symmetric_)
            takeAlongAxes<Axes>(lower_[block], joint);
    }
    if (parentPlace == noIndex)
        return;
    diagonal_[parentPlace] += own;
    const bool touchesParent = std::exchange(filled_[parentBlock], 1) != 0;
    const auto include = [&](Spatial& sum, const Spatial& row) { sum = touchesParent ? sum + row : row; };
    forEachOf<Axes>([&](auto i) __attribute__((always_inline)) {
        include(upper_[parentBlock][i], rows[i]);
        if (!symmetric_)
            include(lower_[parentBlock][i], own * joint.axes[i]);
    });
}

// Only the first `Count` rows of the pivot and of the place's blocks count.
template <int Count>
FERRETSIM_INLINE void BlockMatrix::factorPivot(Index place, Block& pivot) {
    const Index node = elimination_.nodeAt(place);
    factorDiagonal<Count>(pivot, trees_->has(node) ? trees_->nodes[node].leastInertia : 1);
    const Index end = elimination_.firstBlock(place + 1);
    for (Index block = elimination_.firstBlock(place); block < end; ++block) {
        if (filled_[block] == 0)
            continue;
        substituteForward<Count>(upper_[block], [&](int i, int j) { return pivot[i][j]; });
        if (!symmetric_)
            substituteForward<Count>(lower_[block], [&](int i, int j) { return pivot[j][i] * pivot[j][j]; });
    }
}

template <int Count>
void BlockMatrix::eliminate(Index place, Block& pivot) {
    factorPivot<Count>(place, pivot);
    const auto overPivots = [&](const Block& block) {
        std::array<Spatial, Count> rows; // NOLINT(*-member-init): filled at once
        forEachOf<Count>([&](auto k) { rows[k] = block[k] * pivot[k][k]; });
        return rows;
    };
    const Index end = elimination_.firstBlock(place + 1);
    for (Index block = elimination_.firstBlock(place); Count > 0 && block < end; ++block) {
        if (filled_[block] == 0)
            continue;
        const Index next = elimination_.placeAfter(block);
        const auto column = overPivots(symmetric_ ? upper_[block] : lower_[block]);
        addOuterProducts<-1>(diagonal_[next], column.data(), upper_[block].data(), Count);
        if (block + 1 == end)
            break;
        const auto row = symmetric_ ? column : overPivots(upper_[block]);
        Index target = elimination_.firstBlock(next);
        for (Index other = block + 1; other < end; ++other) {
            if (filled_[other] == 0)
                continue;
            while (elimination_.placeAfter(target) != elimination_.placeAfter(other))
                ++target;
            fill(target);
            addOuterProducts<-1>(upper_[target], column.data(), upper_[other].data(), Count);
            if (!symmetric_)
                addOuterProducts<-1>(lower_[target], row.data(), lower_[other].data(), Count);
        }
    }
}

template <int Count>
FERRETSIM_INLINE void BlockMatrix::passForward(Index place, const Block& pivot, Spatial& own,
                                               std::span<Spatial> x) const {
    Numbers known = numbersOf(own);
    substituteForward<Count>(known, [&](int i, int j) { return pivot[i][j]; });
    own = spatialOf(known);
    forEachOf<Count>([&](auto k) { known[k] *= pivot[k][k]; });
    const std::vector<Block>& lower = symmetric_ ? upper_ : lower_;
    for (Index block = elimination_.firstBlock(place); block < elimination_.firstBlock(place + 1); ++block) {
        if (filled_[block] == 0)
            continue;
        Spatial& later = x[elimination_.nodeAt(elimination_.placeAfter(block))];
        Spatial rest = later;
        forEachOf<Count>([&](auto k) { rest -= lower[block][k] * known[k]; });
        later = rest;
    }
}

template <int Count>
FERRETSIM_INLINE void BlockMatrix::passBack(Index place, const Block& pivot, Spatial& own,
                                            std::span<Spatial> x) const {
    Numbers sums = numbersOf(own);
    for (Index block = elimination_.firstBlock(place); block < elimination_.firstBlock(place + 1); ++block) {
        const Spatial& later = x[elimination_.nodeAt(elimination_.placeAfter(block))];
        if (filled_[block] != 0)
            forEachOf<Count>([&](auto k) { sums[k] -= dot(upper_[block][k], later); });
    }
    forEachOf<Count>([&](auto fromEnd) __attribute__((always_inline)) {
        constexpr int k = Count - 1 - decltype(fromEnd)::value;
        sums[k] *= pivot[k][k];
        forEachOf<k>([&](auto i) __attribute__((always_inline)) { sums[i] -= pivot[i][k] * sums[k]; });
    });
    own = spatialOf(sums);
}

void BlockMatrix::solveInPlace(std::span<Spatial> x) const {
    for (Index place = 0; place < nodes_; ++place) {
        const Index index = hangings_[place].joint;
        if (index == noIndex) {
            if (used_[place] != 0)
                passForward<6>(place, diagonal_[place], x[elimination_.nodeAt(place)], x);
            continue;
        }
        const TreeJoint& joint = trees_->joints[index];
        const Spatial push = x[joint.node];
        if (joint.parent != noIndex)
            x[joint.parent] += push;
        withAxisCount(
            joint, [&](auto axes) __attribute__((always_inline)) {
                Numbers along{};
                forEachOf<axes>([&](auto i) { along[i] = dot(joint.axes[i], push); });
                passForward<axes>(place, diagonal_[nodes_ + index], x[nodes_ + index] += spatialOf(along), x);
            });
    }
    for (Index place = nodes_; place-- > 0;) {
        const Index index = hangings_[place].joint;
        if (index == noIndex) {
            if (used_[place] != 0)
                passBack<6>(place, diagonal_[place], x[elimination_.nodeAt(place)], x);
            continue;
        }
        const TreeJoint& joint = trees_->joints[index];
        Spatial velocity = joint.parent == noIndex ? Spatial{} : x[joint.parent];
        withAxisCount(
            joint, [&](auto axes) __attribute__((always_inline)) {
                Spatial& rates = x[nodes_ + index];
                passBack<axes>(place, diagonal_[nodes_ + index], rates, x);
                forEachOf<axes>([&](auto i) { velocity += joint.axes[i] * rates[i]; });
            });
        x[joint.node] = velocity;
    }
}

} // namespace ferretsim
