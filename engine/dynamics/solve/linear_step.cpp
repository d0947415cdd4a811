#include "dynamics/solve/linear_step.hpp"

#include "dynamics/settings.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

template <class Visit>
FERRETSIM_INLINE void forCouplings(std::span<const Index> nodes, const Visit& visit) {
    for (std::size_t i = 0; i < nodes.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            visit(Coupling{nodes[j], nodes[i]});
}

/// Adds that share of Jᵀ·shifts to the sums, for the rows of one constraint.
FERRETSIM_INLINE void pushNodes(const Problem& problem, const Constraint& constraint, const LinearRow* laws,
                                double share, Spatial* sums) {
    const Spatial* jacobian = problem.jacobiansOf(constraint, 0);
    for (const Index node : problem.nodesOf(constraint)) {
        Spatial sum = *jacobian++ * laws[0].shift;
        for (int row = 1; row < constraint.rowCount; ++row)
            sum += *jacobian++ * laws[row].shift;
        sums[node] += sum * share;
    }
}

} // namespace

void LinearStep::restart(double budget) {
    budget_ = budget;
    arranged_ = factored_ = false;
}

void LinearStep::prepare(const Problem& problem) {
    if (std::exchange(edition_, problem.edition()) != problem.edition())
        factored_ = false;
    nodeCount_ = problem.bodyCount();
    // Contacts join a problem as they are needed, and growing with it would leave a large one's copies
    // behind.
    rows.reserve(problem.rows.capacity());
    cones.reserve(problem.cones.capacity());
    left_.resize(std::size_t{problem.mostNodesInConstraint()} * Problem::mostRowsInConstraint);
    right_.resize(left_.size());
    rows.resize(problem.rows.size());
    cones.resize(problem.cones.size());
}

bool LinearStep::affordsDrag() const {
    const double most = solverSettings.newton.mostUnsymmetricWork;
    return arranged_ ? matrix_.work() <= most : square(static_cast<double>(nodeCount_)) <= most;
}

FERRETSIM_INLINE void LinearStep::findRates(const Problem& problem, const Constraint& constraint) {
    LinearRow* laws = &rows[constraint.firstRow];
    const Spatial* jacobian = problem.jacobiansOf(constraint, 0);
    const std::span<const Index> nodes = problem.nodesOf(constraint);
    const Spatial first = velocities_[nodes.front()];
    for (int row = 0; row < constraint.rowCount; ++row)
        laws[row].rate = dot(*jacobian++, first);
    for (const Index node : nodes.subspan(1)) {
        const Spatial velocity = velocities_[node];
        for (int row = 0; row < constraint.rowCount; ++row)
            laws[row].rate += dot(*jacobian++, velocity);
    }
}

FERRETSIM_INLINE void LinearStep::findImpulses(const Problem& problem, const Constraint& constraint) {
    double loadChange = 0;
    for (LinearRow& row : std::span(rows).subspan(constraint.firstRow, constraint.boundedCount)) {
        row.shift -= row.gain * row.rate;
        loadChange -= row.gain * row.rate;
    }
    for (Index index = constraint.firstCone; index < constraint.endCone(); ++index) {
        const Cone& cone = problem.cones[index];
        const LinearCone& law = cones[index];
        const Vec3 answer =
            acrossCone(cone, [&](Index row) { return rows[row].rate; }) * rows[cone.firstRow].gain;
        const Vec3 change =
            law.direction * (law.drag * loadChange + law.relief * dot(answer, law.direction)) - answer;
        forRowsOf(cone, change, [&](Index row, double part) { rows[row].shift += part; });
    }
}

void LinearStep::gatherShifts(const Problem& problem) {
    velocities_ = problem.imbalances;
    for (const Constraint& constraint : problem.constraints)
        pushNodes(problem, constraint, &rows[constraint.firstRow], 1, velocities_.data());
}

void LinearStep::solve(Problem& problem, bool sameGains) {
    if (!factored_ || !sameGains)
        factor(problem);
    gatherShifts(problem);
    matrix_.solveInPlace(velocities_);
    for (const Constraint& constraint : problem.constraints) {
        findRates(problem, constraint);
        findImpulses(problem, constraint);
    }
}

// What the linear solve has lost to rounding stays in the imbalances, and the next step takes it up.
void LinearStep::take(Problem& problem, double share) {
    for (const Constraint& constraint : problem.constraints)
        pushNodes(problem, constraint, &rows[constraint.firstRow], share, problem.imbalances.data());
    for (Index index = 0; index < countOf(rows); ++index) {
        problem.rows[index].impulse += rows[index].shift * share;
        problem.rows[index].error += rows[index].rate * share;
    }
    for (Index node = 0; node < nodeCount_; ++node)
        problem.changeVelocity(node, velocities_[node] * share);
    for (Index joint = 0; joint < countOf(problem.trees.joints); ++joint)
        problem.changeRates(joint, velocities_[nodeCount_ + joint] * share);
}

void LinearStep::push(Problem& problem) {
    gatherShifts(problem);
    if (!problem.trees.empty()) {
        masses_.arrange(nodeCount_, {}, problem.trees);
        masses_.reset(true);
        masses_.factor();
        masses_.solveInPlace(velocities_);
    }
    for (const Constraint& constraint : problem.constraints)
        findRates(problem, constraint);
    take(problem, 1);
}

void LinearStep::moveTo(Problem& problem, std::span<const double> impulses) {
    for (Index row = 0; row < countOf(rows); ++row)
        rows[row].shift = impulses[row] - problem.rows[row].impulse;
    push(problem);
}

void LinearStep::shutTrees(Problem& problem) {
    velocities_.assign(problem.changes.size(), Spatial{});
    for (auto joint = problem.trees.joints.rbegin(); joint != problem.trees.joints.rend(); ++joint) {
        const Spatial carried = joint->parent == noIndex ? Spatial{} : velocities_[joint->parent];
        velocities_[joint->node] = carried - std::exchange(joint->error, Spatial{});
        problem.changeVelocity(joint->node, velocities_[joint->node]);
    }
    problem.trees.widestError = 0;
    for (const Constraint& constraint : problem.constraints) {
        if (problem.nodesOf(constraint).front() >= nodeCount_)
            continue;
        findRates(problem, constraint);
        for (Index row = constraint.firstRow; row < constraint.firstRow + constraint.rowCount; ++row)
            problem.rows[row].error += rows[row].rate;
    }
}

// Friction has a gain only under a load.
FERRETSIM_INLINE bool LinearStep::hasGain(const Constraint& constraint) const {
    for (const LinearRow& row : std::span(rows).subspan(constraint.firstRow, constraint.rowCount))
        if (row.gain > 0)
            return true;
    return false;
}

// Most contacts of a moving body are not loaded, and leaving them out keeps the factor sparse. The pattern is
// kept for as long as it has room for those that are.
void LinearStep::arrange(Problem& problem) {
    couplings_.clear();
    for (const Constraint& constraint : problem.constraints)
        if (constraint.nodeCount > 1 && hasGain(constraint))
            forCouplings(problem.nodesOf(constraint), [&](Coupling each) { couplings_.push_back(each); });
    if (!arranged_ ||
        !std::ranges::all_of(couplings_, [&](Coupling each) { return matrix_.hasRoomFor(each); }))
        matrix_.arrange(nodeCount_, couplings_, problem.trees);
    arranged_ = true;
}

void LinearStep::factor(Problem& problem) {
    arrange(problem);
    matrix_.reset(std::ranges::all_of(cones, [](const LinearCone& cone) { return cone.drag == 0; }));
    for (const Constraint& constraint : problem.constraints) {
        if (const Index node = problem.nodesOf(constraint).front(); node >= nodeCount_) {
            for (int row = 0; row < constraint.rowCount; ++row)
                if (const double gain = rows[constraint.firstRow + row].gain; gain > 0)
                    matrix_.addAtJoint(node, problem.jacobiansOf(constraint, 0)[row], gain);
        } else if (hasGain(constraint)) {
            addToMatrix(problem, constraint);
        }
    }
    matrix_.factor();
    budget_ -= 1;
    factored_ = true;
}

// Each row with a gain adds an outer product: the direction in which it pushes, times its gain and Jacobian.
// A loaded point of a sliding contact pushes along its normal and along the friction that it drags with it.
void LinearStep::addToMatrix(Problem& problem, const Constraint& constraint) {
    constexpr int stride = Problem::mostRowsInConstraint;
    const LinearRow* laws = &rows[constraint.firstRow];
    int count = 0;
    for (int node = 0; node < constraint.nodeCount; ++node) {
        const Spatial* jacobians = problem.jacobiansOf(constraint, node);
        Spatial* left = &left_[node * stride];
        Spatial* right = &right_[node * stride];
        Spatial dragged{};
        count = 0;
        for (Index index = constraint.firstCone; index < constraint.endCone(); ++index) {
            const Cone& cone = problem.cones[index];
            const LinearCone& law = cones[index];
            const Spatial* own = jacobians + (cone.firstRow - constraint.firstRow);
            const double gain = rows[cone.firstRow].gain;
            Spatial along{};
            forRowsOf(cone, law.direction,
                      [&](Index row, double part) { along += own[row - cone.firstRow] * part; });
            dragged += along * law.drag;
            if (gain == 0)
                continue;
            if (cone.size == 2 && law.relief == 1) { // only the one direction across the slip has a gain
                left[count] = own[0] * law.direction.y - own[1] * law.direction.x;
                right[count] = left[count] * gain;
                ++count;
                continue;
            }
            forRowsOf(cone, law.direction * law.relief, [&](Index row, double relief) {
                left[count] = own[row - cone.firstRow];
                right[count] = (left[count] - along * relief) * gain;
                ++count;
            });
        }
        for (int row = 0; row < constraint.boundedCount; ++row) {
            if (laws[row].gain > 0) {
                left[count] = jacobians[row] + dragged;
                right[count++] = jacobians[row] * laws[row].gain;
            }
        }
    }
    matrix_.add(problem.nodesOf(constraint), left_.data(), right_.data(), stride, count);
}

} // namespace ferretsim
