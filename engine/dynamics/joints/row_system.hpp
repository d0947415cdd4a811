#pragma once

#include "dynamics/exact/batch_nodes.hpp"
#include "dynamics/joints/joint_geometry.hpp"
#include "dynamics/joints/joint_pattern.hpp"
#include "dynamics/joints/sparse_factor.hpp"

namespace ferretsim {

/// One equation in each lane: J·v + compliance·impulse = goal, with the impulse kept within its bounds.
template <class L>
struct Row {
    RowJacobian<L> jacobian;
    L goal;
    L compliance;
    L impulse;
    L lower, upper;
    MaskOf<L> pinned; ///< the impulse is at a bound, and the equation is let go
    L mobility;       ///< its diagonal entry of J·M⁻¹·Jᵀ
};

/// Solves all the rows of a batch at once, by a sparse factorisation. Bounds are an active set: a row that
/// passes one is pinned there and left out of the factor, until its residual points inward.
template <class L>
class RowSystem {
public:
    using Mask = MaskOf<L>;
    using Motion = Twist<L> BatchNode<L>::*;

    std::vector<Row<L>> rows;

    void setPattern(const JointPattern& pattern) {
        pattern_ = &pattern;
        rows.resize(pattern.rows.size());
        steps_.resize(rows.size());
        factored_.resize(rows.size());
    }

    /// To be called when the Jacobians or the masses have changed.
    void assemble(const BatchNodes<L>& nodes) {
        entries_.assign(pattern_->matrix.rows.size(), 0.0);
        const Index* product = pattern_->products.data();
        Index begin = 0;
        for (const JointPattern::Meeting& meeting : pattern_->meetings) {
            const InverseMass<L>& mass = nodes[meeting.node].mass;
            if (pushes_.size() < meeting.endHold - begin)
                pushes_.resize(meeting.endHold - begin);
            for (Index i = 0; begin < meeting.endHold; ++begin, ++i) {
                const JointPattern::Hold& hold = pattern_->holds[begin];
                const RowJacobian<L>& jacobian = rows[hold.row].jacobian;
                pushes_[i] = hold.isA ? Wrench<L>{jacobian.linear, jacobian.angularA}
                                      : Wrench<L>{-jacobian.linear, jacobian.angularB};
                const Twist<L> response = mass * pushes_[i];
                if (pattern_->rows[hold.row].isAngular())
                    for (Index j = 0; j <= i; ++j)
                        entries_[*product++] += dot(pushes_[j].angular, response.angular);
                else
                    for (Index j = 0; j <= i; ++j)
                        entries_[*product++] += dot(pushes_[j].linear, response.linear) +
                                                dot(pushes_[j].angular, response.angular);
            }
        }
        for (Index row = 0; row < countOf(rows); ++row)
            rows[row].mobility = entries_[pattern_->matrix.columnStarts[row]];
        stale_ = true;
    }

    /// Adds to the nodes' motion what these impulses, one for each row, would do.
    template <class ImpulseOf>
    void push(BatchNodes<L>& nodes, Motion motion, const ImpulseOf& impulseOf) const {
        for (const JointPattern::Entry& joint : pattern_->joints) {
            RowJacobian<L> sum;
            for (Index row = joint.firstRow; row < joint.endRow; ++row) {
                const RowJacobian<L>& jacobian = rows[row].jacobian;
                const L impulse = impulseOf(row);
                sum = {sum.linear + jacobian.linear * impulse, sum.angularA + jacobian.angularA * impulse,
                       sum.angularB + jacobian.angularB * impulse};
            }
            BatchNode<L>& a = nodes[joint.nodeA];
            BatchNode<L>& b = nodes[joint.nodeB];
            a.*motion += a.mass * Wrench<L>{sum.linear, sum.angularA};
            b.*motion += b.mass * Wrench<L>{-sum.linear, sum.angularB};
        }
    }

    /// Meets the goals, starting from the impulses so far. Returns the largest residual that it found.
    L solve(BatchNodes<L>& nodes, Mask live) {
        constexpr int mostPasses = 12;
        L residual = 0.0;
        bool bounded = false;
        for (const Row<L>& row : rows)
            bounded = bounded || any((row.upper < infinity) || (row.lower > -infinity));
        if (bounded)
            pinAtBounds(nodes, live);
        for (int pass = 0; pass < mostPasses && any(live); ++pass) {
            factorIfStale();
            residual = max(residual, solveFreeRows(nodes, live));
            if (!bounded)
                break;
            const Mask pinned = pinAtBounds(nodes, live);
            // The later passes only pin, so that the set cannot go round in circles.
            live = pass < mostPasses / 2 ? pinned || release(nodes, live && !pinned) : pinned;
        }
        return residual;
    }

private:
    /// What the factor was made with.
    struct Factored {
        L compliance;
        Mask pinned;
    };

    /// Calls visit(index, residual) for each row.
    template <class Visit>
    FERRETSIM_INLINE void forResiduals(const BatchNodes<L>& nodes, const Visit& visit) const {
        for (const JointPattern::Entry& joint : pattern_->joints) {
            const Twist<L> a = nodes[joint.nodeA].velocity;
            const Twist<L> b = nodes[joint.nodeB].velocity;
            for (Index index = joint.firstRow; index < joint.endRow; ++index) {
                const Row<L>& row = rows[index];
                visit(index, row.goal - row.jacobian.rate(a, b) - row.compliance * row.impulse);
            }
        }
    }

    void factorIfStale() {
        for (Index i = 0; i < countOf(rows); ++i) {
            const Factored now{rows[i].compliance, rows[i].pinned};
            const Factored was = std::exchange(factored_[i], now);
            stale_ = stale_ || any(!equal(was.compliance, now.compliance) || (was.pinned && !now.pinned) ||
                                   (now.pinned && !was.pinned));
        }
        if (std::exchange(stale_, false))
            factor_.factor(pattern_->matrix, entries_, [&](Index row, L entry) {
                return select(rows[row].pinned, 0.0, entry + rows[row].compliance);
            });
    }

    L solveFreeRows(BatchNodes<L>& nodes, Mask live) {
        L worst = 0.0;
        forResiduals(nodes, [&](Index row, L residual) {
            steps_[row] = select(live && !rows[row].pinned, residual, 0.0);
            worst = max(worst, select(rows[row].mobility > 0.0, abs(steps_[row]), 0.0));
        });
        factor_.solveInPlace(pattern_->matrix, steps_.data());
        push(nodes, &BatchNode<L>::velocity, [&](Index row) {
            rows[row].impulse += steps_[row];
            return steps_[row];
        });
        return worst;
    }

    /// Brings back to its bound each impulse that is past it, or that is pinned and has been moved off it.
    /// Returns the lanes where a row was newly pinned.
    Mask pinAtBounds(BatchNodes<L>& nodes, Mask live) {
        Mask changed;
        Mask moved;
        for (Index i = 0; i < countOf(rows); ++i) {
            Row<L>& row = rows[i];
            const Mask outside = live && (row.impulse < row.lower || row.impulse > row.upper);
            changed = changed || (outside && !row.pinned);
            row.pinned = row.pinned || outside;
            const L bound = select(row.impulse - row.lower < row.upper - row.impulse, row.lower, row.upper);
            const L impulse = select(live && row.pinned, bound, row.impulse);
            steps_[i] = impulse - std::exchange(row.impulse, impulse);
            moved = moved || abs(steps_[i]) > 0.0;
        }
        if (any(moved))
            push(nodes, &BatchNode<L>::velocity, [&](Index row) { return steps_[row]; });
        return changed;
    }

    /// Returns the lanes where a row was let off its bound.
    Mask release(const BatchNodes<L>& nodes, Mask live) {
        constexpr double noise = 1e-10; // m/s or rad/s
        Mask changed;
        forResiduals(nodes, [&](Index index, L residual) {
            Row<L>& row = rows[index];
            const Mask inward = (residual > noise && row.impulse < row.upper) ||
                                (residual < -noise && row.impulse > row.lower);
            const Mask freed = live && row.pinned && inward;
            row.pinned = row.pinned && !freed;
            changed = changed || freed;
        });
        return changed;
    }

    const JointPattern* pattern_ = nullptr;
    std::vector<L> entries_;
    std::vector<L> steps_;
    std::vector<Wrench<L>> pushes_;
    std::vector<Factored> factored_;
    SparseFactor<L> factor_;
    bool stale_ = true;
};

} // namespace ferretsim
