#pragma once

#include "dynamics/constraints/bend.hpp"
#include "dynamics/constraints/joint_setup.hpp"
#include "dynamics/islands/substeps.hpp"
#include "dynamics/linkage/linkage_kernels.hpp"
#include "dynamics/linkage/tree_solver.hpp"
#include "dynamics/nodes/free_rotation.hpp"

namespace ferretsim {

/// The exact driver's RATTLE, with the same rules for its parts, for a linkage in each lane. Each lane keeps
/// its own time. Nothing needs the velocities within the interval, so every half kick but the last is put
/// off.
template <class L>
class LinkageDriver {
public:
    void advance(std::span<LinkageTask> tasks, std::span<const Branch> branches) {
        load(tasks, branches);
        L left = tasks.front().island->seconds;
        for (Mask live = !failed_; any(live); live = !failed_ && left > substep_ * sameInstant)
            left -= tryPart(select(live, left, substep_), live);
        kickAfterDrift();
        store(tasks);
    }

private:
    using Mask = MaskOf<L>;
    using Joint = typename TreeSolver<L>::Joint;

    struct Member : LinkageBody<L> {
        Twist<L> saved;
        Frame<L> next;
        Vector3<L> nextSpin;
        Vector3<L> swingStiffness;
    };

    /// Its twists are along frame B's axes and about them, and are zero where it is free.
    struct Coupler : LinkageJoint<L> {
        Vector3<L> leversA, leversB;
        JointGeometry<L> trial; ///< at the end of the drift that was last tried
        Vector3<L> twistAxis;
        L lastForce;
        Twist<L> gaps, targets;
        Bend<Twist<L>> bend;
        BendTrend<Twist<L>> trend;
        Wrench<L> impulse; ///< in the present kick, and in world axes
    };

    template <class Visit>
    FERRETSIM_INLINE void forMembers(const Visit& visit) {
        for (Index node = 0; node + 1 < members_.size(); ++node)
            visit(members_[node], node);
    }

    template <class Visit>
    FERRETSIM_INLINE void forCouplers(const Visit& visit) {
        for (std::size_t i = 0; i < branches_.size(); ++i)
            visit(couplers_[i], branches_[i], solver_.joints[i]);
    }

    FERRETSIM_INLINE static Twist<L> locked(const Branch& branch, const Twist<L>& all) {
        const auto kept = [&](int coordinate, L value) { return branch.free[coordinate] ? 0.0 : value; };
        const auto& [v, w] = all;
        return {{kept(0, v.x), kept(1, v.y), kept(2, v.z)}, {kept(3, w.x), kept(4, w.y), kept(5, w.z)}};
    }
    FERRETSIM_INLINE static Twist<L> alongLocks(const Branch& branch, const Joint& joint,
                                                const Twist<L>& world) {
        return locked(branch,
                      {transposeTimes(joint.axes, world.linear), transposeTimes(joint.axes, world.angular)});
    }
    FERRETSIM_INLINE static Twist<L> inWorld(const Joint& joint, const Twist<L>& own) {
        return {joint.axes * own.linear, joint.axes * own.angular};
    }
    FERRETSIM_INLINE static Twist<L> gapsAt(const Branch& branch, const JointGeometry<L>& geometry) {
        return locked(branch, {transposeTimes(geometry.axes(), geometry.offset()), geometry.slightTurn()});
    }

    [[nodiscard]] FERRETSIM_INLINE Twist<L> relativeVelocity(const Branch& branch, const Joint& joint) const {
        return joint.arms.relative(members_[branch.nodeA].velocity, members_[branch.nodeB].velocity);
    }

    /// Spare lanes repeat the last task.
    template <template <class> class Record, class Load>
    static void loadLanes(Record<L>& lanes, std::span<const LinkageTask> tasks, const Load& load) {
        const std::array records = eachLane<L>(
            [&](int lane) { return load(*tasks[std::min<std::size_t>(lane, tasks.size() - 1)].island); });
        lanes = gather<L>(eachLane<L>([&](int lane) { return &records[lane]; }));
    }

    void load(std::span<const LinkageTask> tasks, std::span<const Branch> branches) {
        const Island& first = *tasks.front().island;
        tasks_ = tasks;
        branches_ = branches;
        substep_ = substepOf(first);
        horizon_ = substep_;
        owed_ = 0.0;
        bendSeconds_ = finestStep_ = infinity;
        failed_ = jolted_ = {};
        members_.resize(first.bodies.size() + 1);
        members_.back() = {};
        couplers_.resize(branches.size());
        solver_.arrange(branches, static_cast<Index>(first.bodies.size()));
        L mass;
        L squaredLoad;
        forMembers([&](Member& member, Index node) {
            loadLanes<LinkageBody>(member, tasks,
                                   [&](const Island& island) { return loadLinkageBody(island, node); });
            mass += member.mass;
            squaredLoad = max(squaredLoad, lengthSquared(member.load.acceleration));
        });
        leastEnergy_ = leastEnergyOf(mass, sqrt(squaredLoad) * substep_);
        forCouplers([&](Coupler& coupler, const Branch& branch, auto&) {
            loadLanes<LinkageJoint>(coupler, tasks,
                                    [&](const Island& island) { return loadLinkageJoint(island, branch); });
            coupler.leversA = distancesFromAxes(coupler.frameA.position);
            coupler.leversB = distancesFromAxes(coupler.frameB.position);
            coupler.lastForce = coupler.tension;
            coupler.targets = {};
        });
        measureJoints(&Member::pose);
        place();
        startTrends();
    }

    /// From a trial drift at the velocities that it has.
    void startTrends() {
        lookAhead(substep_);
        measureBends(substep_);
        forCouplers([&](Coupler& coupler, const Branch& branch, const Joint& joint) {
            const Twist<L> rates = alongLocks(branch, joint, relativeVelocity(branch, joint));
            jolted_ = jolted_ || largest(max(abs(rates.linear), abs(rates.angular))) >
                                     solverSettings.impacts.leastThreshold;
            const Twist<L> bend = coupler.bend.miss - rates;
            coupler.trend = {bend * (1 / substep_)};
        });
    }

    /// Returns how far each lane has got, which is nowhere if its part must be tried again shorter.
    L tryPart(L left, Mask live) {
        const SolverSettings::Exact& settings = solverSettings.exact;
        const L planned = min(min(horizon_, bendSeconds_), longestForSwings());
        const L tau = evenShare(left, planned);
        const L gap = select(tau < left, solverSettings.joints.shutMeanwhile, solverSettings.joints.shut);
        const Mask shut = kickBeforeDrift(tau, planned, gap, live);
        const L forBends = longestForBends(tau);
        const Mask holds = live && shut && forBends * settings.leeway >= tau;
        const L next = select(holds, min(planned * settings.leeway, substep_),
                              select(shut, max(forBends, tau / 8.0), tau / 4.0));
        horizon_ = select(live, next, horizon_);
        bendSeconds_ = select(holds, forBends, select(live, infinity, bendSeconds_));
        finestStep_ = select(holds, min(finestStep_, planned), finestStep_);
        failed_ = failed_ || (live && !(min(next, planned) >= substep_ / settings.mostParts));
        drift(tau, holds);
        if (any(!holds))
            measureJoints(&Member::pose);
        place();
        return select(holds, tau, 0.0);
    }

    L longestForSwings() {
        for (Member& member : members_)
            member.swingStiffness = {};
        forCouplers([&](const Coupler& coupler, const Branch& branch, auto&) {
            members_[branch.nodeA].swingStiffness += coupler.leversA * coupler.tension;
            members_[branch.nodeB].swingStiffness += coupler.leversB * coupler.tension;
        });
        L swings;
        forMembers([&](const Member& member, Index) {
            swings = max(swings, largest(scaled(member.swingStiffness, member.response.inverseInertia)));
        });
        return solverSettings.joints.longestSwing / sqrt(swings);
    }

    L longestForBends(L tau) {
        L bending;
        forCouplers([&](const Coupler& coupler, auto&, const Joint& joint) {
            bending += abs(dot(coupler.impulse, inWorld(joint, coupler.bend.allowed)));
        });
        L energy = leastEnergy_;
        L squaredSpin;
        forMembers([&](const Member& member, Index) {
            energy += kineticEnergyOf(member.mass, member.inertia, member.pose.rotation, member.velocity);
            squaredSpin = max(squaredSpin, lengthSquared(member.velocity.angular));
        });
        const L ownShare = tau / (tau + 2.0 * owed_);
        return longestForBend(tau, solverSettings.joints.longestBend, bending * ownShare, energy,
                              squaredSpin);
    }

    /// Aims at that gap after the drift. Returns where the joints will be nearly shut.
    Mask kickBeforeDrift(L tau, L closingSeconds, L gap, Mask open) {
        const SolverSettings::Joints& settings = solverSettings.joints;
        const L closingRate = 1.0 / max(tau, closingSeconds);
        forMembers([&](Member& member, Index) { member.saved = member.velocity; });
        kick(owed_ + tau * 0.5);
        forCouplers([&](Coupler& coupler, const Branch& branch, Joint& joint) {
            coupler.impulse = {};
            coupler.targets = fieldwise(coupler.gaps, coupler.gaps,
                                        [&](L own, L /*same*/) { return drawingRate(-own * closingRate); });
            coupler.bend.allowed = coupler.trend.next(tau);
            joint.error =
                relativeVelocity(branch, joint) + inWorld(joint, coupler.bend.allowed - coupler.targets);
        });
        for (int solves = 1;; ++solves) {
            solve();
            lookAhead(tau);
            const L miss = measureBends(tau);
            open = open && miss > gap;
            if (!any(open) || solves == settings.mostSolves)
                return miss < settings.nearlyShut;
            allowForBends(solves > 1, open);
        }
    }

    void solve() {
        solver_.solve();
        forMembers([&](Member& member, Index node) { member.velocity += solver_.changeOf(node); });
        forCouplers([&](Coupler& coupler, auto&, const Joint& joint) { coupler.impulse += joint.impulse; });
    }

    template <class Owner>
    void measureJoints(Frame<L> Owner::*pose) {
        forCouplers([&](Coupler& coupler, const Branch& branch, auto&) {
            coupler.trial = {members_[branch.nodeA].*pose, members_[branch.nodeB].*pose, coupler.frameA,
                             coupler.frameB};
        });
    }

    /// Returns how far from their targets the locks would end, in metres or radians.
    L measureBends(L tau) {
        measureJoints(&Member::next);
        const L perSecond = 1.0 / tau;
        L worst;
        L sum; // a comparison loses a NaN, and a sum keeps it
        forCouplers([&](Coupler& coupler, const Branch& branch, auto&) {
            const Twist<L> miss = coupler.bend.miss =
                (gapsAt(branch, coupler.trial) - coupler.gaps) * perSecond - coupler.targets;
            const L own = largest(max(abs(miss.linear), abs(miss.angular)));
            worst = max(worst, own);
            sum += own;
        });
        return worst * tau + sum * 0.0;
    }

    void allowForBends(bool remembered, Mask open) {
        BendMixing<L> mixing;
        if (remembered)
            forCouplers([&](const Coupler& coupler, auto&, auto&) { mixing.include(coupler.bend); });
        const L share = mixing.share();
        forCouplers([&](Coupler& coupler, auto&, Joint& joint) {
            const Twist<L> before = coupler.bend.allowed;
            joint.error = select(open, inWorld(joint, coupler.bend.mend(share)), {});
            coupler.bend.allowed = select(open, coupler.bend.allowed, before);
        });
    }

    /// Where the part does not hold, it goes back to before the kick.
    void drift(L tau, Mask holds) {
        const L perSecond = 1.0 / tau;
        const L perKick = 1.0 / (owed_ + tau * 0.5);
        record(owed_ + tau * 0.5, holds);
        owed_ = select(holds, tau * 0.5, owed_);
        forCouplers([&](Coupler& coupler, const Branch& branch, auto&) {
            const Vector3<L> turning =
                members_[branch.nodeA].velocity.angular - members_[branch.nodeB].velocity.angular;
            coupler.twist += select(holds, dot(coupler.twistAxis, turning) * tau, 0.0);
            account(coupler, perKick, holds);
            BendTrend<Twist<L>> trend = coupler.trend;
            trend.note(coupler.bend, perSecond, true);
            coupler.trend = {select(holds, trend.curve, coupler.trend.curve),
                             select(holds, trend.change, coupler.trend.change)};
        });
        forMembers([&](Member& member, Index) {
            const L turned = length(member.velocity.angular) * member.turningRadius * tau;
            member.pathLength += select(holds, length(member.velocity.linear) * tau + turned, 0.0);
            member.turned += select(holds, turned, 0.0);
            member.pose = select(holds, member.next, member.pose);
            member.velocity = select(holds, Twist<L>{member.velocity.linear, member.nextSpin}, member.saved);
            if (any(member.leash.slack < infinity))
                failed_ = failed_ || member.leash.isStrainedAt(member.pose.position, member.turned,
                                                               member.turningRadius);
        });
    }

    /// Tells the load record of a kick, unless that has taken up a blow from before the interval.
    void record(L seconds, Mask holds) {
        if (!tasks_.front().island->state->loads.kept)
            return;
        const Mask counts = holds && !jolted_ && !failed_;
        jolted_ = jolted_ && !holds;
        for (int lane = 0; lane < static_cast<int>(tasks_.size()); ++lane) {
            if (!counts[lane])
                continue;
            const Island& island = *tasks_[lane].island;
            forCouplers([&](const Coupler& coupler, const Branch& branch, auto&) {
                recordLinkageJoint(island, branch, laneOf(coupler.impulse * (1.0 / seconds), lane));
            });
            forMembers([&](const Member& member, Index node) {
                recordLinkageBody(island, node, laneOf(member.pose, lane), laneOf(member.saved, lane),
                                  laneOf(member.velocity, lane), seconds[lane]);
            });
        }
    }

    void kickAfterDrift() {
        forMembers([&](Member& member, Index) { member.saved = member.velocity; });
        kick(owed_);
        forCouplers([&](Coupler& coupler, const Branch& branch, Joint& joint) {
            coupler.impulse = {};
            joint.error = relativeVelocity(branch, joint);
        });
        solve();
        record(owed_, Mask::all());
        const L perSecond = 1.0 / owed_;
        forCouplers([&](Coupler& coupler, const Branch& branch, const Joint& joint) {
            coupler.forces = alongLocks(branch, joint, coupler.impulse * perSecond);
            coupler.forces.angular.x *= coupler.trial.twistSign();
            account(coupler, perSecond, Mask::all());
        });
    }

    FERRETSIM_INLINE static void account(Coupler& coupler, L perSecond, Mask holds) {
        const Wrench<L> impulse = select(holds, coupler.impulse, {});
        const L pull = coupler.held.add(impulse.linear, impulse.angular) * perSecond;
        coupler.tension = select(holds, min(pull, coupler.lastForce), coupler.tension);
        coupler.lastForce = select(holds, pull, coupler.lastForce);
    }

    void kick(L seconds) {
        forMembers([&](Member& member, Index) {
            const Quaternion<L>& rotation = member.pose.rotation;
            Twist<L> acceleration{member.load.acceleration, {}};
            if (any(lengthSquared(member.load.torque) > 0.0))
                acceleration.angular = rotate(
                    rotation, scaled(member.response.inverseInertia, unrotate(rotation, member.load.torque)));
            if (any(member.response.linearDamping + member.response.angularDamping > 0.0))
                acceleration =
                    dampedAcceleration(acceleration, member.velocity, member.response.linearDamping,
                                       member.response.angularDamping, seconds);
            member.velocity += acceleration * seconds;
        });
    }

    void lookAhead(L tau) {
        forMembers([&](Member& member, Index) {
            const Spin<L> spin = rotateFreely(Spin<L>{member.pose.rotation, member.velocity.angular},
                                              member.response, tau, solverSettings.exact.longestTumble);
            member.next = {member.pose.position + member.velocity.linear * tau, spin.rotation};
            member.nextSpin = spin.angularVelocity;
        });
    }

    /// Brings the locks and their factor up to the poses, at which the joints have last been measured.
    void place() {
        forCouplers([&](Coupler& coupler, const Branch& branch, Joint& joint) {
            joint.arms = coupler.trial.arms();
            joint.axes = coupler.trial.axes();
            coupler.twistAxis = coupler.trial.twistAxis();
            coupler.gaps = gapsAt(branch, coupler.trial);
        });
        solver_.factor([&](Index node, const Vector3<L>& arm) __attribute__((always_inline)) {
            const Member& member = members_[node];
            return SpatialInertia<L>::of(member.mass,
                                         fromPrincipal(axesOf(member.pose.rotation), member.inertia), arm);
        });
    }

    void store(std::span<LinkageTask> tasks) {
        const auto forDone = [&](const auto& visit) {
            for (int lane = 0; lane < static_cast<int>(tasks.size()); ++lane)
                if (!failed_[lane])
                    visit(tasks[lane], lane);
        };
        L gap;
        L residual;
        forCouplers([&](Coupler& coupler, const Branch& branch, const Joint& joint) {
            const Twist<L> rates = alongLocks(branch, joint, relativeVelocity(branch, joint));
            residual = max(residual, largest(max(abs(rates.linear), abs(rates.angular))));
            gap = max(gap, largest(abs(coupler.gaps.linear)));
            coupler.twist = coupler.trial.twist(coupler.twist);
        });
        failed_ = failed_ || residual > solverSettings.accuracy.leastEnough;
        forCouplers([&](const LinkageJoint<L>& joint, const Branch& branch, auto&) {
            forDone([&](const LinkageTask& task, int lane) {
                storeLinkageJoint(*task.island, branch, laneOf(joint, lane));
            });
        });
        forMembers([&](const LinkageBody<L>& body, Index node) {
            forDone([&](const LinkageTask& task, int lane) {
                storeLinkageBody(*task.island, node, laneOf(body, lane));
            });
        });
        forDone([&](LinkageTask& task, int lane) {
            task.done = true;
            task.accuracy.residual = residual[lane];
            task.accuracy.jointGap = gap[lane];
            task.accuracy.finestStep = finestStep_[lane];
        });
    }

    std::span<const LinkageTask> tasks_;
    std::span<const Branch> branches_;
    std::vector<Member> members_; ///< the last is the world
    std::vector<Coupler> couplers_;
    TreeSolver<L> solver_;
    double substep_ = 0;
    L leastEnergy_;
    L owed_;        ///< s; the half kick that has been put off
    L horizon_;     ///< s; no part is longer
    L bendSeconds_; ///< what the last kick showed the joints to need
    L finestStep_;
    Mask failed_;
    Mask jolted_; ///< its locks began the interval in motion
};

} // namespace ferretsim
