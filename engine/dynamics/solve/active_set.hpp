#pragma once

#include "dynamics/solve/linear_step.hpp"
#include "dynamics/solve/residual.hpp"

namespace ferretsim {

/// Full steps of a semismooth Newton method. Each takes some rows to hold and the rest to be at a bound, and
/// some cones to stick and the rest to slide. It finds the answer in a few steps, or not at all.
class ActiveSet {
public:
    ActiveSet(Problem& problem, LinearStep& step, BestImpulses& best)
        : problem_(problem), step_(step), best_(best) {}

    /// Aims at the `wanted` residual, from the given one. If it does not reach `enough`, it leaves the best.
    Residual solve(Residual residual, double wanted, double enough, bool isJumble);

private:
    struct Guess {
        bool holds = false;
        double impulse = 0; ///< that would solve the row alone, if it had no bounds
    };

    [[nodiscard]] Guess guessOf(const Row& row, double error, bool keep) const;
    [[nodiscard]] bool staysClear(const Row& row, double error) const;
    void chooseSets(bool keep);
    double chooseBounded(const Constraint& constraint, bool keep);
    void chooseFriction(const Constraint& constraint, Index index, double load, bool keep);
    void setGain(Index row, double gain);

    Problem& problem_;
    LinearStep& step_;
    BestImpulses& best_;
    double stiffness_ = 0; ///< κ of the rows that have a bound
    double stickingStiffness_ = 0;
    double harmless_ = 0; ///< an error that is no reason to change a set
    double mostKept_ = 0; ///< and one that is too large for a row to be kept in its set
    bool sameGains_ = false;
    bool sameSets_ = false;
    bool slides_ = false; ///< whether any cone does, whose gain changes in every step
};

} // namespace ferretsim
