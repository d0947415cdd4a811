#include "dynamics/solve/newton.hpp"

namespace ferretsim {

Convergence NewtonSolver::solve(Problem& problem, const Tolerance& tolerance) {
    const double opened = problem.trees.widestError > tolerance.negligible ? problem.trees.widestError : 0;
    if (opened > 0) {
        step_.prepare(problem);
        step_.shutTrees(problem);
    }
    Residual residual = residualOf(problem);
    residual.largest = max(opened, residual.largest);
    residual.squares += square(opened);
    const double first = residual.largest;
    if (first <= tolerance.negligible || residual.squares == infinity) // no impulses could be compared
        return {first, first, residual.worst};
    const SolverSettings::Accuracy& settings = solverSettings.accuracy;
    const double enough =
        max(min(tolerance.enough, max(first * settings.leastReduction, min(first, settings.leastEnough))),
            max(first * settings.impactReduction, tolerance.settled));
    const double wanted =
        max(min(max(first * tolerance.reduction, tolerance.negligible), enough), tolerance.settled);
    step_.prepare(problem);
    best_.forget();
    residual = balanced(problem,
                        ActiveSet(problem, step_, best_).solve(residual, wanted, enough, tolerance.isJumble),
                        enough);
    if (residual.largest > enough && !isSpent())
        residual = balanced(problem, interiorPoint_.solve(problem, step_, best_, enough), enough);
    return {first, residual.largest, residual.worst, enough};
}

// A poor factor may leave velocities that meet every row, but that the impulses would not give.
Residual NewtonSolver::balanced(Problem& problem, const Residual& residual, double enough) {
    if (problem.settle() <= enough || residual.squares == infinity)
        return residual;
    best_.forget();
    best_.consider(problem, residual);
    step_.moveTo(problem, best_.impulses);
    problem.settle();
    return best_.residual = residualOf(problem);
}

} // namespace ferretsim
