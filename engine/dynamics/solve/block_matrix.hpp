#pragma once

#include "dynamics/rows/articulation.hpp"
#include "dynamics/solve/elimination.hpp"

namespace ferretsim {

/// The nodes' masses plus sums of outer products, in 6×6 blocks between nodes, and its factorisation L·D·U.
///
/// A node that hangs by a tree's joint is eliminated in the joint's few coordinates, and hands its blocks on
/// to its parent. Without contacts that is Featherstone's articulated-body algorithm.
///
/// It does not pivot. The matrix is positive definite but for sliding friction, and a factor that this spoils
/// only gives Newton's method a poor step.
class BlockMatrix {
public:
    /// Makes room for those couplings, and for those of the trees. It goes on reading the trees.
    void arrange(Index nodes, std::span<const Coupling> couplings, const Articulations& trees);

    [[nodiscard]] bool hasRoomFor(Coupling coupling) const;
    [[nodiscard]] double work() const { return elimination_.work(); }

    /// Leaves only the masses. A symmetric matrix takes half the time and half the memory.
    void reset(bool symmetric);

    /// Adds left[i][r]·right[j][r]ᵀ between each two of the nodes, for each r under `count`. The vectors of
    /// one node follow each other, and those of the next begin `stride` further on.
    void add(std::span<const Index> nodes, const Spatial* left, const Spatial* right, int stride, int count);

    /// Adds gain·row·rowᵀ at a joint's own node, which is coupled to no other.
    void addAtJoint(Index node, const Spatial& row, double gain) {
        const Spatial weighted = row * gain;
        addToHalf<1, 0>(diagonal_[node], &row, &weighted, 1);
    }

    void factor();

    /// `x` has one entry for each node, and then one for each of the trees' joints.
    void solveInPlace(std::span<Spatial> x) const;

private:
    /// Where a tree's joint has its blocks.
    struct Hanging {
        Index joint = noIndex;
        Index parentPlace = noIndex;
        Index parentBlock = noIndex;
    };

    Block& diagonalAt(Index place);
    void fill(Index block);
    void handOn(Index block, Index parentPlace);
    template <int Axes>
    void takeJointCoordinates(Index place);
    template <int Count>
    void factorPivot(Index place, Block& pivot);
    template <int Count>
    void eliminate(Index place, Block& pivot);
    template <int Count>
    void passForward(Index place, const Block& pivot, Spatial& own, std::span<Spatial> x) const;
    template <int Count>
    void passBack(Index place, const Block& pivot, Spatial& own, std::span<Spatial> x) const;

    Elimination elimination_;
    std::vector<Coupling> couplings_; ///< those that it was arranged for
    std::vector<Coupling> ties_;      ///< likewise, each node of a tree with its parent
    const Articulations* trees_ = nullptr;
    std::vector<Hanging> hangings_; ///< by place
    Index nodes_ = 0;
    bool symmetric_ = true;

    /// By place, and then by joint. Factored, it has L below, D·U above, and 1/D on its diagonal.
    std::vector<Block> diagonal_;
    std::vector<Block> upper_;         ///< D·U once it is factored
    std::vector<Block> lower_;         ///< transposed, and then L·D likewise. Unused if it is symmetric.
    std::vector<std::uint8_t> used_;   ///< by place: whether its rows differ from the identity's
    std::vector<std::uint8_t> filled_; ///< by block: whether it is other than zero
};

} // namespace ferretsim
