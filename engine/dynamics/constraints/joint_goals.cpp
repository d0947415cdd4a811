#include "dynamics/constraints/joint_goals.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr const SolverSettings::Joints& jointSettings = solverSettings.joints;

bool isSpring(const JointLaw& law, const JointSetup<double>& setup) {
    return law.role == Role::Spring || (law.role == Role::Motor && isSprungMotor(setup));
}

/// One law with all that its goal depends on.
struct LawAim {
    JointLaw& law;
    const JointFreedom& freedom;
    const JointSetup<double>& setup;
    Row& row; ///< its own, whose error begins as its rate. A linear law makes no use of it.
    double rate;
    double give; ///< the compliance of a lock, over its mobility

    void hold(double target) const {
        row.error -= target;
        row.compliance = give * row.mobility;
        row.setBounds(-infinity, infinity);
    }

    /// A limit's coordinate may near its end at that rate, which is negative if it must leave it.
    void stop(double nearing) const {
        row.error += law.side * nearing;
        row.setBounds(law.side > 0 ? 0 : -infinity, law.side > 0 ? infinity : 0);
    }

    void fix(double impulse) const {
        if (law.isLinear)
            law.fixed = impulse;
        else
            row.setBounds(impulse, impulse);
    }

    /// It pushes for `seconds`, on top of an impulse that it `owes`.
    void drive(double target, double compliance, double seconds, double owes = 0) const {
        if (law.isLinear) {
            law.inertia = law.role == Role::Motor ? 0 : 1 / compliance;
            law.fixed = owes + law.inertia * (target - rate);
            return;
        }
        const double most = (law.role == Role::Motor ? setup.motorForce : setup.friction) * seconds;
        row.error -= target + compliance * owes;
        row.compliance = compliance;
        row.setBounds(owes - most, owes + most);
        row.holds = abs(row.impulse - owes) < most * (1 - 1e-9);
    }

    /// For a law that is no lock, limit or spring, in a kick of `seconds` at a drift of `tau`. It is for the
    /// mean rate over the coming `ahead` seconds.
    void push(double seconds, double tau, double ahead) const {
        if (law.role == Role::Armature)
            drive(freedom.rotorRate, 1 / setup.armature, seconds);
        else if (law.role == Role::Friction)
            drive(0, 0, seconds);
        else if (law.isLinear)
            fix(setup.targetForce * seconds);
        else
            drive(motorRate(setup, freedom.value, targetRateOver(setup, ahead), tau), 0, seconds);
    }

    /// Of the half kick before a drift, by the implicit midpoint rule.
    [[nodiscard]] SpringLaw<double> spring(double tau) const {
        if (law.role == Role::Spring)
            return springLaw(setup, freedom.value - law.place, tau / 2, tau / 2);
        SpringLaw<double> pull = springLaw(setup, freedom.value - setup.targetPosition, tau / 2, tau / 2);
        pull.target += targetRateOver(setup, tau);
        return pull;
    }

    [[nodiscard]] bool isLock() const { return law.role <= Role::Limit && law.side == 0; }
    [[nodiscard]] double room() const { return law.room(freedom.value); }

    /// A joint that is well past a limit goes no farther, and a displacement moves it back. Something may be
    /// in the way of that, and then no force would be enough.
    void forDrift(const Kick& kick, double closingSeconds) const {
        if (isLock()) {
            hold(drawingRate((law.place - freedom.value) / closingSeconds));
        } else if (law.side != 0) {
            stop(room() < -jointSettings.nearlyShut
                     ? 0
                     : max(room() / kick.tau, -jointSettings.limitReturnSpeed));
        } else if (isSpring(law, setup)) {
            const SpringLaw<double> pull = spring(kick.tau);
            drive(pull.target, pull.compliance, kick.tau / 2, kick.owed > 0 ? law.firstImpulse : 0);
        } else {
            push(kick.seconds(), kick.tau, kick.tau);
        }
    }

    /// A spring's rate ends as far from the mean as it began, and it pushes equally in both halves. That
    /// keeps its energy at any stiffness. Where it began is not known if two half kicks were one.
    void forEnd(const Kick& before) const {
        const double tau = before.tau;
        if (isSpring(law, setup) && before.owed > 0) {
            fix(law.firstImpulse);
        } else if (isSpring(law, setup)) {
            const double compliance = spring(tau).compliance;
            drive(2 * freedom.meanRate - freedom.startRate + compliance * law.firstImpulse, compliance,
                  tau / 2);
        } else if (law.role >= Role::Motor) {
            push(tau / 2, tau, 0);
        } else {
            forImpact();
        }
    }

    void forImpact() const {
        if (isLock())
            hold(0);
        else if (law.side != 0 &&
                 room() <= (law.force != 0 ? jointSettings.nearlyShut : jointSettings.limitSlop))
            stop(0);
        else if (law.role == Role::Armature)
            drive(rate, 1 / setup.armature, 0);
        else
            fix(0);
    }

    void forDisplacement(double seconds, bool shutsGaps) const {
        if (isLock())
            hold(shutsGaps ? law.place - freedom.value : 0);
        else if (law.side != 0)
            stop(max(room(), -solverSettings.drawingSpeed * seconds));
        else
            fix(0);
    }
};

/// Makes one row of the linear laws among those, which add up to that impulse and inertia. Each is left with
/// its part in the row's impulse.
void shareRow(std::span<JointLaw> laws, Row& row, double impulse, double inertia) {
    if (inertia == 0) {
        row.setBounds(impulse, impulse);
        return;
    }
    row.compliance = 1 / inertia;
    row.error = -impulse * row.compliance;
    row.setBounds(-infinity, infinity);
    for (JointLaw& law : laws) {
        if (law.isLinear) {
            law.share = std::exchange(law.inertia, 0) * row.compliance;
            law.fixed -= law.share * impulse;
        }
    }
}

/// Joints in a loop may repeat each other, and can then press against each other with any force. If they all
/// give a little, they find the least forces that carry the load.
double giveOf(const JointSet& joints, const JointLink& link, const Problem& problem, bool contradictory) {
    if (!joints.hasLoop() || link.constraint == noIndex)
        return 0;
    const double least = jointSettings.loopGive / problem.constraints[link.constraint].massRatio;
    if (!link.closesLoop)
        return least;
    if (contradictory)
        return jointSettings.mostGive;
    double strain = largestMagnitude(link.locks.gaps);
    for (const JointFreedom& freedom : joints.freedomsOf(link))
        if (freedom.row.kind.role == Role::Lock)
            strain = max(strain, abs(freedom.value));
    return max(giveUnderStrain(strain), least);
}

/// What all joints have in common in one solve.
struct Stage {
    double seconds = 0;     ///< each row starts from its stored force over that long
    double closingRate = 0; ///< 1/s at which the locks close their gaps
    LoopGive loops{};
};

FERRETSIM_INLINE void aimLocks(JointLink& link, Problem& problem, const Twist<double>& relative,
                               const Stage& stage, double give) {
    FrameLocks& locks = link.locks;
    const auto drawing = [](Spatial::Two wanted) { return drawingRate(Lane<double, 2>::of(wanted)).values; };
    const Spatial wanted = locks.gaps * stage.closingRate;
    locks.error = link.alongLocks(relative) +
                  Spatial{drawing(wanted.first), drawing(wanted.second), drawing(wanted.third)};
    locks.impulse = locks.force * stage.seconds;
    JointSet::forLockRows(link, problem, [&](Row& row, int coordinate) {
        row.error = 0;
        row.impulse = locks.impulse[coordinate];
        row.compliance = give * row.mobility;
        row.setBounds(link.broken ? 0 : -infinity, link.broken ? 0 : infinity);
    });
}

template <class Aim>
FERRETSIM_INLINE void aimLaws(std::span<JointLaw> laws, JointFreedom& freedom, const JointLink& link,
                              Problem& problem, double rate, double seconds, double give, const Aim& aim) {
    double guess = 0; // these three are of the linear laws
    double impulse = 0;
    double inertia = 0;
    Row unused;
    for (JointLaw& law : laws) {
        if (!law.isLinear && law.at == noIndex) {
            law.fixed = law.force * seconds;
            continue;
        }
        Row& row = law.isLinear ? unused : problem.rows[law.at];
        row = {.error = rate, .impulse = law.force * seconds, .mobility = row.mobility};
        law.fixed = law.inertia = 0;
        law.share = law.isLinear ? 0 : 1;
        if (!link.broken)
            aim(LawAim{law, freedom, link.setup, row, rate, give});
        guess += law.isLinear ? row.impulse : 0;
        impulse += law.fixed;
        inertia += law.inertia;
    }
    if (link.isInTree()) {
        // A spring's inertia follows the length of the part, which rounding changes.
        if (abs(std::exchange(freedom.inertia, inertia) - inertia) > inertia * 1e-9)
            problem.noteNewInertia();
        freedom.lack = impulse - guess;
    } else if (freedom.hasLinearLaws) {
        Row& row = problem.rows[freedom.firstRow];
        row = {.impulse = guess, .mobility = row.mobility};
        shareRow(laws, row, impulse, inertia);
    }
}

FERRETSIM_INLINE void giveInertia(std::span<const JointFreedom> freedoms, TreeJoint& joint) {
    std::array<Spatial, TreeJoint::mostAxes> sum{};
    for (const JointFreedom& freedom : freedoms)
        for (int axis = 0; axis < TreeJoint::mostAxes; ++axis)
            sum[axis] += freedom.jacobian * (freedom.jacobian[axis] * freedom.inertia);
    joint.inertia = sum;
}

template <class Aim>
void aimRows(JointSet& joints, Problem& problem, const NodeSet& nodes, const Stage& stage, const Aim& aim) {
    for (JointLink& link : joints.links) {
        const double give = giveOf(joints, link, problem, stage.loops.contradictory) * stage.loops.factor;
        const Twist<double> relative = link.relative(nodes, &Node::velocity);
        aimLocks(link, problem, relative, stage, give);
        for (JointFreedom& freedom : joints.freedomsOf(link))
            aimLaws(joints.lawsOf(freedom), freedom, link, problem, freedom.rate(relative), stage.seconds,
                    give, aim);
        if (link.isInTree())
            giveInertia(joints.freedomsOf(link), problem.trees.joints[link.treeJoint]);
    }
    joints.gimbals.startFrom(stage.seconds);
    joints.gears.aim(problem, nodes, stage.seconds, stage.closingRate,
                     joints.hasLoop() ? jointSettings.loopGive * stage.loops.factor : 0);
}

/// Under a wide swing, a bounded twist may go round the back of its range, where its value jumps from one end
/// to the other. Its distance from the middle goes on smoothly.
FERRETSIM_INLINE double rateWithoutJump(const JointFreedom& freedom, const JointGeometry<double>& trial,
                                        double linear, double tau) {
    if (freedom.row.kind.coordinate != Coordinate::BoundedTwist)
        return freedom.meanRate;
    const double middle = freedom.row.expectedTwist(0);
    const double mirrored = 2 * (middle - freedom.value) / tau - freedom.meanRate;
    const bool jumps = abs(mirrored - linear) < abs(freedom.meanRate - linear) &&
                       abs(trial.twist(middle) - middle) > std::numbers::pi / 2;
    return jumps ? mirrored : freedom.meanRate;
}

FERRETSIM_INLINE bool anyHolds(std::span<const Row> rows) {
    bool holds = false;
    for (const Row& row : rows)
        holds = holds || row.holds;
    return holds;
}

/// Whether it has nothing but a limit, which a drift of `tau` will leave far away.
FERRETSIM_INLINE bool staysFree(const JointFreedom& freedom, std::span<const Row> rows,
                                const Twist<double>& relative, double tau) {
    if (!freedom.isOnlyLimited || !freedom.row.kind.isAngular() || anyHolds(rows))
        return false;
    const double spare = min(freedom.value - freedom.row.low, freedom.row.high - freedom.value) -
                         abs(freedom.meanRate) * tau * 2;
    return spare > 0 &&
           square(spare) > square(jointSettings.farFromLimit * tau) * lengthSquared(relative.angular);
}

/// Returns how far out its allowance was, if that matters.
FERRETSIM_INLINE double measureBend(JointFreedom& freedom, std::span<const Row> rows, const JointLink& link,
                                    const Twist<double>& relative, double tau) {
    const JointGeometry<double>& trial = link.trial;
    const RowKind kind = freedom.row.kind;
    const double linear = freedom.meanRate = freedom.rate(relative);
    // A turn has no rate but that.
    if (!staysFree(freedom, rows, relative, tau) && !kind.isWholeTurn()) {
        const bool twistsLittle =
            kind.coordinate == Coordinate::Twist && kind.role != Role::Lock && abs(linear) * tau < 1;
        freedom.meanRate =
            (twistsLittle ? trial.twistSince(link.halfTwist)
                          : freedom.valueAt(trial, freedom.value + linear * tau) - freedom.value) /
            tau;
    }
    const double miss = freedom.bend.miss =
        rateWithoutJump(freedom, trial, linear, tau) - linear - freedom.bend.allowed;
    bool matters = freedom.isGeared || freedom.inertia > 0;
    for (const Row& row : rows)
        matters =
            matters || row.holds || (row.error + miss < 0 ? row.upper == infinity : row.lower == -infinity);
    return matters ? abs(miss) : 0;
}

} // namespace

void noteStartRates(JointSet& joints, const NodeSet& nodes) {
    for (JointLink& link : joints.links) {
        if (link.setup.stiffness + link.setup.damping + link.setup.armature == 0)
            continue;
        const Twist<double> relative = link.relative(nodes, &Node::velocity);
        const bool lags = std::exchange(link.rotorLags, false);
        for (JointFreedom& freedom : joints.freedomsOf(link)) {
            freedom.startRate = freedom.rate(relative);
            freedom.rotorRate = lags ? freedom.rotorRate : freedom.startRate;
        }
    }
}

void aimJointPositions(JointSet& joints, Problem& problem, const NodeSet& nodes, const Kick& kick,
                       double closingSeconds, const LoopGive& loops) {
    for (JointLink& link : joints.links)
        link.locks.bend.allowed = Spatial{};
    for (JointFreedom& freedom : joints.freedoms)
        freedom.bend = {};
    aimRows(joints, problem, nodes, {kick.seconds(), 1 / closingSeconds, loops},
            [&](const LawAim& aim) { aim.forDrift(kick, closingSeconds); });
}

void noteDrift(JointSet& joints, const Problem& problem, const Kick& kick) {
    const bool follows = kick.owed > 0;
    const double perSecond = 1 / kick.tau;
    for (JointLink& link : joints.links)
        link.locks.trend.note(link.locks.bend, perSecond, follows);
    for (JointFreedom& freedom : joints.freedoms) {
        freedom.trend.note(freedom.bend, perSecond, follows);
        freedom.rotorRate = freedom.meanRate;
    }
    for (JointLaw& law : joints.laws)
        law.firstImpulse = law.impulseIn(problem) - (follows ? law.firstImpulse : 0);
}

void aimJointVelocities(JointSet& joints, Problem& problem, const NodeSet& nodes, const Kick& before,
                        const LoopGive& loops) {
    aimRows(joints, problem, nodes, {before.tau / 2, 0, loops},
            [&](const LawAim& aim) { aim.forEnd(before); });
}

bool resolvesSprings(const JointSet& joints, double tau) {
    for (const JointLink& link : joints.links) {
        const double stiffest = max(link.setup.stiffness * square(tau / jointSettings.resolvedSpring),
                                    link.setup.damping * tau / jointSettings.resolvedDamper);
        for (const JointFreedom& freedom : joints.freedomsOf(link))
            if (stiffest * freedom.mobility > 1 &&
                std::ranges::any_of(joints.lawsOf(freedom),
                                    [&](const JointLaw& law) { return isSpring(law, link.setup); }))
                return false;
    }
    return true;
}

void aimJointsForImpact(JointSet& joints, Problem& problem, const NodeSet& nodes) {
    aimRows(joints, problem, nodes, {}, [](const LawAim& aim) { aim.forImpact(); });
}

bool isPastLimit(const JointSet& joints) {
    return std::ranges::any_of(joints.links, [&](const JointLink& link) {
        return !link.broken && std::ranges::any_of(joints.freedomsOf(link), [](const JointFreedom& each) {
            const JointRow& limit = each.row;
            return limit.kind.role == Role::Limit && limit.low < limit.high &&
                   max(limit.low - each.value, each.value - limit.high) > jointSettings.nearlyShut;
        });
    });
}

void aimJointDisplacements(JointSet& joints, Problem& problem, const NodeSet& nodes, double seconds,
                           bool shutsGaps) {
    aimRows(joints, problem, nodes, {.closingRate = shutsGaps ? 1.0 : 0.0},
            [&](const LawAim& aim) { aim.forDisplacement(seconds, shutsGaps); });
}

double measureBends(JointSet& joints, const Problem& problem, const NodeSet& nodes, double tau) {
    const double perSecond = 1 / tau;
    double worst = 0;
    for (JointLink& link : joints.links) {
        link.trial = link.geometry(nodes, &Node::next);
        const Twist<double> relative = link.relative(nodes, &Node::velocity);
        Bend<Spatial>& bend = link.locks.bend;
        bend.miss = (link.gapsAt(link.trial) - link.locks.gaps) * perSecond - link.alongLocks(relative) -
                    bend.allowed;
        worst = max(link.broken ? 0 : largestMagnitude(bend.miss), worst);
        for (JointFreedom& freedom : joints.freedomsOf(link)) {
            worst = max(measureBend(freedom, freedom.rowsIn(problem), link, relative, tau), worst);
            if (const double way = freedom.meanRate * tau;
                way < freedom.leeway.low || way > freedom.leeway.high)
                joints.noteOverrun();
        }
    }
    return worst * tau;
}

void foretellBends(JointSet& joints, double tau) {
    for (JointLink& link : joints.links)
        link.locks.bend.miss = link.locks.trend.next(tau);
    for (JointFreedom& freedom : joints.freedoms)
        freedom.bend.miss = freedom.trend.next(tau);
}

void allowForBends(JointSet& joints, Problem& problem, bool remembered) {
    BendMixing<double> mixing;
    for (const JointLink& link : std::span(joints.links).first(remembered ? joints.links.size() : 0)) {
        if (!link.broken)
            mixing.include(link.locks.bend);
        for (const JointFreedom& freedom : joints.freedomsOf(link))
            if (freedom.inertia > 0 || anyHolds(freedom.rowsIn(problem)))
                mixing.include(freedom.bend);
    }
    const double share = mixing.share();
    for (JointLink& link : joints.links)
        link.locks.error += link.locks.bend.mend(share);
    for (JointFreedom& freedom : joints.freedoms) {
        const double change = freedom.bend.mend(share);
        for (Index row = freedom.firstRow; row < freedom.endRow; ++row)
            problem.rows[row].error += change;
        joints.yield(freedom, change);
        freedom.lack -= freedom.inertia * change;
    }
    joints.gears.allowForBends(problem);
}

} // namespace ferretsim
