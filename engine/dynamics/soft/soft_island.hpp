#pragma once

#include "dynamics/soft/meeting_set.hpp"
#include "dynamics/soft/meeting_solver.hpp"

namespace ferretsim {

/// The soft bodies of one island, as the exact driver advances them. In each part of a substep it calls
/// kick, solves its own joints and contacts, calls settle and drift, and does the first three again.
class SoftIsland {
public:
    /// Takes up its soft bodies, if it has any, for one step.
    void load(const Island& island, NodeSet& nodes);

    [[nodiscard]] bool empty() const { return bodies_.empty(); }

    /// An even share of `remaining` seconds, short enough to be stable.
    [[nodiscard]] double longestPart(double remaining) const;

    /// Applies half of a part's forces and contacts, and tells the nodes that stand for particles.
    void kick(HalfKick half, double tau);

    /// Passes what the solve did to those nodes on to their particles.
    void settle(HalfKick half, double tau);

    /// The nodes have drifted already.
    void drift(double tau);

    void store();

private:
    std::vector<SoftMotion> bodies_;
    MeetingSet meetings_;
    MeetingSolver solver_;
    double remaining_ = 0; ///< s of the interval
    double owed_ = 0;      ///< s of kicks that the meetings have yet to answer
};

} // namespace ferretsim
