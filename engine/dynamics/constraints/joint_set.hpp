#pragma once

#include "dynamics/constraints/gears.hpp"
#include "dynamics/constraints/joint_trees.hpp"
#include "support/disjoint_sets.hpp"

namespace ferretsim {

/// A hinge's limits, spring, rotor and motor are rows one after another on one angle, which is found only
/// once.
class SharedValues {
public:
    explicit SharedValues(const JointGeometry<double>& geometry) : geometry_(geometry) {}

    [[nodiscard]] const JointGeometry<double>& geometry() const { return geometry_; }

    /// `twist` is near enough to count whole turns by.
    FERRETSIM_INLINE double of(const JointRow& row, double twist) {
        const bool isLock = row.kind.role == Role::Lock;
        if (isLock || !isKnown_ || row.kind.coordinate != coordinate_)
            value_ = geometry_.value(row.kind, row.expectedTwist(twist));
        isKnown_ = !isLock;
        coordinate_ = row.kind.coordinate;
        return value_;
    }

private:
    const JointGeometry<double>& geometry_;
    Coordinate coordinate_{};
    bool isKnown_ = false;
    double value_ = 0;
};

/// An island's joints while the exact driver advances it.
class JointSet {
public:
    std::vector<JointLink> links;
    std::vector<JointFreedom> freedoms;
    GearSet gears;

    [[nodiscard]] bool empty() const { return links.empty(); }
    [[nodiscard]] bool hasLoop() const { return hasLoop_; }
    [[nodiscard]] bool mayBreak() const { return mayBreak_; }
    /// Whether it has a gear or a joint in no tree, whose locks are met only as well as any rows are.
    [[nodiscard]] bool hasLockRows() const { return lockRows_ > 0; }
    [[nodiscard]] std::size_t rowCount() const { return lockRows_ + freedoms.size(); }

    [[nodiscard]] std::span<JointFreedom> freedomsOf(const JointLink& link) {
        return std::span(freedoms).subspan(link.firstFreedom, link.endFreedom - link.firstFreedom);
    }
    [[nodiscard]] std::span<const JointFreedom> freedomsOf(const JointLink& link) const {
        return std::span(freedoms).subspan(link.firstFreedom, link.endFreedom - link.firstFreedom);
    }
    /// Null if it has none.
    [[nodiscard]] const JointFreedom* motorOf(const JointLink& link) const {
        const std::span<const JointFreedom> own = freedomsOf(link);
        return !own.empty() && own.back().row.kind.role == Role::Motor ? &own.back() : nullptr;
    }

    /// Calls visit(row, coordinate) for each lock of a joint that is in no tree.
    template <class Visit>
    static void forLockRows(const JointLink& link, Problem& problem, const Visit& visit) {
        if (link.isInTree() || link.locks.count == 0)
            return;
        Row* row = problem.rowsOf(problem.constraints[link.constraint]).data();
        for (int coordinate = 0; coordinate < 6; ++coordinate)
            if (link.locks.mask[coordinate] != 0)
                visit(*row++, coordinate);
    }

    void load(const Island& island, NodeSet& nodes, Articulations& trees);
    /// For an island that has been advanced by that long, and whose joints have been placed since their last
    /// trial.
    void store(double seconds);

    /// Brings the rows up to the nodes' poses, after a drift of `tau`.
    void place(const NodeSet& nodes, double tau);
    /// The same, if the poses are those of the last trial.
    void arrive(const NodeSet& nodes, double tau);

    /// Starts the problem afresh, with the nodes and the joints.
    void begin(Problem& problem, NodeSet& nodes);

    /// These two go round every solve, and pass on the locks' errors and impulses.
    void beforeSolve(Problem& problem);
    void afterSolve(Problem& problem);

    /// Adds what the stored forces do to the nodes' reactions.
    void react(NodeSet& nodes) const;

    /// What the solve just made has it do to a, about its anchor.
    [[nodiscard]] Wrench<double> impulseOf(const JointLink& link, const Problem& problem) const;

    /// Adds a finished solve to what the joints have carried.
    void account(const Problem& problem);
    /// The same for a kick of `seconds`, whose impulses are kept as forces. They are the next one's first
    /// guess.
    void keepForces(const Problem& problem, double seconds);

    /// Breaks the joint that is most overloaded by the solve just made, `elapsed` into the island's interval,
    /// and fixes its impulses at the share that it could still pass on. Only one, since that may relieve the
    /// others. Returns whether the problem must be solved again.
    bool breakWeakest(Problem& problem, double elapsed);

    /// m; the farthest that any locked translation is from zero.
    [[nodiscard]] double widestGap() const;

private:
    void add(Index joint, const NodeSet& nodes, double islandMass);
    void addFreedoms(const JointRow& row, double force);
    void findLoops(const NodeSet& nodes);
    void follow(JointLink& link, const NodeSet& nodes, double tau);
    void addRows(JointLink& link, Problem& problem, const NodeSet& nodes);
    /// A body between two joints that is far lighter than others of its island.
    struct Gimbal {
        std::array<Index, 2> links{};
        Index joints = 0;
        bool isOne = false;
    };

    void findGimbals(const NodeSet& nodes);

    /// 1/(kg·m²); at most how readily one end of a joint turns that way.
    [[nodiscard]] double turningMobility(const JointLink& from, Index node, const Vec3& direction,
                                         const NodeSet& nodes) const;
    void addTreeRows(JointLink& link, Problem& problem, const NodeSet& nodes);
    template <class ImpulseOf>
    Wrench<double> resultant(const JointLink& link, const Spatial& ofLocks, const ImpulseOf& impulseOf) const;
    double account(JointLink& link, const Problem& problem) const;

    const Island* island_ = nullptr;
    JointTrees trees_;
    std::vector<Gimbal> gimbals_; ///< for each dynamic node
    DisjointSets sets_;
    std::size_t lockRows_ = 0;
    bool hasLoop_ = false;
    bool mayBreak_ = false;
};

} // namespace ferretsim
