#pragma once

#include "dynamics/advance/impact_timer.hpp"
#include "dynamics/advance/load_recorder.hpp"
#include "dynamics/advance/stride.hpp"
#include "dynamics/constraints/joint_goals.hpp"
#include "dynamics/soft/soft_island.hpp"

#include <optional>

namespace ferretsim {

/// Advances an island by RATTLE: a half kick that keeps gaps open and joints shut at the end of the drift,
/// the drift, and a half kick that holds their velocities. That is second order. Each kick is one converged
/// solve. A *part* of the interval is mostly a substep. It is shorter where an impact, a quick turn or a
/// joint under strain calls for that, and longer where the accelerations hardly change.
class ExactDriver {
public:
    /// If its solves take more than `mostIterations` between them, it stops and marks the island as a pile.
    Outcome advance(const Island& island, double mostIterations);

private:
    /// At one part.
    struct Attempts {
        int count = 0;
        int looks = 0;
        /// As a last resort the gaps are taken to close in straight lines. That may let a body sink a little,
        /// but it cannot add energy.
        bool isStraight = false;
    };

    bool takeWholeInterval();
    bool takeFirstInterval();
    void lookThroughInterval();
    bool driftIfForcesHold();
    void takeOverFromPile();
    [[nodiscard]] bool isFinished() const;
    bool advancePart();
    bool strike();
    [[nodiscard]] bool outrunsContacts() const;
    double longestPart();
    double kickBeforeDrift(double tau);
    std::optional<double> lengthToRetry(double tau, bool shut, Attempts& attempts);
    [[nodiscard]] double shortestPart() const;
    [[nodiscard]] bool showsForces(double tau) const;
    [[nodiscard]] LoopGive loopGive() const;
    bool solveBeforeDrift(double tau);
    bool shutJoints(double tau);
    void drift(double tau);
    bool putOffKick(double tau);
    void kickAfterDrift(double tau);
    void beginKick(HalfKick half, const Kick& kick);
    void followKick(double seconds, const Convergence& convergence, double sinceLast);
    void keepForces(const Kick& kick);
    void look();
    void findCurvatures();
    void store();

    IslandSystem system_;
    SoftIsland soft_;
    Stride stride_;
    ImpactTimer timer_;
    LoadRecorder loads_;
    double substep_ = 0;     ///< s
    double threshold_ = 0;   ///< m/s; of an impact
    double elapsed_ = 0;     ///< s into the interval
    double owed_ = 0;        ///< s; the half kick that has been put off
    double horizon_ = 0;     ///< s; no part is longer. It falls when one fails, and rises as they succeed.
    double planned_ = 0;     ///< s; what the part could be, but for an impact or the end of the interval
    double bendSeconds_ = 0; ///< what the last kick showed the joints to need
    double surprise_ = 0;    ///< m/s by which the stored forces were out, in the last part
    Convergence convergence_;
    bool contradictory_ = false; ///< the joints would not shut in the shortest part
};

} // namespace ferretsim
