#include "dynamics/solve/interior_point.hpp"

#include "dynamics/rows/laws.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// The mobility to expect of a row, which may have the whole island behind it.
double heavyMobility(const Row& row, const Constraint& constraint) {
    return row.mobility / constraint.massRatio;
}

/// Its distance from the bound that its error drives it to, times that error. Zero if there is none.
double productOf(const Row& row) {
    const double error = row.error + row.compliance * row.impulse;
    const double room = error > 0 ? row.impulse - row.lower : row.upper - row.impulse;
    return room < infinity ? room * abs(error) : 0;
}

} // namespace

// Coulomb's law is not monotone, and the path may fold back on itself. With the limits of friction frozen the
// problem is convex, and the method cannot fail. That result keeps the gaps and adds no energy, so it is
// preferred to any other that has not converged, unless that came far nearer. Where friction jams a contact,
// its load and its limit raise each other from run to run until it sticks.
Residual InteriorPoint::solve(Problem& problem, LinearStep& step, BestImpulses& best, double enough) {
    problem_ = &problem;
    step_ = &step;
    drags_ = step.affordsDrag();
    frozenLimits_.clear();
    const SolverSettings::Newton& settings = solverSettings.newton;
    const double poor = best.residual.largest * settings.slowRate;
    Residual residual = follow(best, enough);
    nearest_.forget();
    for (int run = 0; residual.largest > enough && !step.isSpent() &&
                      run < (residual.largest > poor ? settings.mostFrozenRuns : settings.usualFrozenRuns);
         ++run) {
        nearest_.consider(problem, residual);
        // The load may swing between contacts that repeat each other, which averaging damps.
        freezeLimits(run < settings.usualFrozenRuns ? 1 : 0.5);
        best.forget();
        best.consider(problem, residualOf(problem, frozenLimits_));
        const bool solved = best.residual.largest <= enough || follow(best, enough).largest <= enough;
        residual = residualOf(problem);
        if (!solved)
            break;
    }
    if (residual.largest > enough && nearest_.residual.largest < residual.largest * settings.slowRate) {
        step.moveTo(problem, nearest_.impulses);
        residual = nearest_.residual;
    }
    markSets();
    return residual;
}

// That share of the way from where they were to what the loads now give.
void InteriorPoint::freezeLimits(double share) {
    drags_ = false;
    frozenLimits_.resize(problem_->cones.size());
    for (const Constraint& constraint : problem_->constraints)
        for (Index cone = constraint.firstCone; cone < constraint.endCone(); ++cone)
            frozenLimits_[cone] =
                frozenLimits_[cone] * (1 - share) +
                problem_->cones[cone].coefficient * max(problem_->loadOf(constraint), 0) * share;
}

double InteriorPoint::limitOf(const Constraint& constraint, Index cone, double loadChange) const {
    return frozenLimits_.empty()
               ? problem_->cones[cone].coefficient * max(problem_->loadOf(constraint) + loadChange, 0)
               : frozenLimits_[cone];
}

Residual InteriorPoint::follow(BestImpulses& best, double enough) {
    start(best.residual.largest);
    const double mostProduct = meanProduct(0) * solverSettings.newton.mostGrowth;
    int stalls = 0;
    for (int iteration = 0; iteration < solverSettings.newton.mostInteriorSteps && !step_->isSpent() &&
                            stalls < solverSettings.newton.mostStalls;
         ++iteration) {
        const double product = meanProduct(0);
        findGains();
        const double reach = min(findSteps(false), 1);
        const double centring = product > 0 ? meanProduct(reach) / product : 0;
        aimAt(product * min(centring * centring * centring, 1));
        const double share = min(findSteps(true) * solverSettings.newton.towardsBoundary, 1);
        if (!(share > 0) || !(meanProduct(share) <= mostProduct))
            break;
        take(share);
        stalls = share < solverSettings.newton.stallShare ? stalls + 1 : 0;
        const Residual residual = residualOf(*problem_, frozenLimits_);
        if (residual.largest <= enough)
            return residual;
        best.consider(*problem_, residual);
    }
    step_->moveTo(*problem_, best.impulses);
    return best.residual = residualOf(*problem_, frozenLimits_);
}

// Every pair starts with the same product, as near to the guess as that allows. The product is about the work
// that the residual could do on the largest load, and no less than any that the guess has.
void InteriorPoint::start(double residual) {
    Problem& problem = *problem_;
    double product = 0;
    for (const Constraint& constraint : problem.constraints)
        for (const Row& row : problem.rowsOf(constraint).first(constraint.boundedCount))
            if (row.canChange() && !row.isUnbounded())
                product = max(max(product, productOf(row)),
                              residual * (abs(row.impulse) + residual / heavyMobility(row, constraint)));
    bounds_.clear();
    frictions_.clear();
    for (Index index = 0; index < countOf(problem.constraints); ++index) {
        const Constraint& constraint = problem.constraints[index];
        startBounds(constraint, product);
        for (Index cone = constraint.firstCone; cone < constraint.endCone(); ++cone)
            startFriction(index, cone, product);
    }
    step_->push(problem);
}

void InteriorPoint::startBounds(const Constraint& constraint, double product) {
    for (Index index = constraint.firstRow; index < constraint.endBounded(); ++index) {
        const Row& row = problem_->rows[index];
        double impulse = withinBounds(row.impulse, row.lower, row.upper);
        if (row.canChange() && !row.isUnbounded()) {
            const double error = row.error + row.compliance * row.impulse;
            const double speed = sqrt(product * heavyMobility(row, constraint));
            const double middle = (row.upper - row.lower) / 2;
            impulse = withinBounds(impulse, row.lower + min(product / max(error, speed), middle),
                                   row.upper - min(product / max(-error, speed), middle));
            for (const double sign : {1.0, -1.0})
                if (const double room = sign > 0 ? impulse - row.lower : row.upper - impulse; room < infinity)
                    bounds_.push_back({.row = index, .sign = sign, .room = room, .speed = product / room});
        }
        step_->rows[index].shift = impulse - row.impulse;
    }
}

void InteriorPoint::startFriction(Index constraint, Index cone, double product) {
    const Cone& own = problem_->cones[cone];
    const Constraint& owner = problem_->constraints[constraint];
    const double limit =
        problem_->rows[own.firstRow].mobility > 0 ? limitOf(owner, cone, loadChange(owner)) : 0;
    const Vec3 guess = problem_->impulseOf(own);
    Vec3 impulse;
    if (limit > 0) {
        // On the central path, a slip u has the impulse −L·u/(s + √(s² + u²)), for s = product/2L.
        const Vec3 slip = problem_->errorOf(own);
        const double speed = product / (2 * limit);
        impulse = lengthSquared(slip) > square(speed)
                      ? slip * (-limit / (speed + sqrt(square(speed) + lengthSquared(slip))))
                      : guess * shareWithinCone(lengthSquared(guess), limit / 2);
        impulse *= shareWithinCone(lengthSquared(impulse), limit * (1 - 1e-7));
        Friction& friction = frictions_.emplace_back();
        friction.constraint = constraint;
        friction.cone = cone;
        friction.impulse = {limit, impulse};
        friction.slip = friction.impulse.mirrored() * (product / friction.impulse.determinant());
    }
    for (int i = 0; i < own.size; ++i)
        step_->rows[own.firstRow + i].shift = impulse[i] - guess[i];
}

double InteriorPoint::loadChange(const Constraint& constraint) const {
    double sum = 0;
    for (Index row = constraint.firstRow; row < constraint.endBounded(); ++row)
        sum += step_->rows[row].shift;
    return sum;
}

// After that share of the steps.
double InteriorPoint::meanProduct(double share) const {
    double sum = 0;
    for (const Bound& bound : bounds_)
        sum += (bound.room + bound.roomStep * share) * (bound.speed + bound.speedStep * share);
    for (const Friction& friction : frictions_)
        sum +=
            dot(friction.impulse + friction.impulseStep * share, friction.slip + friction.slipStep * share);
    return sum / max(static_cast<double>(bounds_.size() + frictions_.size()), 1);
}

// A bound adds speed/room to its row's compliance, and a cone the tail's part of W·W. The first step is aimed
// straight at products of zero.
void InteriorPoint::findGains() {
    const double stiffness = solverSettings.newton.interiorStiffness;
    std::vector<LinearRow>& laws = step_->rows;
    std::ranges::fill(laws, LinearRow{});
    std::ranges::fill(step_->cones, LinearCone{});
    for (Bound& bound : bounds_) {
        laws[bound.row].gain += bound.speed / bound.room;
        bound.aim = 0;
    }
    for (const Constraint& constraint : problem_->constraints)
        for (Index index = constraint.firstRow; index < constraint.endBounded(); ++index)
            if (const Row& row = problem_->rows[index]; row.canChange())
                laws[index].gain =
                    1 / (laws[index].gain + row.compliance + slackOf(row, constraint, stiffness));
    for (Friction& friction : frictions_) {
        const Cone& cone = problem_->cones[friction.cone];
        friction.aim = {};
        friction.impulseStep = {};
        friction.scaling = LorentzScaling::of(friction.impulse, friction.slip);
        const auto& [w, beta] = friction.scaling;
        const double tail = length(w.tail);
        const double compliance =
            square(beta) +
            slackOf(problem_->rows[cone.firstRow], problem_->constraints[friction.constraint], stiffness);
        const double gainAlong = 1 / (compliance + 2 * square(beta * tail));
        step_->cones[friction.cone] = {
            w.tail * inverseOrZero(tail), 1 - gainAlong * compliance,
            drags_ ? -2 * square(beta) * w.head * tail * gainAlong * cone.coefficient : 0};
        for (int i = 0; i < cone.size; ++i)
            laws[cone.firstRow + i].gain = 1 / compliance;
    }
}

// Without drag, a limit is sent to where the last step would have put it.
void InteriorPoint::findShifts() {
    std::vector<LinearRow>& laws = step_->rows;
    for (Friction& friction : frictions_) {
        const Constraint& constraint = problem_->constraints[friction.constraint];
        friction.impulseStep.head =
            limitOf(constraint, friction.cone, drags_ ? 0 : loadChange(constraint)) - friction.impulse.head;
    }
    for (Index index = 0; index < countOf(laws); ++index)
        laws[index].shift =
            -laws[index].gain *
            (problem_->rows[index].error + problem_->rows[index].compliance * problem_->rows[index].impulse);
    for (const Bound& bound : bounds_)
        laws[bound.row].shift += laws[bound.row].gain * bound.sign * bound.aim / bound.room;
    for (const Friction& friction : frictions_) {
        const Cone& cone = problem_->cones[friction.cone];
        const LinearCone& law = step_->cones[friction.cone];
        const auto& [w, beta] = friction.scaling;
        const Vec3 wanted = friction.aim.tail - problem_->errorOf(cone) -
                            w.tail * (2 * square(beta) * w.head * friction.impulseStep.head);
        const Vec3 shift =
            (wanted - law.direction * (law.relief * dot(wanted, law.direction))) * laws[cone.firstRow].gain +
            law.direction * (law.drag * loadChange(problem_->constraints[friction.constraint]));
        for (int i = 0; i < cone.size; ++i)
            laws[cone.firstRow + i].shift = shift[i];
    }
}

// Returns the share of the steps at which the first of them reaches a boundary.
double InteriorPoint::findSteps(bool sameGains) {
    findShifts();
    step_->solve(*problem_, sameGains);
    double rate = 0;
    for (Bound& bound : bounds_) {
        bound.roomStep = bound.sign * step_->rows[bound.row].shift;
        bound.speedStep = (bound.aim - bound.speed * bound.roomStep) / bound.room - bound.speed;
        rate = max(rate, max(-bound.roomStep / bound.room, -bound.speedStep / bound.speed));
    }
    for (Friction& friction : frictions_) {
        const Cone& cone = problem_->cones[friction.cone];
        friction.impulseStep.tail = acrossCone(cone, [&](Index row) { return step_->rows[row].shift; });
        if (drags_)
            friction.impulseStep.head +=
                cone.coefficient * loadChange(problem_->constraints[friction.constraint]);
        friction.slipStep =
            friction.aim +
            (friction.slip + friction.scaling.times(friction.scaling.times(friction.impulseStep))) * -1;
        rate = max(
            max(exitRate(friction.impulse, friction.impulseStep), exitRate(friction.slip, friction.slipStep)),
            rate);
    }
    return 1 / rate;
}

// With the second-order terms of the steps that it has.
void InteriorPoint::aimAt(double product) {
    for (Bound& bound : bounds_)
        bound.aim = product - bound.roomStep * bound.speedStep;
    for (Friction& friction : frictions_) {
        const LorentzScaling& scaling = friction.scaling;
        const Lorentz second =
            jordanProduct(scaling.times(friction.impulseStep), scaling.divided(friction.slipStep));
        friction.aim = scaling.times(
            jordanQuotient({product - second.head, -second.tail}, scaling.times(friction.impulse)));
    }
}

void InteriorPoint::take(double share) {
    step_->take(*problem_, share);
    for (Bound& bound : bounds_) {
        bound.room += bound.roomStep * share;
        bound.speed += bound.speedStep * share;
    }
    for (Friction& friction : frictions_) {
        friction.impulse = friction.impulse + friction.impulseStep * share;
        friction.slip = friction.slip + friction.slipStep * share;
    }
}

// As the active-set method would judge them.
void InteriorPoint::markSets() {
    for (const Constraint& constraint : problem_->constraints) {
        double load = 0;
        for (Row& row : problem_->rowsOf(constraint).first(constraint.boundedCount)) {
            const double wanted = row.impulse - (row.error + row.compliance * row.impulse) *
                                                    inverseOrZero(row.mobility + row.compliance);
            row.holds = row.canChange() && wanted > row.lower && wanted < row.upper;
            load += row.impulse;
        }
        for (Cone& cone : problem_->conesOf(constraint)) {
            const double mobility = problem_->rows[cone.firstRow].mobility;
            cone.sticks = length(problem_->impulseOf(cone) * mobility - problem_->errorOf(cone)) <
                          cone.coefficient * load * mobility;
        }
    }
}

} // namespace ferretsim
