#pragma once

#include "dynamics/constraints/contact_set.hpp"
#include "dynamics/constraints/joint_set.hpp"
#include "dynamics/solve/newton.hpp"

namespace ferretsim {

/// An island's nodes and constraints as one problem, with the solver for it.
class IslandSystem {
public:
    NodeSet nodes;
    ContactSet contacts;
    JointSet joints;
    Accuracy accuracy;

    /// Its contacts have yet to be looked at.
    void load(const Island& island, double substep, double mostIterations);

    /// Whether its solves have used up those iterations, so that the last may be far from its tolerance.
    [[nodiscard]] bool isSpent() const { return solver_.isSpent(); }

    [[nodiscard]] const Island& island() const { return *island_; }

    /// The rows of the joints as they are placed, and of the contacts that have needed any since. It is made
    /// when it is first asked for, which for a body in flight is never.
    Problem& problem() {
        if (!hasProblem_)
            build();
        return problem_;
    }
    [[nodiscard]] bool hasProblem() const { return hasProblem_; }

    /// For when the contacts or joints have been placed anew.
    void outdateProblem();

    /// Asks a contact for its goal, starting from its stored forces over `seconds`. Most near contacts have
    /// no load and need none, so such a one gets rows only if a solve finds that it misses its goal.
    void aim(ContactRows& rows, double seconds, double give = 0);

    /// For a contact that has been aimed: a point without a stored force is expected to take a load.
    void expectLoad(ContactRows& rows, int point);

    /// m/s; how far the goals are from being met.
    double residual();

    /// Gives each node the reaction of the stored forces, and each contact its velocity and acceleration.
    void predict();

    /// J; the kinetic energy, or at rest a little of what the loads would give in a substep. Errors are
    /// judged by it.
    [[nodiscard]] double energyScale() const { return nodes.kineticEnergy() + leastEnergy_; }

    /// For a solve whose residual will move the bodies for `seconds`.
    [[nodiscard]] Tolerance toleranceFor(double seconds) const;

    /// Meets the goals that the rows have been given, and changes the nodes' velocities to match.
    Convergence solve(Tolerance tolerance);

    /// The same, and again whenever that breaks a joint, `elapsed` into the interval.
    Convergence solveAndBreak(const Tolerance& tolerance, double elapsed);

    /// Counts a solve whose result is kept towards the island's accuracy.
    void record(const Convergence& convergence, double elapsed);

    void noteImpact(const ContactRows& rows, double elapsed, double speed) const;

private:
    void build();
    [[nodiscard]] double giveOf(const ContactRows& rows) const;
    void admit(ContactRows& rows);
    bool admitStrained(double harmless, bool widely);
    Convergence solveRows(const Tolerance& tolerance);

    const Island* island_ = nullptr;
    Problem problem_;
    bool hasProblem_ = false;
    NewtonSolver solver_;
    double substep_ = 0;
    double give_ = 0; ///< that the contacts were last aimed with
    double leastEnergy_ = 0;
    double loadSpeed_ = 0; ///< m/s that the loads add in a substep, at the most
    double harmless_ = 0;  ///< m/s by which a contact may miss its goal and stay without rows
};

} // namespace ferretsim
