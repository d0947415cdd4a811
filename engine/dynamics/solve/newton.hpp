// Solves a Problem to a tolerance, by Newton's method. docs/physics.md has the equations.
#pragma once

#include "dynamics/solve/active_set.hpp"
#include "dynamics/solve/interior_point.hpp"

namespace ferretsim {

/// Residuals are in the rows' own units: m/s, or rad/s for those that turn a joint.
struct Tolerance {
    double negligible = 0; ///< a guess that is this good is left as it is
    double reduction = 0;  ///< otherwise a solve aims at this share of the guess's residual,
    double enough = 0;     ///< and at this much at most, which is also what it settles for
    double settled = 0;    ///< but it need never go below this
    bool isJumble = false; ///< many contacts are changing, so that the guess knows little of which rows hold
};

struct Convergence {
    double first = 0; ///< the residual of the guess
    double last = 0;
    Index worst = noIndex; ///< the constraint that has the last
    double enough = 0;     ///< what it would have settled for

    /// With that of a solve that has carried on from this one.
    void amend(const Convergence& later) {
        *this = {max(first, later.first), later.last, later.worst, enough};
    }
};

/// The active-set method is quick when the guess nearly knows which rows hold, as the last kick mostly does.
/// When it goes round in circles the interior-point method takes over, which needs no guess.
class NewtonSolver {
public:
    /// Forgets the last island, on which no result may depend. The next one may have that many
    /// factorisations.
    void restart(double budget) { step_.restart(budget); }
    [[nodiscard]] bool isSpent() const { return step_.isSpent(); }

    /// Starts from the rows' impulses, which their errors must already allow for. Brings the impulses, the
    /// errors, the changes and the imbalances up to date, and leaves the active sets as a guess for the next
    /// solve.
    Convergence solve(Problem& problem, const Tolerance& tolerance);

private:
    Residual balanced(Problem& problem, const Residual& residual, double enough);

    LinearStep step_;
    BestImpulses best_;
    InteriorPoint interiorPoint_;
};

} // namespace ferretsim
