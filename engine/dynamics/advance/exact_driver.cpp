#include "dynamics/advance/exact_driver.hpp"

#include "dynamics/advance/compliance.hpp"
#include "dynamics/advance/contact_stages.hpp"
#include "dynamics/advance/impacts.hpp"
#include "dynamics/advance/motor_braking.hpp"
#include "dynamics/advance/overlap.hpp"
#include "dynamics/advance/part_length.hpp"
#include "dynamics/advance/steadiness.hpp"
#include "dynamics/constraints/joint_goals.hpp"
#include "dynamics/islands/substeps.hpp"

#include <algorithm>
#include <cmath>

namespace ferretsim {
namespace {

constexpr const SolverSettings::Exact& exact = solverSettings.exact;

} // namespace

Outcome ExactDriver::advance(const Island& island, double mostIterations) {
    substep_ = substepOf(island);
    threshold_ = max(island.model->restitutionThreshold, solverSettings.impacts.leastThreshold);
    elapsed_ = owed_ = surprise_ = 0;
    timer_.start(substep_, threshold_);
    stride_.load(island, substep_);
    horizon_ = stride_.seconds();
    bendSeconds_ = infinity;
    contradictory_ = false;
    system_.load(island, substep_, mostIterations);
    soft_.load(island, system_.nodes);
    loads_.start();

    if (!mayBeSteady(island) || !(wasSteady(island) ? takeWholeInterval() : takeFirstInterval())) {
        look();
        takeOverFromPile();
        findMotorBraking(system_);
        while (!isFinished() && advancePart()) {
        }
    }
    store();
    return {elapsed_, system_.accuracy};
}

// Constant accelerations are integrated exactly at any length. The stored forces must prove to hold
// throughout.
bool ExactDriver::takeWholeInterval() {
    lookThroughInterval();
    return driftIfForcesHold();
}

// An island with no stored forces finds them over twice the interval. Unless they are constant, they cannot
// hold for the interval itself as well.
bool ExactDriver::takeFirstInterval() {
    const Island& island = system_.island();
    if (std::ranges::any_of(island.pairs, [&](Index pair) {
            return normalForceOf(island.state->contacts[island.state->pairs[pair].contact]) > 0;
        }))
        return false;
    lookThroughInterval();
    const double tau = planned_ = 2 * island.seconds;
    if (!std::ranges::all_of(system_.contacts.near, onlyRests))
        return false;
    system_.nodes.saveVelocities();
    beginKick(HalfKick::BeforeDrift, {tau, owed_});
    aimContactPositions(system_, {tau, owed_});
    const SolverSettings::Accuracy& settings = solverSettings.accuracy;
    system_.solve({settings.negligible, 0, settings.steady});
    keepForces({tau});
    system_.nodes.restoreVelocities();
    system_.predict();
    if (driftIfForcesHold())
        return true;
    for (const ContactRows& rows : system_.contacts.near)
        rows.contact->load.release();
    return false;
}

void ExactDriver::lookThroughInterval() {
    horizon_ = system_.island().seconds;
    look();
    system_.predict();
    findCurvatures();
    horizon_ = stride_.seconds();
}

bool ExactDriver::driftIfForcesHold() {
    const double tau = system_.island().seconds;
    // A point that lands just as the step ends would get a kick too slight to fail the proof. It would then
    // count as loaded, and not bounce.
    for (ContactRows& rows : system_.contacts.near) {
        if (nextArrival(rows, threshold_, owed_).seconds <= tau * (1 + 1e-6))
            return false;
        rows.flying = {};
    }
    system_.nodes.saveVelocities();
    beginKick(HalfKick::BeforeDrift, {tau, owed_});
    aimContactPositions(system_, {tau, owed_});
    if (std::ranges::any_of(system_.contacts.near,
                            [&](const ContactRows& rows) { return stopsSliding(rows, tau); }) ||
        system_.residual() >= solverSettings.accuracy.steady) {
        system_.nodes.restoreVelocities();
        return false;
    }
    convergence_ = system_.solve(system_.toleranceFor(tau));
    system_.nodes.lookAhead(tau);
    planned_ = tau;
    drift(tau);
    kickAfterDrift(tau);
    return true;
}

// Sweeps leave joints a little open. A kick that shut them would jerk whatever they carry.
void ExactDriver::takeOverFromPile() {
    const Island& island = system_.island();
    const double gap = system_.joints.widestGap();
    if (gap <= solverSettings.joints.shut || gap > solverSettings.drawingSpeed * substep_ || !soft_.empty() ||
        std::ranges::none_of(island.bodies, [&](Index body) { return island.state->activity[body].inPile; }))
        return;
    shutJointsInPlace(system_);
    look();
}

bool ExactDriver::isFinished() const {
    return elapsed_ == system_.island().seconds;
}

// Returns false if the island must stop where it is.
bool ExactDriver::advancePart() {
    timer_.catchUp(system_, elapsed_);
    if (owed_ == 0 && !strike())
        return false;
    findCurvatures();
    planned_ = longestPart();
    const double remaining = system_.island().seconds - elapsed_;
    const double tau = kickBeforeDrift(timer_.timeToNext(system_, evenShare(remaining, planned_), owed_));
    if (system_.isSpent()) {
        system_.nodes.restoreVelocities();
        system_.nodes.kick(owed_);
        system_.joints.place(system_.nodes, 0);
        return false;
    }
    drift(tau);
    if (putOffKick(tau))
        return true;
    kickAfterDrift(tau);
    if (hasSunk(system_.contacts) && soft_.empty() && undoOverlap(system_, 0))
        look();
    return true;
}

// Resolves the impacts that are due. Returns false if the island cannot go on from there.
bool ExactDriver::strike() {
    const double early =
        timer_.batches() ? longestForTurning(system_, min(timer_.batchSeconds(), horizon_)) : 0;
    const bool struck = resolveImpacts(system_, threshold_, elapsed_, early);
    if (system_.isSpent() || ((struck || elapsed_ > 0) && outrunsContacts()))
        return false;
    if (struck && system_.contacts.needsLook(system_.nodes, horizon_))
        look();
    else if (struck)
        system_.contacts.shortenClearance(system_.nodes, horizon_);
    system_.predict();
    return true;
}

// A blow that was not foreseen may send a body where no contacts were looked for.
bool ExactDriver::outrunsContacts() const {
    const double ahead = min(stride_.seconds(), system_.island().seconds - elapsed_);
    return std::ranges::any_of(system_.nodes.dynamic(), [&](const Node& node) {
        return node.leash.isStrainedAt(node.pose.position + node.velocity.linear * ahead,
                                       node.turned + node.turningSpeed() * ahead, node.turningRadius);
    });
}

double ExactDriver::longestPart() {
    horizon_ = min(horizon_, stride_.seconds());
    double longest = min(horizon_, max(longestForTurning(system_, horizon_), shortestPart()));
    if (!system_.joints.empty())
        longest = min(longest, min(longestForJoints(system_, substep_), bendSeconds_));
    if (system_.island().model->hasConcaveShapes)
        longest = min(longest, max(system_.contacts.longestForPieces(system_.nodes), shortestPart()));
    if (!system_.contacts.pads.empty())
        longest = min(longest, longestForPads(system_, substep_));
    if (!system_.island().model->fluids.empty())
        longest = min(longest, system_.nodes.longestInFluids(substep_));
    return soft_.empty() ? longest : min(longest, soft_.longestPart(substep_));
}

// Tries shorter parts until one holds. Returns the length of that one.
double ExactDriver::kickBeforeDrift(double tau) {
    NodeSet& nodes = system_.nodes;
    nodes.saveVelocities();
    if (owed_ == 0)
        noteStartRates(system_.joints, nodes);
    for (Attempts attempts;; ++attempts.count) {
        const bool shut = solveBeforeDrift(tau);
        if (!system_.joints.empty() && showsForces(tau) && !system_.joints.hasOverrun())
            bendSeconds_ = max(longestForBends(system_, {tau, owed_}), shortestPart());
        // Particles cannot go back.
        if (attempts.count == exact.mostRetries || !soft_.empty() || system_.isSpent())
            return tau;
        const std::optional<double> longest = lengthToRetry(tau, shut, attempts);
        if (!longest)
            return tau;
        nodes.restoreVelocities();
        system_.predict();
        findCurvatures();
        if (attempts.isStraight || attempts.count + 1 == exact.mostRetries)
            for (ContactRows& rows : system_.contacts.near)
                rows.curvature = {};
        if (*longest < tau)
            horizon_ = planned_ = *longest;
        tau = timer_.timeToNext(system_, evenShare(tau, *longest), owed_);
    }
}

// Nothing if the kick holds. Where it may be tried at the same length, what it lacked has been put right.
std::optional<double> ExactDriver::lengthToRetry(double tau, bool shut, Attempts& attempts) {
    const double shortest = shortestPart();
    if (system_.joints.hasOverrun()) {
        system_.outdateProblem();
        return tau;
    }
    if (!stride_.allows(system_, {tau, owed_}, convergence_.first))
        return substep_;
    if (!shut && !contradictory_) {
        contradictory_ =
            tau <= (system_.joints.hasLoop() ? substep_ / solverSettings.joints.mostPartsToShut : shortest);
        return contradictory_ ? tau : tau / 4;
    }
    if (bendSeconds_ * exact.leeway < tau)
        return max(bendSeconds_, tau / 8);
    if (system_.contacts.missesAny(system_.nodes, tau)) {
        look();
        // The points follow the course, and the course the points. They agree over a shorter way.
        return ++attempts.looks > exact.mostLooks ? max(tau / 2, shortest) : tau;
    }
    if (system_.contacts.shortenClearance(system_.nodes, tau))
        return tau;
    const double wanted = longestAfterKick(system_, {tau, owed_});
    if (wanted >= tau || (tau <= shortest && std::exchange(attempts.isStraight, true)))
        return std::nullopt;
    return tau <= shortest ? tau : max(max(wanted, shortest) * 0.8, tau / 8);
}

double ExactDriver::shortestPart() const {
    return substep_ / exact.mostParts;
}

// In a kick that an impact has cut very short, the impulses are mostly those that mend what the last one
// left.
bool ExactDriver::showsForces(double tau) const {
    return tau * 16 > planned_;
}

// A loop that is drawn taut pulls without bound, and its pull shortens the parts. If that made it stiffer in
// turn, there would be no end. So it is only as stiff as in the part that its turning calls for.
LoopGive ExactDriver::loopGive() const {
    const double usual = min(substep_, solverSettings.joints.longestLoopBend / system_.nodes.fastestSpin());
    return {square(max(usual / planned_, 1)), contradictory_};
}

// Returns whether the joints will be shut after the drift.
bool ExactDriver::solveBeforeDrift(double tau) {
    beginKick(HalfKick::BeforeDrift, {tau, owed_});
    aimContactPositions(system_, {tau, owed_});
    if (system_.joints.empty()) {
        convergence_ = system_.solve(system_.toleranceFor(tau));
        system_.nodes.lookAhead(tau);
        return true;
    }
    aimJointPositions(system_.joints, system_.problem(), system_.nodes, {tau, owed_}, max(tau, planned_),
                      loopGive());
    if (owed_ > 0) {
        foretellBends(system_.joints, tau);
    } else {
        system_.nodes.lookAhead(tau);
        measureBends(system_.joints, system_.problem(), system_.nodes, tau);
    }
    allowForBends(system_.joints, system_.problem(), false);
    return shutJoints(tau);
}

bool ExactDriver::shutJoints(double tau) {
    const SolverSettings::Joints& settings = solverSettings.joints;
    Tolerance tolerance = system_.toleranceFor(tau);
    const bool isLast = system_.island().seconds - elapsed_ - tau <= substep_ * sameInstant;
    const double shut = isLast || system_.joints.hasLockRows() ? settings.shut : settings.shutMeanwhile;
    const double mostSettled = system_.joints.hasLockRows() ? shut / tau / 2 : infinity;
    tolerance.settled = min(tolerance.settled, mostSettled);
    for (int solves = 1;; ++solves) {
        const Convergence convergence = system_.solve(tolerance);
        if (solves == 1)
            convergence_ = convergence;
        convergence_.amend(convergence);
        tolerance.negligible = min(tolerance.enough, shut / tau / 2);
        tolerance.settled = min(convergence_.enough, mostSettled);
        system_.nodes.lookAhead(tau);
        const double miss = measureBends(system_.joints, system_.problem(), system_.nodes, tau);
        if (miss <= shut || system_.joints.hasOverrun() || solves == settings.mostSolves)
            return miss < settings.nearlyShut;
        allowForBends(system_.joints, system_.problem(), solves > 1);
    }
}

void ExactDriver::drift(double tau) {
    if (system_.hasProblem()) {
        while (system_.joints.breakWeakest(system_.problem(), elapsed_))
            shutJoints(tau);
        for (const ContactRows& rows : system_.contacts.near)
            noteAbsorbedImpact(system_, rows, threshold_, elapsed_);
        noteDrift(system_.joints, system_.problem(), {tau, owed_});
    }
    system_.record(convergence_, elapsed_);
    system_.accuracy.finestStep = min(system_.accuracy.finestStep, planned_);
    surprise_ = convergence_.first;
    followKick(Kick{tau, owed_}.seconds(), convergence_, 2 * owed_);
    loads_.noteKick(system_, Kick{tau, owed_}.seconds(), showsForces(tau + 2 * owed_));
    keepForces({tau, owed_});
    soft_.settle(HalfKick::BeforeDrift, tau);
    system_.nodes.drift(tau);
    soft_.drift(tau);
    if (soft_.empty())
        system_.joints.arrive(system_.nodes, tau);
    else
        system_.joints.place(system_.nodes, tau);
    const double end = system_.island().seconds;
    elapsed_ = end - (elapsed_ + tau) > substep_ * sameInstant ? elapsed_ + tau : end;
    horizon_ =
        soft_.empty() && planned_ < substep_ ? min(substep_, planned_ * exact.leeway) : stride_.seconds();
    look();
    system_.predict();
}

// The half kick after a drift and the one before the next act at the same pose, and one solve can make both.
// That leaves out only the velocities in between, so it will do unless something needs those.
bool ExactDriver::putOffKick(double tau) {
    if (isFinished() || !soft_.empty() || system_.joints.mayBreak() || timer_.batches() ||
        !showsForces(tau) || isImpactDue(system_, threshold_, tau / 2) || hasSunk(system_.contacts) ||
        outrunsContacts() || (!system_.joints.empty() && !resolvesSprings(system_.joints, tau)))
        return false;
    owed_ = tau / 2;
    return true;
}

void ExactDriver::kickAfterDrift(double tau) {
    const Kick before{tau, std::exchange(owed_, 0)};
    system_.nodes.saveVelocities();
    beginKick(HalfKick::AfterDrift, {tau});
    aimContactVelocities(system_, tau, threshold_);
    if (!system_.joints.empty())
        aimJointVelocities(system_.joints, system_.problem(), system_.nodes, before, loopGive());
    const Convergence convergence = system_.solveAndBreak(system_.toleranceFor(planned_), elapsed_);
    system_.record(convergence, elapsed_);
    surprise_ = max(surprise_, convergence.first);
    followKick(tau / 2, convergence, tau);
    loads_.noteKick(system_, tau / 2, showsForces(tau));
    keepForces({tau});
    soft_.settle(HalfKick::AfterDrift, tau);
    if (isFinished())
        return;
    if (system_.contacts.needsLook(system_.nodes, horizon_))
        look();
    else
        system_.contacts.shortenClearance(system_.nodes, horizon_);
}

// With the stored forces as the first guess.
void ExactDriver::beginKick(HalfKick half, const Kick& kick) {
    system_.nodes.kick(kick.seconds());
    soft_.kick(half, kick.tau);
    if (!system_.contacts.pads.empty())
        aimPads(system_, kick.seconds(), kick.tau, half == HalfKick::BeforeDrift, planned_);
}

void ExactDriver::followKick(double seconds, const Convergence& convergence, double sinceLast) {
    stride_.follow(system_, seconds, convergence.first, showsForces(2 * seconds) ? sinceLast : 0);
}

void ExactDriver::keepForces(const Kick& kick) {
    if (!system_.hasProblem())
        return;
    for (const ContactRows& rows : system_.contacts.near)
        keepContactForces(system_, rows, kick.seconds(), max(kick.seconds(), planned_ / 2));
    if (showsForces(2 * kick.seconds()))
        system_.joints.keepForces(system_.problem(), kick.seconds());
    else
        system_.joints.account(system_.problem());
}

void ExactDriver::look() {
    system_.contacts.look(system_.nodes, horizon_);
    system_.outdateProblem();
}

void ExactDriver::findCurvatures() {
    if (!system_.contacts.near.empty())
        system_.nodes.findWobbles();
    system_.contacts.findCurvatures(system_.nodes);
}

void ExactDriver::store() {
    const Island& island = system_.island();
    const SolverSettings::Accuracy& settings = solverSettings.accuracy;
    const bool moved = !system_.isSpent() && undoOverlap(system_, elapsed_);
    system_.accuracy.overlap = deepestOverlap(system_.contacts);
    system_.accuracy.jointGap = system_.joints.widestGap();
    const bool steady =
        surprise_ < settings.steady && !moved && elapsed_ == island.seconds && system_.contacts.pads.empty();
    const bool balanced = steady && surprise_ < settings.still && !system_.contacts.near.empty() &&
                          mayBeSteady(island) &&
                          std::ranges::all_of(system_.nodes.dynamic(), [&](const Node& node) {
                              return length(node.velocity.linear) +
                                         length(node.velocity.angular) * max(node.size, node.turningRadius) <
                                     settings.still;
                          });
    for (Index index = 0; index < system_.nodes.dynamicCount(); ++index) {
        Activity& activity = island.state->activity[island.bodies[index]];
        activity.steady = steady;
        activity.balanced = balanced;
        activity.inPile = system_.isSpent();
        if (balanced)
            system_.nodes[index].velocity = {};
    }
    stride_.store(island);
    system_.nodes.store();
    system_.joints.store(max(elapsed_, substep_ * sameInstant));
    soft_.store();
}

} // namespace ferretsim
