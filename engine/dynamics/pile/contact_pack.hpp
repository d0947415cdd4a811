#pragma once

#include "collision/tolerances.hpp"
#include "dynamics/pile/contact_kernel.hpp"
#include "dynamics/pile/motions.hpp"
#include "dynamics/pile/pile_layout.hpp"
#include "support/prefetch.hpp"

namespace ferretsim {

/// A pile's contacts of one colour, one in each lane. Their geometry is frozen for the step, and their
/// gaps follow from the velocities.
template <class F>
class ContactPack {
public:
    using Slots = std::span<const PileLayout::Slot, F::width>;

    ContactImpulse<F> impulse;
    F perTolerance; ///< s/m

    FERRETSIM_INLINE static void prefetchLink(const State& state, Index contact) {
        prefetch(state.contacts[contact]);
    }

    template <class Nodes>
    void load(const State& state, Slots slots, const Nodes& nodes, float kickSeconds) {
        static constexpr Contact padding{};
        const auto contacts = eachLane<F>([&](int lane) {
            return slots[lane].link == noIndex ? &padding : &state.contacts[slots[lane].link];
        });
        const auto patch = gather<F>(eachLane<F>([&](int lane) { return &contacts[lane]->patch; }));
        const auto surface = gather<F>(eachLane<F>([&](int lane) { return &contacts[lane]->surface; }));
        const auto load = gather<F>(eachLane<F>([&](int lane) { return &contacts[lane]->load; }));
        a_ = eachLane<F>([&](int lane) { return slots[lane].nodeA; });
        b_ = eachLane<F>([&](int lane) { return slots[lane].nodeB; });
        massA_ = nodes.inverseMasses(a_);
        massB_ = nodes.inverseMasses(b_);

        block_.touching = placeContact(block_, patch, surface, load.gaps, tolerance::touching);
        weighBlock(block_, freeMobility(block_.frame, massA_, massB_), load.gaps, patch.size);
        followSurface(goal_, block_.frame, surface.surfaceVelocity);
        impulse = forcesOf(block_, load) * kickSeconds;
        gaps_ = load.gaps;
        meanForce_ = load.meanForce;
        saturated_ = load.saturated > 0.0;
        slop_ = patch.size * tolerance::pileSlop;
        staticFriction_ = surface.staticFriction;
        kineticFriction_ = surface.kineticFriction;
        restitution_ = surface.restitution;
        softness_ = surface.softness;
    }

    /// Sweeps that are cut short add up what they leave in the next first guess, so a deep pile acts as a
    /// spring, and rings. Forgetting part of each change of force damps that spring, and leaves a steady
    /// force as it is.
    void leanTowardsMeanForce(float kickSeconds) {
        constexpr SolverSettings::Pile settings = solverSettings.pile;
        const F force = impulse.normal() * (1 / kickSeconds);
        meanForce_ =
            select(meanForce_ > 0.0, meanForce_ + (force - meanForce_) * settings.forceMemory, force);
        const F shortfall = select(force > 0.0, min(meanForce_ / force - 1.0, 1.0), 0.0);
        impulse = impulse *
                  (1.0 + shortfall * select(shortfall > 0.0, settings.leanFromDip, settings.leanFromPeak));
    }

    /// Accounts for the drift since the last kick, if there was one, and sets the goal of the next, whose
    /// impulses start as `scale` times the last.
    ///
    /// A gap may close within a substep but no sooner. A loaded contact counts as closed up to twice the
    /// slop; without that, closing gaps would pump energy into a resting pile.
    void aim(const Motions<F>& velocities, bool drifted, F substep, F scale) {
        const ContactVector<F> velocity = block_.frame.relative(velocities.read(a_), velocities.read(b_));
        if (drifted) {
            widenGaps(velocity.normal * substep);
            saturated_ = isSaturated(goal_, impulse);
            impulse = impulse * scale;
        }
        const F closed = select(impulse.normal() > 0.0, slop_ * 2.0, 0.0);
        const F rate = 1.0 / substep;
        perTolerance = substep / slop_;
        for (int i = 0; i < block_.pointCount; ++i)
            goal_.least[i] = min(closed - gaps_[i], 0.0) * rate;
        fitPlane(goal_, block_);
        goal_.friction = frictionFor(velocity);
    }

    [[nodiscard]] bool isElastic() const { return any(restitution_ > 0.0); }

    /// A contact that would close within the substep bounces now, by itself, and forgets that impulse.
    /// As a goal of the common solve, restitution would lose most of an elastic crowd's energy.
    /// It calls note(impulse), and returns the closing speeds of those that bounced, and zero for the rest.
    template <class Note>
    F bounce(Motions<F>& velocities, F substep, F threshold, const Note& note) {
        if (!isElastic())
            return 0.0;
        const Both<Twist<F>> ends{velocities.read(a_), velocities.read(b_)};
        const ContactVector<F> before = block_.frame.relative(ends.a, ends.b);
        SweptGoal<F> goal = goal_;
        F fastest = 0.0;
        for (int i = 0; i < block_.pointCount; ++i) {
            const auto hit = bounces(i, before, substep, threshold);
            const F closing = select(hit, -block_.points[i].speed(before.normal), 0.0);
            goal.least[i] = select(hit, restitution_ * closing, goal.least[i]);
            fastest = max(fastest, closing);
        }
        const auto bouncing = fastest > 0.0;
        if (!any(bouncing))
            return 0.0;
        fitPlane(goal, block_);
        goal.friction = frictionFor(before);

        ContactImpulse<F> blow;
        ContactVisit<F> visit(block_, goal, blow, before);
        for (int pass = 0; pass < 2; ++pass) {
            visit.template solve<Sweep::Forward>();
            visit.template solve<Sweep::Backward>();
        }
        const F share =
            harmlessShare(workRate(goal, visit.change, before), workRate(goal, visit.change, visit.velocity));
        const F taken = select(bouncing, select(restitution_ > 1.0, 1.0, share), 0.0);
        push(velocities, ends, visit.change * taken);
        note(blow * taken);
        return fastest;
    }

    /// Adds an impulse of its contacts to the state's load record.
    void record(State& state, Slots slots, const ContactImpulse<F>& given) const {
        const F normal = given.normal();
        const Vector3<F> friction = loadOf(block_, given, gaps_, saturated_).friction;
        for (int lane = 0; lane < F::width; ++lane)
            if (slots[lane].link != noIndex)
                noteSweptImpulse(state, slots[lane].link, normal[lane], laneOf(friction, lane));
    }

    void applyImpulse(Motions<F>& velocities) const {
        push(velocities, {velocities.read(a_), velocities.read(b_)}, resultant(block_, impulse));
    }

    /// Returns the residual.
    template <Sweep Direction>
    FERRETSIM_INLINE F solve(Motions<F>& velocities) {
        const Both<Twist<F>> ends{velocities.read(a_), velocities.read(b_)};
        const ContactVector<F> velocity = block_.frame.relative(ends.a, ends.b);
        if (staysIdle(velocity))
            return 0.0;
        ContactVisit<F> visit(block_, goal_, impulse, velocity);
        visit.template solve<Direction>();
        push(velocities, ends, visit.change);
        return visit.residual();
    }

    [[nodiscard]] F alignmentOf(const ContactImpulse<F>& a, const ContactImpulse<F>& b) const {
        return alignment(block_, a, b);
    }

    [[nodiscard]] bool overlaps() const {
        return any(min(min(gaps_[0], gaps_[1]), min(gaps_[2], gaps_[3])) < -slop_);
    }

    /// m; of the contacts' points as they end the interval.
    [[nodiscard]] double deepestOverlap() const {
        return largest(-min(min(gaps_[0], gaps_[1]), min(gaps_[2], gaps_[3])));
    }

    /// The residual that each would meet in another sweep, over its tolerance.
    [[nodiscard]] F nextResiduals(const Motions<F>& velocities) const {
        ContactImpulse<F> trial = impulse;
        ContactVisit<F> visit(block_, goal_, trial,
                              block_.frame.relative(velocities.read(a_), velocities.read(b_)));
        visit.template solve<Sweep::Forward>();
        return visit.residual() * perTolerance;
    }

    void shiftOutOfOverlap(Motions<F>& shifts, F stepSeconds) const {
        SweptGoal<F> goal;
        for (int i = 0; i < block_.pointCount; ++i)
            goal.least[i] = overlapShift(gaps_[i], slop_, softness_, stepSeconds);
        fitPlane(goal, block_);
        const Both<Twist<F>> ends{shifts.read(a_), shifts.read(b_)};
        ContactImpulse<F> shove;
        ContactVisit<F> visit(block_, goal, shove, block_.frame.relative(ends.a, ends.b));
        visit.template solveNormal<Sweep::Forward>();
        push(shifts, ends, visit.change);
    }

    void followShifts(const Motions<F>& shifts) {
        widenGaps(block_.frame.relative(shifts.read(a_), shifts.read(b_)).normal);
    }

    void store(State& state, Slots slots, float kickSeconds) const {
        ContactLoad<F> load = loadOf(block_, impulse * (1 / kickSeconds), gaps_, isSaturated(goal_, impulse));
        load.meanForce = meanForce_;
        ContactLoad<double> spare;
        scatter(eachLane<F>([&](int lane) {
                    return slots[lane].link == noIndex ? &spare : &state.contacts[slots[lane].link].load;
                }),
                load);
    }

private:
    /// Whether no lane has an impulse or needs one.
    [[nodiscard]] FERRETSIM_INLINE bool staysIdle(const ContactVector<F>& velocity) const {
        if (block_.resists || any(!equal(abs(impulse.points[0]) + abs(impulse.points[1]), 0.0)))
            return false;
        auto busy =
            !equal(abs(impulse.points[2]) + abs(impulse.points[3]) + largest(abs(impulse.friction)), 0.0) ||
            block_.isFace;
        for (int i = 0; i < block_.pointCount; ++i)
            busy = busy || block_.points[i].speed(velocity.normal) < goal_.least[i];
        return !any(busy);
    }

    FERRETSIM_INLINE void widenGaps(const Vector3<F>& displacement) {
        for (int i = 0; i < block_.pointCount; ++i)
            gaps_[i] += block_.points[i].speed(displacement);
    }

    [[nodiscard]] FERRETSIM_INLINE F frictionFor(const ContactVector<F>& velocity) const {
        return select(slides(slipOf(block_, goal_, velocity), saturated_), kineticFriction_, staticFriction_);
    }

    [[nodiscard]] FERRETSIM_INLINE MaskOf<F> bounces(int point, const ContactVector<F>& velocity, F substep,
                                                     F threshold) const {
        const F closing = -block_.points[point].speed(velocity.normal);
        return restitution_ > 0.0 && closing > threshold && gaps_[point] < closing * substep;
    }

    FERRETSIM_INLINE void push(Motions<F>& motions, const Both<Twist<F>>& ends,
                               const ContactVector<F>& change) const {
        const Both<Wrench<F>> wrenches = block_.frame.wrenches(change);
        motions.write(a_, ends.a + massA_ * wrenches.a);
        motions.write(b_, ends.b + massB_ * wrenches.b);
    }

    std::array<Index, F::width> a_{};
    std::array<Index, F::width> b_{};
    InverseMass<F> massA_;
    InverseMass<F> massB_;
    SweptGoal<F> goal_;
    ContactBlock<F> block_;
    PerPoint<F> gaps_;
    MaskOf<F> saturated_;
    F slop_;
    F staticFriction_;
    F kineticFriction_;
    F restitution_;
    F softness_;
    F meanForce_;
};

} // namespace ferretsim
