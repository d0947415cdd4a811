// One step of Newton's method: every row's law is replaced by a linear one, and all are solved at once.
#pragma once

#include "dynamics/rows/problem.hpp"
#include "dynamics/settings.hpp"
#include "dynamics/solve/block_matrix.hpp"

namespace ferretsim {

/// A row's impulse changes by shift − gain·Δu when its rate changes by Δu.
struct LinearRow {
    double shift = 0;
    double gain = 0;
    double rate = 0; ///< Δu, once it has been solved
};

/// A cone's gain may be less along one direction, as that of a slip is. Its impulse also changes along there
/// by `drag` times the change of its load.
struct LinearCone {
    Vec3 direction;    ///< of unit length, or zero
    double relief = 0; ///< the share of the gain that is lost along it
    double drag = 0;

    bool operator==(const LinearCone&) const = default;
};

/// κ times the mass ratio. `stiffness` is κ, if the row has a bound.
inline double stiffnessOf(const Row& row, const Constraint& constraint, double stiffness) {
    return min((row.isUnbounded() ? solverSettings.newton.lockStiffness : stiffness) * constraint.massRatio,
               constraint.mostStiffness);
}

/// 1/ρ. A step may miss a row's equation by this much for each unit that it changes the impulse. That makes
/// redundant rows harmless, and the next step takes up what is left.
inline double slackOf(const Row& row, const Constraint& constraint, double stiffness) {
    return row.mobility / stiffnessOf(row, constraint, stiffness);
}

/// Of a row that holds: 1/(compliance + slack).
inline double gainOf(const Row& row, const Constraint& constraint, double stiffness) {
    const double kappa = stiffnessOf(row, constraint, stiffness);
    return kappa / (row.compliance * kappa + row.mobility);
}

/// With G for the gains, the nodes' change of velocity solves (M + Jᵀ·G·J)·Δz = Jᵀ·shifts + imbalances.
class LinearStep {
public:
    /// The caller sets these, for each of the problem's rows and cones.
    std::vector<LinearRow> rows;
    std::vector<LinearCone> cones;

    /// Forgets the last island, on which no result may depend. The next one may have that many
    /// factorisations.
    void restart(double budget);
    [[nodiscard]] bool isSpent() const { return budget_ <= 0; }

    /// Whether it has a factor for the problem's Jacobians, with `rows` and `cones` as they were last solved.
    [[nodiscard]] bool isFactored() const { return factored_; }

    /// Sizes `rows` and `cones`. The factor is kept if the problem has the Jacobians that it was made for.
    void prepare(const Problem& problem);

    /// Replaces each row's shift by the whole change of its impulse. `sameGains` says that nothing but the
    /// shifts has changed since the last call.
    void solve(Problem& problem, bool sameGains);

    /// Adds that share of the step to the problem's impulses, errors and changes.
    void take(Problem& problem, double share);

    /// Adds the shifts to the impulses, whatever the gains, and gives the nodes just the momentum of those.
    void push(Problem& problem);

    /// The same for the shifts that lead to these impulses.
    void moveTo(Problem& problem, std::span<const double> impulses);

    /// Takes the errors out of the trees' locks by moving each node with its parent. That takes momentum,
    /// which the next step has to find.
    void shutTrees(Problem& problem);

    /// Whether a factorisation is small enough to be made without symmetry, which `drag` takes away.
    [[nodiscard]] bool affordsDrag() const;

private:
    void arrange(Problem& problem);
    void factor(Problem& problem);
    void addToMatrix(Problem& problem, const Constraint& constraint);
    [[nodiscard]] bool hasGain(const Constraint& constraint) const;
    void gatherShifts(const Problem& problem);
    void findRates(const Problem& problem, const Constraint& constraint);
    void findImpulses(const Problem& problem, const Constraint& constraint);

    BlockMatrix matrix_;
    BlockMatrix masses_; ///< the same with no gains
    std::vector<Coupling> couplings_;
    std::vector<Spatial> velocities_;
    std::vector<Spatial> left_;
    std::vector<Spatial> right_;
    std::uint64_t edition_ = 0;
    double budget_ = 0;
    Index nodeCount_ = 0;
    bool arranged_ = false;
    bool factored_ = false;
};

} // namespace ferretsim
