#include "dynamics/solve/active_set.hpp"

#include "dynamics/rows/laws.hpp"

namespace ferretsim {

Residual ActiveSet::solve(Residual residual, double wanted, double enough, bool isJumble) {
    const SolverSettings::Newton& settings = solverSettings.newton;
    // Soft rows send fewer steps astray, but leave more of a tall stack's bending.
    bool soft = isJumble;
    stiffness_ = soft ? settings.softStiffness : settings.firstStiffness;
    stickingStiffness_ = problem_.constraints.size() > 1 ? settings.stickingStiffness : stiffness_;
    const int patience = isJumble ? settings.patienceInJumble : settings.patience;
    int sinceProgress = 0;
    double before = infinity;
    for (int iteration = 0; iteration < settings.mostFullSteps; ++iteration) {
        sinceProgress = residual.squares < best_.residual.squares * settings.progress ? 0 : sinceProgress + 1;
        best_.consider(problem_, residual);
        if (step_.isSpent() || sinceProgress > patience || residual.largest > settings.mostGrowth * enough)
            break;
        harmless_ = max(wanted / 2, min(residual.largest, best_.residual.largest) * settings.harmlessShare);
        mostKept_ = residual.largest * settings.mostKeptError;
        chooseSets(iteration == 0);
        // With the right sets, what is left is the slack's doing.
        if (sameSets_ && sameGains_ && residual.largest > before * settings.slowRate &&
            stiffness_ < settings.lockStiffness) {
            stiffness_ *= settings.stiffening;
            stickingStiffness_ *= settings.stiffening;
            chooseSets(true);
            sinceProgress = 0;
        }
        step_.solve(problem_, sameGains_);
        step_.take(problem_, 1);
        before = residual.largest;
        residual = residualOf(problem_);
        // What is enough is refined only while that is quick, and is likely to need no new factor.
        const bool refines = iteration + 1 < settings.stepsToRefine && !slides_ &&
                             residual.largest <= before * settings.slowRate;
        if (residual.largest > (refines ? wanted : enough))
            continue;
        if (slides_ || !std::exchange(soft, false))
            return residual;
        stiffness_ = max(stiffness_, settings.firstStiffness);
    }
    step_.moveTo(problem_, best_.impulses);
    return best_.residual = residualOf(problem_);
}

void ActiveSet::setGain(Index row, double gain) {
    sameGains_ = std::exchange(step_.rows[row].gain, gain) == gain && sameGains_;
}

// If it is to `keep` them, what is expected to hold or stick does, unless it is plainly coming away.
void ActiveSet::chooseSets(bool keep) {
    sameGains_ = true;
    sameSets_ = !keep;
    slides_ = false;
    for (const Constraint& constraint : problem_.constraints) {
        const double load = chooseBounded(constraint, keep);
        for (Index cone = constraint.firstCone; cone < constraint.endCone(); ++cone)
            chooseFriction(constraint, cone, load, keep);
    }
}

ActiveSet::Guess ActiveSet::guessOf(const Row& row, double error, bool keep) const {
    if (!row.canChange() || row.isUnbounded())
        return {row.canChange(), row.impulse};
    const double wanted = row.holds || abs(error) > harmless_
                              ? row.impulse - error / (row.mobility + row.compliance)
                              : row.impulse;
    if (row.holds)
        return {(keep && abs(error) <= mostKept_) || (wanted > row.lower && wanted < row.upper), wanted};
    // A row never goes from one bound to the other without holding in between.
    const bool isLow = row.impulse - row.lower < row.upper - row.impulse;
    return {isLow ? error < -harmless_ : error > harmless_, wanted};
}

// Most points and limits do.
FERRETSIM_INLINE bool ActiveSet::staysClear(const Row& row, double error) const {
    return !row.holds && row.impulse == 0 &&
           ((row.lower == 0 && error >= -harmless_) || (row.upper == 0 && error <= harmless_));
}

// Returns the load that it expects, which is negative if no row holds.
double ActiveSet::chooseBounded(const Constraint& constraint, bool keep) {
    double load = 0;
    bool anyHolds = false;
    for (Index index = constraint.firstRow; index < constraint.endBounded(); ++index) {
        Row& row = problem_.rows[index];
        const double error = row.error + row.compliance * row.impulse;
        if (staysClear(row, error)) {
            setGain(index, 0);
            step_.rows[index].shift = 0;
            continue;
        }
        const auto [holds, wanted] = guessOf(row, error, keep);
        sameSets_ = std::exchange(row.holds, holds) == holds && sameSets_;
        double gain = holds ? gainOf(row, constraint, stiffness_) : 0;
        // A spring's compliance follows the length of the part, which rounding changes.
        if (const double known = step_.rows[index].gain;
            step_.isFactored() && abs(gain - known) < gain * 1e-9)
            gain = known;
        setGain(index, gain);
        const double bound = wanted - row.lower < row.upper - wanted ? row.lower : row.upper;
        step_.rows[index].shift =
            holds ? -gain * error : (row.mobility > 0 && !row.isUnbounded() ? bound : 0) - row.impulse;
        load += holds ? max(keep ? max(wanted, row.impulse) : wanted, 0) : 0;
        anyHolds = anyHolds || holds;
    }
    return anyHolds ? load : -1;
}

// Sliding friction is λ = L·y/|y|, for y = λ − u/w and the limit L. Across y, its derivative gives
// c·Δλ + Δu = −(c·λ + u) with c = (|y| − L)·w/L. Along y it follows the load.
void ActiveSet::chooseFriction(const Constraint& constraint, Index index, double load, bool keep) {
    Cone& cone = problem_.cones[index];
    const Row& row = problem_.rows[cone.firstRow];
    const Vec3 impulse = problem_.impulseOf(cone);
    LinearCone law;
    Vec3 shift = -impulse;
    double gain = 0;
    bool sticks = false;
    if (load >= 0 && cone.coefficient > 0 && row.mobility > 0) {
        const Vec3 error = problem_.errorOf(cone);
        const Vec3 wanted = impulse - error * (1.0 / row.mobility);
        const double limit = cone.coefficient * load;
        const double size = length(wanted);
        const double slack = slackOf(row, constraint, stickingStiffness_);
        // A slip that would reverse sticks first.
        sticks = size <= limit || (keep && cone.sticks) || (!cone.sticks && dot(wanted, impulse) < 0);
        if (sticks) {
            gain = 1 / slack;
            shift = error * -gain;
        } else {
            slides_ = true;
            law = {wanted * (1 / size), 1, step_.affordsDrag() ? cone.coefficient : 0};
            const double excess = (size - limit) * row.mobility;
            const double weight = inverseOrZero(excess + slack * limit);
            gain = limit * weight;
            double pressing = law.drag > 0 ? 0 : load;
            for (Index each = constraint.firstRow; law.drag > 0 && each < constraint.endBounded(); ++each)
                pressing += problem_.rows[each].impulse + step_.rows[each].shift;
            shift = law.direction * (cone.coefficient * pressing - dot(impulse, law.direction)) -
                    across(limit > 0 ? (impulse * excess + error * limit) * weight : impulse, law.direction);
        }
    }
    sameSets_ = std::exchange(cone.sticks, sticks) == sticks && sameSets_;
    sameGains_ = std::exchange(step_.cones[index], law) == law && sameGains_;
    forRowsOf(cone, shift, [&](Index each, double part) {
        setGain(each, gain);
        step_.rows[each].shift = part;
    });
}

} // namespace ferretsim
