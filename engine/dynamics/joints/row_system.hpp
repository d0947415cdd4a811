#pragma once

#include "dynamics/exact/batch_nodes.hpp"
#include "dynamics/joints/joint_geometry.hpp"
#include "dynamics/joints/joint_pattern.hpp"
#include "dynamics/joints/sparse_factor.hpp"

namespace ferretsim {

/// One equation in each lane: J·v + compliance·impulse = goal, with the impulse kept within its bounds.
template <class L>
struct Row {
    Vector3<L> direction;
    L goal;
    L compliance;
    L impulse;
    L lower, upper;
    MaskOf<L> pinned; ///< the impulse is at a bound, and the equation is let go
    L mobility;       ///< its diagonal entry of J·M⁻¹·Jᵀ

    /// J·v, from its joint's relative motion.
    [[nodiscard]] FERRETSIM_INLINE L rate(RowKind kind, const Twist<L>& relative) const {
        return kind.isAngular() ? dot(direction, relative.angular) : dot(direction, relative.linear);
    }
};

/// Solves all the rows of a batch at once, by a sparse factorisation. Bounds are an active set: a row that
/// passes one is pinned there and left out of the factor, until its residual points inward.
template <class L>
class RowSystem {
public:
    using Mask = MaskOf<L>;
    using Motion = Twist<L> BatchNode<L>::*;

    std::vector<Row<L>> rows;
    std::vector<JointArms<L>> arms; ///< for each joint

    void setPattern(const JointPattern& pattern) {
        pattern_ = &pattern;
        rows.resize(pattern.rows.size());
        arms.resize(pattern.joints.size());
        steps_.resize(rows.size());
        factored_.resize(rows.size());
        entries_.resize(pattern.matrix.entryCount);
        pushes_.resize(pattern.mostHolds);
    }

    /// To be called when the directions, the arms or the masses have changed.
    [[gnu::flatten, gnu::noinline]] void assemble(const BatchNodes<L>& nodes) {
        std::fill(entries_.begin(), entries_.end(), L(0.0));
        L* entries = entries_.data();
        const Index* product = pattern_->products.data();
        const JointPattern::Hold* holds = pattern_->holds.data();
        Index index = 0;
        for (const JointPattern::Meeting& meeting : pattern_->meetings) {
            const InverseMass<L>& mass = nodes[meeting.node].mass;
            Wrench<L>* end = pushes_.data();
            for (; index < meeting.endLinear; ++index) {
                const JointPattern::Hold& hold = holds[index];
                const Vector3<L> force = directionOf(hold);
                *end = {force, cross(hold.isA ? arms[hold.entry].a : arms[hold.entry].b, force)};
                const Twist<L> response = mass * *end++;
                for (const Wrench<L>* push = pushes_.data(); push != end; ++push)
                    entries[*product++] +=
                        dot(push->linear, response.linear) + dot(push->angular, response.angular);
            }
            for (; index < meeting.endHold; ++index) {
                end->angular = directionOf(holds[index]);
                const Vector3<L> response = mass.angular * (end++)->angular;
                for (const Wrench<L>* push = pushes_.data(); push != end; ++push)
                    entries[*product++] += dot(push->angular, response);
            }
        }
        for (Index row = 0; row < countOf(rows); ++row)
            rows[row].mobility = entries[pattern_->matrix.diagonals[row]];
        stale_ = true;
    }

    /// To be called when compliances, bounds or pins have been set from outside.
    void reviewRows() { reviewed_ = false; }

    /// The motion of a against b, at a joint's anchor.
    [[nodiscard]] FERRETSIM_INLINE Twist<L> relative(const BatchNodes<L>& nodes, Index entry) const {
        const JointPattern::Entry& joint = pattern_->joints[entry];
        return arms[entry].relative(nodes[joint.nodeA].velocity, nodes[joint.nodeB].velocity);
    }

    /// What these impulses, one for each of a joint's rows, add up to on a, about its anchor.
    template <class ImpulseOf>
    FERRETSIM_INLINE Wrench<L> resultant(const JointPattern::Entry& joint, const ImpulseOf& impulseOf) const {
        Wrench<L> sum;
        pattern_->forRows(joint, [&](Index row, RowKind kind) {
            const Vector3<L> part = rows[row].direction * impulseOf(row);
            if (kind.isAngular())
                sum.angular += part;
            else
                sum.linear += part;
        });
        return sum;
    }

    /// Adds to the nodes' motion what these impulses, one for each row, would do.
    template <class ImpulseOf>
    [[gnu::flatten]] void push(BatchNodes<L>& nodes, Motion motion, const ImpulseOf& impulseOf) const {
        const JointArms<L>* arm = arms.data();
        for (const JointPattern::Entry& joint : pattern_->joints)
            pushEnds(nodes, motion, joint, *arm++, resultant(joint, impulseOf));
    }

    /// Meets the goals, starting from the impulses so far. Returns the largest residual that it found.
    L solve(BatchNodes<L>& nodes, Mask live) {
        constexpr int mostPasses = 12;
        L residual = 0.0;
        review();
        pinAtBounds(nodes, live);
        for (int pass = 0; pass < mostPasses && any(live); ++pass) {
            factorIfStale();
            residual = max(residual, solveFreeRows(nodes, live));
            if (bounded_.empty())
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

    struct Bounded {
        Index entry;
        Index row;
    };

    /// `onA` is about the joint's anchor.
    FERRETSIM_INLINE static void pushEnds(BatchNodes<L>& nodes, Motion motion,
                                          const JointPattern::Entry& joint, const JointArms<L>& arm,
                                          const Wrench<L>& onA) {
        BatchNode<L>& a = nodes[joint.nodeA];
        BatchNode<L>& b = nodes[joint.nodeB];
        a.*motion += a.mass * Wrench<L>{onA.linear, onA.angular + cross(arm.a, onA.linear)};
        b.*motion = b.*motion - b.mass * Wrench<L>{onA.linear, onA.angular + cross(arm.b, onA.linear)};
    }

    [[nodiscard]] FERRETSIM_INLINE Vector3<L> directionOf(const JointPattern::Hold& hold) const {
        return rows[hold.row].direction * L(hold.isA ? 1.0 : -1.0);
    }

    [[nodiscard]] FERRETSIM_INLINE L residualOf(Index index, RowKind kind, const Twist<L>& motion) const {
        const Row<L>& row = rows[index];
        return row.goal - row.rate(kind, motion) - row.compliance * row.impulse;
    }

    /// Finds the rows that have a bound, and whether the factor still fits.
    void review() {
        if (std::exchange(reviewed_, true))
            return;
        bounded_.clear();
        Mask changed;
        for (Index entry = 0; entry < countOf(arms); ++entry) {
            for (Index i = pattern_->joints[entry].firstRow; i < pattern_->joints[entry].endRow; ++i) {
                const Row<L>& row = rows[i];
                Factored& was = factored_[i];
                if (any((row.upper < infinity) || (row.lower > -infinity)))
                    bounded_.push_back({entry, i});
                changed = changed || !equal(was.compliance, row.compliance) || (was.pinned && !row.pinned) ||
                          (row.pinned && !was.pinned);
                was = {row.compliance, row.pinned};
            }
        }
        stale_ = stale_ || any(changed);
    }

    void factorIfStale() {
        review();
        if (std::exchange(stale_, false))
            factor_.factor(pattern_->matrix, entries_, [&](Index row, L entry) {
                return select(rows[row].pinned, 0.0, entry + rows[row].compliance);
            });
    }

    [[gnu::flatten]] L solveFreeRows(BatchNodes<L>& nodes, Mask live) {
        L worst = 0.0;
        for (Index entry = 0; entry < countOf(arms); ++entry) {
            const Twist<L> motion = relative(nodes, entry);
            pattern_->forRows(pattern_->joints[entry], [&](Index row, RowKind kind) {
                steps_[row] = select(live && !rows[row].pinned, residualOf(row, kind, motion), 0.0);
                worst = max(worst, select(rows[row].mobility > 0.0, abs(steps_[row]), 0.0));
            });
        }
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
        for (const auto [entry, index] : bounded_) {
            Row<L>& row = rows[index];
            const Mask outside = live && (row.impulse < row.lower || row.impulse > row.upper);
            changed = changed || (outside && !row.pinned);
            row.pinned = row.pinned || outside;
            const L bound = select(row.impulse - row.lower < row.upper - row.impulse, row.lower, row.upper);
            const L impulse = select(live && row.pinned, bound, row.impulse);
            const L step = impulse - std::exchange(row.impulse, impulse);
            if (!any(abs(step) > 0.0))
                continue;
            Wrench<L> push;
            (pattern_->rows[index].isAngular() ? push.angular : push.linear) = row.direction * step;
            pushEnds(nodes, &BatchNode<L>::velocity, pattern_->joints[entry], arms[entry], push);
        }
        if (any(changed))
            reviewRows();
        return changed;
    }

    /// Returns the lanes where a row was let off its bound.
    Mask release(const BatchNodes<L>& nodes, Mask live) {
        constexpr double noise = 1e-10; // m/s or rad/s
        Mask changed;
        for (const auto [entry, index] : bounded_) {
            Row<L>& row = rows[index];
            if (!any(live && row.pinned))
                continue;
            const L residual = residualOf(index, pattern_->rows[index], relative(nodes, entry));
            const Mask inward = (residual > noise && row.impulse < row.upper) ||
                                (residual < -noise && row.impulse > row.lower);
            const Mask freed = live && row.pinned && inward;
            row.pinned = row.pinned && !freed;
            changed = changed || freed;
        }
        if (any(changed))
            reviewRows();
        return changed;
    }

    const JointPattern* pattern_ = nullptr;
    std::vector<L> entries_;
    std::vector<L> steps_;
    std::vector<Wrench<L>> pushes_;
    std::vector<Factored> factored_;
    std::vector<Bounded> bounded_; ///< in some lane
    SparseFactor<L> factor_;
    bool stale_ = true;
    bool reviewed_ = false;
};

} // namespace ferretsim
