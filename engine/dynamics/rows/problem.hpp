// What contacts, joints and all other constraints ask of one solve, in terms that know none of them.
//
// A node's velocity is v + S·z, where S·Sᵀ is its inverse mass. In the coordinates z every node has unit
// mass, and a locked axis needs no case of its own. A row has a Jacobian J in those coordinates for each node
// of its constraint. Its impulse λ adds Jᵀ·λ to z, which adds J·z to its rate. The nodes of a tree of joints
// have other coordinates and masses: see articulation.hpp.
#pragma once

#include "dynamics/rows/articulation.hpp"

#include <span>
#include <vector>

namespace ferretsim {

/// Asks for error + compliance·impulse = 0, as far as its bounds or its cone allow.
struct Row {
    double error = 0; ///< its rate less its target
    double impulse = 0;
    double compliance = 0;
    double lower = 0;
    double upper = 0;
    /// The rate that a unit impulse would give it if its bodies were free. A row with none takes no part. It
    /// only ever sets a scale.
    float mobility = 0;
    bool holds = false; ///< whether its equation is expected to hold, with the impulse off its bounds

    [[nodiscard]] bool isUnbounded() const { return lower == -infinity && upper == infinity; }
    [[nodiscard]] bool canChange() const { return mobility > 0 && lower < upper; }

    void setBounds(double low, double high) {
        lower = low;
        upper = high;
        holds = impulse > low && impulse < high;
    }
};

/// One node's part in a row.
struct RowTerm {
    Spatial jacobian;
    double mobility;
};

/// Up to three rows of friction. The length of their impulses is at most the coefficient times the load,
/// which is the sum of the impulses of their constraint's bounded rows.
struct Cone {
    Index firstRow = 0;
    int size = 0;
    double coefficient = 0;
    bool sticks = false; ///< whether it is expected to
};

/// One number of each of a cone's rows, padded with zeros.
template <class Get>
FERRETSIM_INLINE Vec3 acrossCone(const Cone& cone, const Get& get) {
    return {get(cone.firstRow), cone.size > 1 ? get(cone.firstRow + 1) : 0,
            cone.size > 2 ? get(cone.firstRow + 2) : 0};
}

/// The reverse: calls visit(row, its number) for each.
template <class Visit>
FERRETSIM_INLINE void forRowsOf(const Cone& cone, const Vec3& numbers, const Visit& visit) {
    visit(cone.firstRow, numbers.x);
    if (cone.size > 1)
        visit(cone.firstRow + 1, numbers.y);
    if (cone.size > 2)
        visit(cone.firstRow + 2, numbers.z);
}

/// Rows that act on the same nodes: first those with bounds, and then those of its cones.
struct Constraint {
    Index firstRow = 0;
    Index firstNode = 0;     ///< in Problem::nodes
    Index firstJacobian = 0; ///< they go by node, and for each node by row
    Index firstCone = 0;
    std::uint8_t boundedCount = 0;
    std::uint8_t rowCount = 0;
    std::uint8_t nodeCount = 0;
    std::uint8_t coneCount = 0;
    float massRatio = 1;     ///< the mass of all the problem's nodes over that of its lightest
    float mostStiffness = 0; ///< κ times that, which leaves the factor enough digits

    [[nodiscard]] Index endBounded() const { return firstRow + boundedCount; }
    [[nodiscard]] Index endCone() const { return firstCone + coneCount; }
};

class Problem {
public:
    static constexpr int mostRowsInConstraint = 24;

    std::vector<Constraint> constraints;
    std::vector<Row> rows;
    std::vector<Cone> cones;
    std::vector<Index> nodes;
    std::vector<Spatial> jacobians;
    std::vector<double> masses; ///< kg, for each body's node, and then for each pad's
    Articulations trees;        ///< the node of each of their joints follows those of the bodies

    std::vector<Spatial> changes;    ///< z, for each node: what solves have added
    std::vector<Spatial> imbalances; ///< the impulses that they have added, less the momentum of that

    /// For when `masses` has been set, and the trees have their joints.
    void weigh();

    /// Starts again with no constraints.
    void clear();

    /// For a large problem, which would otherwise need twice its memory as it grows.
    void reserve(std::size_t constraintCount, std::size_t rowCount, std::size_t termCount);

    /// Adds a constraint on those nodes, whose rows and cones the caller then adds. Returns its index.
    Index beginConstraint(std::span<const Index> constrained, int rowCount);

    /// Adds a row to the latest constraint, with a term for each of its nodes.
    template <class... Terms>
    FERRETSIM_INLINE void addRow(const Terms&... terms) {
        Spatial* jacobian = nextJacobian_++;
        ((*jacobian = terms.jacobian, jacobian += stride_), ...);
        const double mobility = (terms.mobility + ...);
        rows.emplace_back().mobility = mobility > leastMobility_ ? static_cast<float>(mobility) : 0;
    }

    /// The same, for any number of nodes.
    void addRowOf(std::span<const RowTerm> terms);

    /// Makes a cone of the latest rows.
    void closeCone(int size);

    /// Of a body's node. The momentum that this takes is left as an imbalance.
    FERRETSIM_INLINE void changeVelocity(Index node, const Spatial& change) {
        changes[node] += change;
        imbalances[node] -= trees.has(node) ? change * trees.nodes[node].inertia : change;
    }

    /// Likewise of the node of one of the trees' joints.
    FERRETSIM_INLINE void changeRates(Index joint, const Spatial& change) {
        const auto& inertia = trees.joints[joint].inertia;
        changes[nodeOfTreeJoint(joint)] += change;
        imbalances[nodeOfTreeJoint(joint)] -=
            inertia[0] * change[0] + inertia[1] * change[1] + inertia[2] * change[2];
    }

    /// The trees' locks take up all of the imbalances that they can, which gives their impulses. Returns the
    /// most that is left on any node, as the speed in m/s that has the same energy.
    double settle();

    [[nodiscard]] Index mostNodesInConstraint() const { return mostNodes_; }
    [[nodiscard]] Index bodyCount() const { return countOf(masses); }
    [[nodiscard]] Index nodeOfTreeJoint(Index joint) const { return bodyCount() + joint; }
    /// The node itself, or the one that hangs by the joint whose node it is.
    [[nodiscard]] Index bodyAt(Index node) const {
        return node < bodyCount() ? node : trees.joints[node - bodyCount()].node;
    }

    [[nodiscard]] std::span<const Index> nodesOf(const Constraint& constraint) const {
        return {nodes.data() + constraint.firstNode, constraint.nodeCount};
    }
    [[nodiscard]] std::span<Row> rowsOf(const Constraint& constraint) {
        return {rows.data() + constraint.firstRow, constraint.rowCount};
    }
    [[nodiscard]] std::span<Cone> conesOf(const Constraint& constraint) {
        return {cones.data() + constraint.firstCone, constraint.coneCount};
    }
    [[nodiscard]] double loadOf(const Constraint& constraint) const {
        double load = 0;
        for (Index row = constraint.firstRow; row < constraint.endBounded(); ++row)
            load += rows[row].impulse;
        return load;
    }
    [[nodiscard]] Vec3 impulseOf(const Cone& cone) const {
        return acrossCone(cone, [&](Index row) { return rows[row].impulse; });
    }
    [[nodiscard]] Vec3 errorOf(const Cone& cone) const {
        return acrossCone(cone, [&](Index row) { return rows[row].error; });
    }
    /// One for each row.
    [[nodiscard]] const Spatial* jacobiansOf(const Constraint& constraint, int node) const {
        return jacobians.data() + constraint.firstJacobian + node * constraint.rowCount;
    }

    /// Tells a solver whether the Jacobians and inertias are those that it knows.
    [[nodiscard]] std::uint64_t edition() const { return edition_; }
    void noteNewInertia() { ++edition_; }

private:
    std::vector<double> inverseMasses_; ///< for each node; a joint's own counts as its lighter end
    Spatial* nextJacobian_ = nullptr;
    int stride_ = 0;
    double totalMass_ = 0;
    double leastMobility_ = 0;
    Index jacobianCount_ = 0;
    Index mostNodes_ = 0;
    std::uint64_t edition_ = 0;
};

} // namespace ferretsim
