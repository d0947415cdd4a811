#pragma once

#include "dynamics/constraints/gears.hpp"
#include "dynamics/constraints/gimbals.hpp"
#include "dynamics/constraints/joint_trees.hpp"
#include "support/disjoint_sets.hpp"

namespace ferretsim {

/// An island's joints while the exact driver advances it.
class JointSet {
public:
    std::vector<JointLink> links;
    std::vector<JointFreedom> freedoms;
    std::vector<JointLaw> laws;
    GearSet gears;
    Gimbals gimbals;

    [[nodiscard]] bool empty() const { return links.empty(); }
    [[nodiscard]] bool hasLoop() const { return hasLoop_; }
    [[nodiscard]] bool mayBreak() const { return mayBreak_; }
    /// Whether it has a gear or a joint in no tree, whose locks are met only as well as any rows are.
    [[nodiscard]] bool hasLockRows() const { return lockRows_ > 0; }
    [[nodiscard]] std::size_t rowCount() const { return lockRows_ + laws.size(); }

    [[nodiscard]] std::span<JointFreedom> freedomsOf(const JointLink& link) {
        return std::span(freedoms).subspan(link.firstFreedom, link.endFreedom - link.firstFreedom);
    }
    [[nodiscard]] std::span<const JointFreedom> freedomsOf(const JointLink& link) const {
        return std::span(freedoms).subspan(link.firstFreedom, link.endFreedom - link.firstFreedom);
    }
    [[nodiscard]] std::span<JointLaw> lawsOf(const JointFreedom& freedom) {
        return {laws.data() + freedom.firstLaw, freedom.endLaw - freedom.firstLaw};
    }
    [[nodiscard]] std::span<const JointLaw> lawsOf(const JointFreedom& freedom) const {
        return {laws.data() + freedom.firstLaw, freedom.endLaw - freedom.firstLaw};
    }
    /// Null if it has none.
    [[nodiscard]] const JointLaw* motorOf(const JointLink& link) const {
        return link.driven == noIndex ? nullptr : &laws[freedoms[link.driven].endLaw - 1];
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

    /// These two go round every solve, and pass on what has no row.
    void beforeSolve(Problem& problem, const NodeSet& nodes);
    void afterSolve(Problem& problem);

    /// For when that is added to the freedom's rate, as its laws see it.
    void yield(const JointFreedom& freedom, double change) {
        for (JointLaw& law : lawsOf(freedom))
            law.fixed -= law.inertia * change;
    }

    /// Notes that a trial has taken a joint past a limit that had no row. The next problem has rows for all.
    void noteOverrun() { hasOverrun_ = reachesAllLimits_ = true; }
    /// Whether that has happened to this problem.
    [[nodiscard]] bool hasOverrun() const { return hasOverrun_; }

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
    void addFreedom(JointLink& link, std::span<const JointRow> rows, const JointState& state);
    void findLoops(const NodeSet& nodes);
    void follow(JointLink& link, const NodeSet& nodes, double tau);
    Index numberRows(JointFreedom& freedom, Index first, bool inTree);
    void addRows(JointLink& link, Problem& problem, const NodeSet& nodes);
    void addTreeRows(JointLink& link, Problem& problem, const NodeSet& nodes);
    template <class ImpulseOf>
    Wrench<double> resultant(const JointLink& link, const Spatial& ofLocks, const ImpulseOf& impulseOf) const;
    double account(JointLink& link, const Problem& problem) const;

    const Island* island_ = nullptr;
    JointTrees trees_;
    DisjointSets sets_;
    std::size_t lockRows_ = 0;
    bool hasLoop_ = false;
    bool mayBreak_ = false;
    bool reachesAllLimits_ = false;
    bool hasOverrun_ = false;
};

} // namespace ferretsim
