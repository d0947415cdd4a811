// What each role asks of its row in each kind of solve.
#pragma once

#include "dynamics/joints/joint_lanes.hpp"
#include "dynamics/joints/row_system.hpp"

namespace ferretsim {

/// One row with all that its goal depends on.
template <class L>
class RowAim {
public:
    /// `give` is the compliance of a lock, as a share of its mobility.
    RowAim(Row<L>& row, RowLanes<L>& lanes, const JointSetup<L>& setup, L give)
        : row_(row), lanes_(lanes), setup_(setup), give_(give) {}

    /// Sets the target for the row's mean rate over a drift of `tau`.
    FERRETSIM_INLINE void forDrift(Role role, L tau) {
        switch (role) {
        case Role::Lock:
            lanes_.target = within(-lanes_.value / tau, drawingSpeed);
            return hold(give_);
        case Role::Limit: {
            const L expected = lanes_.value + lanes_.startRate * tau;
            const auto both = equal(lanes_.low, lanes_.high);
            const auto nearLow = both || expected - lanes_.low < lanes_.high - expected;
            const auto nearHigh = both || !nearLow;
            const L rate = (select(nearLow, lanes_.low, lanes_.high) - lanes_.value) / tau;
            lanes_.target = max(min(rate, select(nearLow, drawingSpeed, infinity)),
                                select(nearHigh, -drawingSpeed, -infinity));
            return stop(nearLow, nearHigh);
        }
        case Role::Spring:
            lanes_.target = springRate(lanes_.low, tau);
            hold(0.0);
            row_.compliance = springCompliance(tau);
            return;
        case Role::Motor:
            lanes_.target = select(isSprungMotor(setup_), springRate(setup_.targetPosition, tau),
                                   motorRate(setup_, lanes_.value, tau));
            return drive(tau);
        }
    }

    /// Sets the goal for the row's rate at the end of that drift. `firstImpulse` is what it took before.
    /// A spring follows the implicit midpoint rule, which keeps its energy at any stiffness: its rate ends as
    /// far from the mean as it began, and it pushes equally in both halves.
    FERRETSIM_INLINE void forEnd(Role role, L tau, L firstImpulse) {
        const L sprung = 2.0 * lanes_.meanRate - lanes_.startRate + row_.compliance * firstImpulse;
        if (role == Role::Spring) {
            row_.goal = sprung;
        } else if (role == Role::Motor) {
            row_.goal = select(isSprungMotor(setup_), sprung, motorRate(setup_, lanes_.value, tau));
            drive(tau);
        } else {
            forInstant(role);
        }
    }

    /// For an impact, in which only locks and the limits that have been reached can push.
    FERRETSIM_INLINE void forInstant(Role role) {
        constexpr double reached = 1e-6; // m or radians
        row_.goal = 0.0;
        if (role == Role::Lock)
            hold(give_);
        else if (role == Role::Limit)
            stop(lanes_.value <= lanes_.low + reached, lanes_.value >= lanes_.high - reached);
        else
            letGo(MaskOf<L>::all());
    }

    FERRETSIM_INLINE void letGo(MaskOf<L> lanes) {
        row_.lower = select(lanes, 0.0, row_.lower);
        row_.upper = select(lanes, 0.0, row_.upper);
        row_.pinned = row_.pinned || lanes;
    }

    /// A row that could contradict others gives way in proportion to how far out it is. That bounds its force
    /// where the joints cannot all be met, and lets it close completely where they can.
    FERRETSIM_INLINE static L giveAt(L strain) {
        return select(strain > 1e-6, min(strain * 10.0, mostGive), 0.0);
    }

    static constexpr double mostGive = 0.1;

private:
    /// Enough to share a load between rows that repeat each other.
    static constexpr double leastGive = 1e-10;

    FERRETSIM_INLINE static L within(L value, L limit) { return max(min(value, limit), -limit); }

    FERRETSIM_INLINE void hold(L give) {
        row_.compliance = give * row_.mobility;
        row_.lower = -infinity;
        row_.upper = infinity;
        row_.pinned = {};
    }

    FERRETSIM_INLINE void stop(MaskOf<L> atLow, MaskOf<L> atHigh) {
        const L strain = max(lanes_.low - lanes_.value, lanes_.value - lanes_.high);
        row_.compliance = (leastGive + giveAt(strain)) * row_.mobility;
        row_.lower = select(atHigh, -infinity, 0.0);
        row_.upper = select(atLow, infinity, 0.0);
        row_.pinned = row_.impulse <= row_.lower || row_.impulse >= row_.upper;
    }

    FERRETSIM_INLINE void drive(L tau) {
        row_.compliance = select(isSprungMotor(setup_), springCompliance(tau), leastGive * row_.mobility);
        row_.upper = setup_.motorForce * tau * 0.5;
        row_.lower = -row_.upper;
        row_.pinned = abs(row_.impulse) >= row_.upper * (1 - 1e-9);
    }

    // With u the mean rate, a half kick is −(τ/2)·(k·(C + u·τ/2) + c·u). Solved for u, that is the target
    // less the compliance times the impulse.
    [[nodiscard]] FERRETSIM_INLINE L resistance(L tau) const {
        return setup_.stiffness * tau * 0.5 + setup_.damping;
    }
    [[nodiscard]] FERRETSIM_INLINE L springCompliance(L tau) const { return 2.0 / (tau * resistance(tau)); }
    [[nodiscard]] FERRETSIM_INLINE L springRate(L rest, L tau) const {
        return setup_.stiffness * (rest - lanes_.value) / resistance(tau);
    }

    Row<L>& row_;
    RowLanes<L>& lanes_;
    const JointSetup<L>& setup_;
    L give_;
};

} // namespace ferretsim
