// What each role asks of its row in each kind of solve.
#pragma once

#include "dynamics/constraints/joint_set.hpp"
#include "dynamics/constraints/kick.hpp"

namespace ferretsim {

/// How the joints of a loop give way.
struct LoopGive {
    /// Times their usual compliance. A given one is the stiffer the shorter the part is.
    double factor = 1;
    bool contradictory = false; ///< those that close a loop then give way freely
};

/// Notes each row's rate before the half kick that begins a drift.
void noteStartRates(JointSet& joints, const NodeSet& nodes);

/// For the mean rates over the drift. A lock closes its gap in `closingSeconds`.
void aimJointPositions(JointSet& joints, Problem& problem, const NodeSet& nodes, const Kick& kick,
                       double closingSeconds, const LoopGive& loops);

/// Once that kick holds, notes what the next will need of it.
void noteDrift(JointSet& joints, const Problem& problem, const Kick& kick);

/// For the rates at the end of the drift that followed that kick.
void aimJointVelocities(JointSet& joints, Problem& problem, const NodeSet& nodes, const Kick& before,
                        const LoopGive& loops);

/// Whether a drift of `tau` is short for every spring and damper, so that no half kick need be solved for
/// them.
bool resolvesSprings(const JointSet& joints, double tau);

/// For an impact, in which only locks and the limits that have been reached can push.
void aimJointsForImpact(JointSet& joints, Problem& problem, const NodeSet& nodes);

/// Whether any joint is far enough past a limit to be moved back.
bool isPastLimit(const JointSet& joints);

/// For a displacement that stands for `seconds`, from nodes that have no velocity. Locks keep their gaps
/// unless it `shutsGaps`.
void aimJointDisplacements(JointSet& joints, Problem& problem, const NodeSet& nodes, double seconds,
                           bool shutsGaps);

/// Looks at a trial drift (see bend.hpp), and returns how far out the allowance was, in metres or radians.
double measureBends(JointSet& joints, const Problem& problem, const NodeSet& nodes, double tau);

/// Stands in for the first trial, if nothing has struck since the last drift.
void foretellBends(JointSet& joints, double tau);

/// Mends the allowance by what that found, with Anderson's acceleration if the last time is `remembered`.
void allowForBends(JointSet& joints, Problem& problem, bool remembered);

} // namespace ferretsim
