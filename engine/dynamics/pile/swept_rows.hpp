#pragma once

#include "dynamics/pile/joint_spring.hpp"
#include "dynamics/pile/lock_factor.hpp"

#include <functional>

namespace ferretsim {

template <class T>
struct RowImpulses {
    std::array<T, JointRows::capacity> rows;

    RowImpulses operator+(const RowImpulses& b) const { return fieldwise(*this, b, std::plus()); }
    RowImpulses operator-(const RowImpulses& b) const { return fieldwise(*this, b, std::minus()); }
    RowImpulses operator*(const T& k) const {
        return fieldwise(*this, *this, [&](T each, T /*again*/) { return each * k; });
    }
};

/// The rows of any joint as a sweep solves them: each that is not a lock by itself, then the locks together,
/// unless a LockFactor solves those.
template <class F>
class SweptRows {
public:
    using Impulses = RowImpulses<F>;

    /// Puts the locks first.
    void arrange(const JointRows& rows) {
        count_ = 0;
        for (const bool locks : {true, false}) {
            lockCount_ = count_;
            for (const JointRow& row : std::span(rows.rows).first(rows.count))
                if ((row.kind.role == Role::Lock) == locks)
                    kinds_[count_++] = row.kind;
        }
    }

    void loadLane(int lane, const JointRows& rows, const JointState& state, Impulses& forces) {
        for (int row = 0; row < count_; ++row)
            forces.rows[row].set(lane, state.forces[kinds_[row].forceIndex()]);
        for (int row = 0, other = 0; row < count_; ++row) {
            if (rows.rows[row].kind.role != Role::Lock) {
                others_[other].low.set(lane, rows.rows[row].low);
                others_[other++].high.set(lane, rows.rows[row].high);
            }
        }
    }

    void storeLane(int lane, const Impulses& forces, JointState& state) const {
        for (int row = 0; row < count_; ++row)
            state.forces[kinds_[row].forceIndex()] = forces.rows[row][lane];
    }

    /// m; the farthest that a locked translation is from zero.
    [[nodiscard]] F gap() const {
        F widest = 0.0;
        for (int row = 0; row < lockCount_; ++row)
            widest = kinds_[row].isAngular() ? widest : max(widest, abs(gaps_[row]));
        return widest;
    }

    void widenGaps(const Both<Twist<F>>& displacements) {
        for (int row = 0; row < lockCount_; ++row)
            gaps_[row] += jacobians_[row].rate(displacements.a, displacements.b);
    }

    [[nodiscard]] F motorPart(const Impulses& impulse) const {
        return count_ > 0 && kinds_[count_ - 1].role == Role::Motor ? impulse.rows[count_ - 1] : 0.0;
    }

    FERRETSIM_INLINE void rescale(Impulses& impulse, F factor) const {
        for (int row = 0; row < count_; ++row)
            impulse.rows[row] *= factor;
    }

    [[nodiscard]] FERRETSIM_INLINE JointPush<F> pushOf(const Impulses& impulse) const {
        JointPush<F> push;
        for (int row = 0; row < count_; ++row)
            addScaled(push, jacobians_[row], impulse.rows[row]);
        return push;
    }

    /// `pace` is as for motorRate.
    FERRETSIM_INLINE void aim(const JointGeometry<F>& geometry, F twist, const JointSetup<F>& setup, F pace,
                              const JointMasses<F>& masses, const Impulses& impulse,
                              const LockSpring<F>& spring, MaskOf<F> holding) {
        for (int row = 0; row < count_; ++row) {
            F expected = twist;
            if (kinds_[row].coordinate == Coordinate::BoundedTwist)
                expected = (others_[row - lockCount_].low + others_[row - lockCount_].high) * 0.5;
            jacobians_[row] = geometry.jacobian(kinds_[row], expected);
            const F value = geometry.value(kinds_[row], expected);
            const Both<Twist<F>> response = masses.response(jacobians_[row]);
            if (row < lockCount_) {
                gaps_[row] = value;
                lockMobilities_[row] = jacobians_[row].rate(response.a, response.b);
                for (int earlier = 0; earlier <= row && spring.holdsLocks; ++earlier)
                    factor_[at(row, earlier)] = jacobians_[earlier].rate(response.a, response.b);
            } else {
                Other& other = others_[row - lockCount_];
                other.mobility = jacobians_[row].rate(response.a, response.b);
                aimOther(other, kinds_[row].role, value, impulse.rows[row], setup, pace, spring);
                other.weight = select(holding, inverseOrZero(other.mobility + other.compliance), 0.0);
            }
        }
        if (spring.holdsLocks) {
            aimLocks(impulse, spring);
            factorLocks(holding);
        }
    }

    /// An armature would keep the rate that those velocities give it.
    void aimRotor(const Both<Twist<F>>& ends) {
        for (int row = lockCount_; row < count_; ++row)
            if (kinds_[row].role == Role::Armature)
                others_[row - lockCount_].goal = jacobians_[row].rate(ends.a, ends.b);
    }

    FERRETSIM_INLINE void solve(const JointMasses<F>& masses, const LockSpring<F>& spring, Impulses& impulse,
                                Both<Twist<F>>& ends) const {
        for (int row = count_ - 1; row >= lockCount_; --row) {
            const Other& other = others_[row - lockCount_];
            F& sum = impulse.rows[row];
            const F error = other.goal - jacobians_[row].rate(ends.a, ends.b) - other.compliance * sum;
            const F change = withinBounds(sum + error * other.weight, other.lower, other.upper) - sum;
            sum += change;
            masses.apply(scaledBy(jacobians_[row], change), ends);
        }
        if (spring.holdsLocks)
            solveLocks(masses, spring, impulse, ends);
    }

    /// These three are their part in a LockFactor's solve. `locksOf(lane)` is null in padding.
    template <class LocksOf>
    void describeLocks(MaskOf<F> holding, const LocksOf& locksOf) const {
        forLanes(locksOf, [&](int lane, JointLocks& locks) {
            locks.count = holding[lane] ? lockCount_ : 0;
            for (int row = 0; row < lockCount_; ++row) {
                locks.jacobians[row] = laneOf(jacobians_[row], lane);
                locks.gaps[row] = gaps_[row][lane];
            }
        });
    }

    template <class LocksOf>
    void measureLocks(const Both<Twist<F>>& ends, const Impulses& impulse, const LocksOf& locksOf) const {
        for (int row = 0; row < lockCount_; ++row) {
            const F rate = jacobians_[row].rate(ends.a, ends.b);
            forLanes(locksOf, [&](int lane, JointLocks& locks) {
                locks.rates[row] = rate[lane];
                locks.impulses[row] = impulse.rows[row][lane];
            });
        }
    }

    /// Adds the changes to `impulse`, and returns their push.
    template <class LocksOf>
    JointPush<F> takeLocks(Impulses& impulse, const LocksOf& locksOf) const {
        JointPush<F> push;
        for (int row = 0; row < lockCount_; ++row) {
            F change = 0.0;
            forLanes(locksOf, [&](int lane, const JointLocks& locks) {
                change.set(lane, locks.count > 0 ? locks.impulses[row] : 0);
            });
            impulse.rows[row] += change;
            addScaled(push, jacobians_[row], change);
        }
        return push;
    }

    [[nodiscard]] F alignment(const Impulses& a, const Impulses& b) const {
        F sum = 0.0;
        for (int row = 0; row < count_; ++row)
            sum += a.rows[row] * b.rows[row] *
                   (row < lockCount_ ? lockMobilities_[row] : others_[row - lockCount_].mobility);
        return sum;
    }

private:
    static constexpr int mostLocks = JointLocks::capacity;
    using PerLock = std::array<F, mostLocks>;

    /// Solves rate + compliance · impulse = goal, within bounds.
    struct Other {
        F low, high;
        F mobility, compliance, weight, goal, lower, upper;
    };

    static constexpr int at(int row, int column) { return row * (row + 1) / 2 + column; }

    template <class LocksOf, class Visit>
    FERRETSIM_INLINE static void forLanes(const LocksOf& locksOf, const Visit& visit) {
        for (int lane = 0; lane < F::width && locksOf(lane) != nullptr; ++lane)
            visit(lane, *locksOf(lane));
    }

    FERRETSIM_INLINE void aimLocks(const Impulses& impulse, const LockSpring<F>& spring) {
        for (int row = 0; row < lockCount_; ++row) {
            F rate = 0.0;
            for (int other = 0; other < lockCount_; ++other)
                rate += factor_[row < other ? at(other, row) : at(row, other)] * impulse.rows[other];
            lockGoals_[row] = spring.goal(gaps_[row], rate);
        }
    }

    /// L·D·Lᵀ in place, with 1/D on the diagonal. A lock that repeats the earlier ones is left out.
    FERRETSIM_INLINE void factorLocks(MaskOf<F> holding) {
        for (int row = 0; row < lockCount_; ++row) {
            PerLock reduced;
            F pivot = factor_[at(row, row)];
            for (int column = 0; column < row; ++column) {
                reduced[column] = factor_[at(row, column)];
                for (int earlier = 0; earlier < column; ++earlier)
                    reduced[column] -= reduced[earlier] * factor_[at(column, earlier)];
                factor_[at(row, column)] = reduced[column] * factor_[at(column, column)];
                pivot -= reduced[column] * factor_[at(row, column)];
            }
            factor_[at(row, row)] = select(holding && pivot > lockMobilities_[row] * 1e-5, 1.0 / pivot, 0.0);
        }
    }

    FERRETSIM_INLINE void solveLocks(const JointMasses<F>& masses, const LockSpring<F>& spring,
                                     Impulses& impulse, Both<Twist<F>>& ends) const {
        PerLock rigid;
        for (int row = 0; row < lockCount_; ++row) {
            rigid[row] = lockGoals_[row] - jacobians_[row].rate(ends.a, ends.b);
            for (int column = 0; column < row; ++column)
                rigid[row] -= factor_[at(row, column)] * rigid[column];
        }

        JointPush<F> push;
        for (int row = lockCount_ - 1; row >= 0; --row) {
            rigid[row] *= factor_[at(row, row)];
            for (int later = row + 1; later < lockCount_; ++later)
                rigid[row] -= factor_[at(later, row)] * rigid[later];
            const F change = spring.change(rigid[row], impulse.rows[row]);
            impulse.rows[row] += change;
            addScaled(push, jacobians_[row], change);
        }
        masses.apply(push, ends);
    }

    static void aimOther(Other& row, Role role, F value, F impulse, const JointSetup<F>& setup, F pace,
                         const LockSpring<F>& spring) {
        row.lower = -infinity;
        row.upper = infinity;
        if (role == Role::Limit) {
            const auto both = equal(row.low, row.high);
            const auto nearLow = both || value - row.low < row.high - value;
            const F past = value - select(nearLow, row.low, row.high);
            const auto clear = value > row.low && value < row.high;
            row.compliance = row.mobility * spring.give;
            row.goal = select(clear, -past / spring.substep, spring.goal(past, row.mobility * impulse));
            row.lower = select(both || !nearLow, row.lower, 0.0);
            row.upper = select(nearLow, row.upper, 0.0);
            return;
        }
        if (role == Role::Friction || role == Role::Armature) {
            row.goal = 0.0;
            row.compliance = role == Role::Armature ? inverseOrZero(setup.armature) : 0.0;
            row.upper = role == Role::Friction ? setup.friction * spring.seconds : row.upper;
            row.lower = -row.upper;
            return;
        }
        // A spring is explicit, and so keeps its energy, until it is stiff enough to need looking ahead.
        const F ahead = min(setup.stiffness * row.mobility * square(spring.substep), 1.0) * spring.substep;
        const F rest = role == Role::Spring ? row.low : setup.targetPosition;
        const SpringLaw<F> law = springLaw(setup, value - rest, ahead, spring.seconds);
        row.compliance = law.compliance;
        row.goal = law.target;
        if (role == Role::Motor) {
            row.compliance = select(isSprungMotor(setup), row.compliance, 0.0);
            row.goal =
                select(isSprungMotor(setup), row.goal + pace, motorRate(setup, value, pace, spring.substep));
            row.upper = (setup.targetForce + setup.motorForce) * spring.seconds;
            row.lower = (setup.targetForce - setup.motorForce) * spring.seconds;
        }
    }

    int count_ = 0;
    int lockCount_ = 0;

    std::array<RowKind, JointRows::capacity> kinds_{};
    PerLock gaps_;
    PerLock lockGoals_;
    PerLock lockMobilities_;
    std::array<F, mostLocks*(mostLocks + 1) / 2> factor_;
    std::array<RowJacobian<F>, JointRows::capacity> jacobians_;
    std::array<Other, JointRows::capacity> others_;
};

} // namespace ferretsim
