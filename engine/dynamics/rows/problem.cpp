#include "dynamics/rows/problem.hpp"

#include "dynamics/settings.hpp"

#include <algorithm>
#include <numeric>

namespace ferretsim {

void Problem::weigh() {
    totalMass_ = std::accumulate(masses.begin(), masses.end(), 0.0);
    inverseMasses_.clear();
    for (const double mass : masses)
        inverseMasses_.push_back(1 / mass);
    for (const TreeJoint& joint : trees.joints)
        inverseMasses_.push_back(
            max(inverseMasses_[joint.node], joint.parent == noIndex ? 0 : inverseMasses_[joint.parent]));
}

void Problem::clear() {
    constraints.clear();
    rows.clear();
    cones.clear();
    nodes.clear();
    jacobianCount_ = 0;
    changes.assign(masses.size() + trees.joints.size(), Spatial{});
    imbalances.assign(changes.size(), Spatial{});
    ++edition_;
}

void Problem::reserve(std::size_t constraintCount, std::size_t rowCount, std::size_t termCount) {
    constraints.reserve(constraintCount);
    cones.reserve(constraintCount);
    rows.reserve(rowCount);
    jacobians.reserve(termCount);
}

Index Problem::beginConstraint(std::span<const Index> constrained, int rowCount) {
    // A row along a locked axis is left with rounding error, which must not be taken for a way to move.
    constexpr double roundingShare = 1e-18;
    double inverseMass = 0;
    for (const Index node : constrained)
        inverseMass = max(inverseMass, inverseMasses_[node]);
    const SolverSettings::Newton& settings = solverSettings.newton;
    const double stiffest =
        min(settings.mostStiffness, settings.mostTreeStiffness * trees.faintestMass * inverseMass);
    leastMobility_ = roundingShare * inverseMass;
    constraints.push_back({.firstRow = countOf(rows),
                           .firstNode = countOf(nodes),
                           .firstJacobian = jacobianCount_,
                           .firstCone = countOf(cones),
                           .boundedCount = static_cast<std::uint8_t>(rowCount),
                           .rowCount = static_cast<std::uint8_t>(rowCount),
                           .nodeCount = static_cast<std::uint8_t>(constrained.size()),
                           .massRatio = static_cast<float>(totalMass_ * inverseMass),
                           .mostStiffness = static_cast<float>(stiffest)});
    for (const Index node : constrained)
        nodes.push_back(node);
    mostNodes_ = std::max(mostNodes_, countOf(constrained));
    jacobianCount_ += countOf(constrained) * rowCount;
    if (jacobians.size() < jacobianCount_)
        jacobians.resize(jacobianCount_);
    nextJacobian_ = &jacobians[constraints.back().firstJacobian];
    stride_ = rowCount;
    return countOf(constraints) - 1;
}

void Problem::addRowOf(std::span<const RowTerm> terms) {
    Spatial* jacobian = nextJacobian_++;
    double mobility = 0;
    for (const RowTerm& term : terms) {
        *jacobian = term.jacobian;
        jacobian += stride_;
        mobility += term.mobility;
    }
    rows.emplace_back().mobility = mobility > leastMobility_ ? static_cast<float>(mobility) : 0;
}

double Problem::settle() {
    double worst = 0;
    const auto include = [&](const Spatial& imbalance, Index node) {
        const double inertia = trees.has(node) ? trees.nodes[node].leastInertia : 1;
        if (const double squared = dot(imbalance, imbalance); !(squared <= worst * inertia * masses[node]))
            worst = squared / (inertia * masses[node]);
    };
    for (Index index = 0; index < countOf(trees.joints); ++index) {
        TreeJoint& joint = trees.joints[index];
        const Spatial passed = std::exchange(imbalances[joint.node], Spatial{});
        joint.impulse -= passed;
        if (joint.parent != noIndex)
            imbalances[joint.parent] += passed;
        const auto along = [&](int axis) {
            return axis < joint.axisCount ? dot(joint.axes[axis], passed) : 0;
        };
        include(imbalances[nodeOfTreeJoint(index)] += Spatial::of({along(0), along(1), along(2)}, {}),
                joint.node);
    }
    for (Index node = 0; node < bodyCount(); ++node)
        include(imbalances[node], node);
    return sqrt(worst);
}

// Friction is the same in every direction, so its rows share one mobility.
void Problem::closeCone(int size) {
    const std::span<Row> members = std::span(rows).last(size);
    float mobility = 0;
    for (const Row& row : members)
        mobility = std::max(mobility, row.mobility);
    for (Row& row : members)
        row.mobility = mobility;
    cones.push_back({.firstRow = countOf(rows) - size, .size = size});
    Constraint& constraint = constraints.back();
    constraint.boundedCount = static_cast<std::uint8_t>(constraint.boundedCount - size);
    ++constraint.coneCount;
}

} // namespace ferretsim
