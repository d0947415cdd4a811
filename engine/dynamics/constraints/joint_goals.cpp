#include "dynamics/constraints/joint_goals.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr const SolverSettings::Joints& jointSettings = solverSettings.joints;

bool isSpring(const JointFreedom& freedom, const JointSetup<double>& setup) {
    return freedom.row.kind.role == Role::Spring ||
           (freedom.row.kind.role == Role::Motor && isSprungMotor(setup));
}

/// One row with all that its goal depends on. Its error begins as its rate.
struct RowAim {
    Row& row;
    JointFreedom& freedom;
    const JointSetup<double>& setup;
    double give; ///< the compliance of a lock, over its mobility

    [[nodiscard]] Role role() const { return freedom.row.kind.role; }

    void hold(double target) const {
        row.error -= target;
        row.compliance = give * row.mobility;
        row.setBounds(-infinity, infinity);
    }

    /// A limit's coordinate may near its end at that rate, which is negative if it must leave it.
    void stop(double nearing) const {
        row.error += freedom.side * nearing;
        row.setBounds(freedom.side > 0 ? 0 : -infinity, freedom.side > 0 ? infinity : 0);
    }

    void letGo() const { row.setBounds(0, 0); }

    /// It pushes for `seconds`, on top of an impulse that it `owes`.
    void drive(double target, double compliance, double seconds, double owes = 0) const {
        const double most = role() == Role::Motor      ? setup.motorForce * seconds
                            : role() == Role::Friction ? setup.friction * seconds
                                                       : infinity;
        row.error -= target + compliance * owes;
        row.compliance = compliance;
        row.setBounds(owes - most, owes + most);
        row.holds = abs(row.impulse - owes) < most * (1 - 1e-9);
    }

    /// For a row that is no lock, limit or spring, in a kick of `seconds` at a drift of `tau`. It is for the
    /// mean rate over the coming `ahead` seconds.
    void push(double seconds, double tau, double ahead) const {
        if (role() == Role::Motor)
            drive(motorRate(setup, freedom.value, targetRateOver(setup, ahead), tau), 0, seconds,
                  setup.targetForce * seconds);
        else if (role() == Role::Friction)
            drive(0, 0, seconds);
        else if (role() == Role::Armature)
            drive(freedom.rotorRate, 1 / setup.armature, seconds);
        else
            row.setBounds(row.impulse, row.impulse);
    }

    /// Of the half kick before a drift, by the implicit midpoint rule.
    [[nodiscard]] SpringLaw<double> spring(double tau) const {
        if (role() == Role::Spring)
            return springLaw(setup, freedom.value - freedom.row.low, tau / 2, tau / 2);
        SpringLaw<double> law = springLaw(setup, freedom.value - setup.targetPosition, tau / 2, tau / 2);
        law.target += targetRateOver(setup, tau);
        return law;
    }

    [[nodiscard]] bool isLock() const { return freedom.row.kind.role <= Role::Limit && freedom.side == 0; }

    /// A joint that has been pushed past a limit goes no farther, and is moved back without gaining speed.
    void forDrift(const Kick& kick, double closingSeconds) const {
        if (isLock()) {
            hold(drawingRate((freedom.row.low - freedom.value) / closingSeconds));
        } else if (freedom.side != 0) {
            stop(max(freedom.room() / kick.tau, -jointSettings.limitReturnSpeed));
        } else if (isSpring(freedom, setup)) {
            const SpringLaw<double> law = spring(kick.tau);
            drive(law.target, law.compliance, kick.tau / 2, kick.owed > 0 ? freedom.firstImpulse : 0);
        } else {
            push(kick.seconds(), kick.tau, kick.tau);
        }
    }

    /// A spring's rate ends as far from the mean as it began, and it pushes equally in both halves. That
    /// keeps its energy at any stiffness. Where it began is not known if two half kicks were one.
    void forEnd(const Kick& before) const {
        const double tau = before.tau;
        if (isSpring(freedom, setup) && before.owed > 0) {
            row.setBounds(freedom.firstImpulse, freedom.firstImpulse);
        } else if (isSpring(freedom, setup)) {
            const double compliance = spring(tau).compliance;
            drive(2 * freedom.meanRate - freedom.startRate + compliance * freedom.firstImpulse, compliance,
                  tau / 2);
        } else if (role() >= Role::Motor) {
            push(tau / 2, tau, 0);
        } else {
            forImpact();
        }
    }

    void forImpact() const {
        if (isLock())
            hold(0);
        else if (freedom.side != 0 &&
                 freedom.room() <= (freedom.force != 0 ? jointSettings.nearlyShut : jointSettings.limitSlop))
            stop(0);
        else if (role() == Role::Armature)
            drive(row.error, 1 / setup.armature, 0);
        else
            letGo();
    }

    void forDisplacement(double seconds, bool shutsGaps) const {
        const double offset = freedom.row.low - freedom.value;
        if (isLock())
            hold(shutsGaps ? offset : 0);
        else if (freedom.side != 0)
            stop(max(freedom.room(), -solverSettings.drawingSpeed * seconds));
        else
            letGo();
    }
};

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
void aimRows(JointSet& joints, Problem& problem, const NodeSet& nodes, const Stage& stage, const Aim& aim) {
    for (JointLink& link : joints.links) {
        const double give = giveOf(joints, link, problem, stage.loops.contradictory) * stage.loops.factor;
        const Twist<double> relative = link.relative(nodes, &Node::velocity);
        aimLocks(link, problem, relative, stage, give);
        for (JointFreedom& freedom : joints.freedomsOf(link)) {
            Row& row = problem.rows[freedom.at];
            row.error = freedom.rate(relative);
            row.impulse = freedom.force * stage.seconds;
            row.compliance = 0;
            const RowAim rowAim{row, freedom, link.setup, give};
            if (link.broken)
                rowAim.letGo();
            else
                aim(rowAim);
        }
    }
    joints.gears.aim(problem, stage.seconds, stage.closingRate,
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

/// Returns how far out its allowance was, if that matters.
FERRETSIM_INLINE double measureBend(JointFreedom& freedom, const Row& row, SharedValues& values,
                                    const Twist<double>& relative, double tau) {
    const RowKind kind = freedom.row.kind;
    const double linear = freedom.meanRate = freedom.rate(relative);
    // A limit that is far away needs no such care, and a turn has no rate but that.
    const double spare = freedom.room() - abs(linear) * tau * 2;
    const bool isFar =
        freedom.side != 0 && !row.holds && kind.isAngular() && spare > 0 &&
        square(spare) > square(jointSettings.farFromLimit * tau) * lengthSquared(relative.angular);
    if (!isFar && !kind.isWholeTurn())
        freedom.meanRate = (values.of(freedom.row, freedom.value + linear * tau) - freedom.value) / tau;
    const double miss = freedom.bend.miss =
        rateWithoutJump(freedom, values.geometry(), linear, tau) - linear - freedom.bend.allowed;
    return row.holds || kind.role == Role::Gear || freedom.side * (row.error + miss) < 0 ? abs(miss) : 0;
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
    aimRows(joints, problem, nodes, {kick.seconds(), 1 / closingSeconds, loops}, [&](const RowAim& aim) {
        aim.freedom.bend = {};
        aim.forDrift(kick, closingSeconds);
    });
}

void noteDrift(JointSet& joints, const Problem& problem, const Kick& kick) {
    const bool follows = kick.owed > 0;
    const double perSecond = 1 / kick.tau;
    for (JointLink& link : joints.links)
        link.locks.trend.note(link.locks.bend, perSecond, follows);
    for (JointFreedom& freedom : joints.freedoms) {
        freedom.trend.note(freedom.bend, perSecond, follows);
        freedom.rotorRate = freedom.meanRate;
        freedom.firstImpulse = problem.rows[freedom.at].impulse - (follows ? freedom.firstImpulse : 0);
    }
}

void aimJointVelocities(JointSet& joints, Problem& problem, const NodeSet& nodes, const Kick& before,
                        const LoopGive& loops) {
    aimRows(joints, problem, nodes, {before.tau / 2, 0, loops},
            [&](const RowAim& aim) { aim.forEnd(before); });
}

bool resolvesSprings(const JointSet& joints, const Problem& problem, double tau) {
    for (const JointLink& link : joints.links) {
        const double stiffest = max(link.setup.stiffness * square(tau / jointSettings.resolvedSpring),
                                    link.setup.damping * tau / jointSettings.resolvedDamper);
        for (const JointFreedom& freedom : joints.freedomsOf(link))
            if (stiffest * problem.rows[freedom.at].mobility > 1 && isSpring(freedom, link.setup))
                return false;
    }
    return true;
}

void aimJointsForImpact(JointSet& joints, Problem& problem, const NodeSet& nodes) {
    aimRows(joints, problem, nodes, {}, [](const RowAim& aim) { aim.forImpact(); });
}

bool isPastLimit(const JointSet& joints) {
    return std::ranges::any_of(joints.links, [&](const JointLink& link) {
        return !link.broken && std::ranges::any_of(joints.freedomsOf(link), [](const JointFreedom& each) {
            return each.side != 0 && each.room() < -jointSettings.nearlyShut;
        });
    });
}

void aimJointDisplacements(JointSet& joints, Problem& problem, const NodeSet& nodes, double seconds,
                           bool shutsGaps) {
    aimRows(joints, problem, nodes, {.closingRate = shutsGaps ? 1.0 : 0.0},
            [&](const RowAim& aim) { aim.forDisplacement(seconds, shutsGaps); });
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
        SharedValues values(link.trial);
        for (JointFreedom& freedom : joints.freedomsOf(link))
            worst = max(measureBend(freedom, problem.rows[freedom.at], values, relative, tau), worst);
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
            if (problem.rows[freedom.at].holds)
                mixing.include(freedom.bend);
    }
    const double share = mixing.share();
    for (JointLink& link : joints.links)
        link.locks.error += link.locks.bend.mend(share);
    for (JointFreedom& freedom : joints.freedoms)
        problem.rows[freedom.at].error += freedom.bend.mend(share);
    joints.gears.allowForBends(problem);
}

} // namespace ferretsim
