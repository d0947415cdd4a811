#pragma once

#include "collision/broad_phase.hpp"
#include "support/stopwatch.hpp"

namespace ferretsim {

/// Gives a contact to every pair that may touch during the coming step, and takes it from the rest.
///
/// A body that is struck in mid-step goes where its own velocity would not have taken it. So each blow
/// that is foreseen widens the reach of both bodies, and their pairs are looked at again; otherwise a
/// blow would travel late down a row of balls, and a bounce could end inside a wall.
class ContactFinder {
public:
    void find(const Model& model, State& state, double seconds, Workers& workers);

    Stopwatch broadTime;
    Stopwatch narrowTime;

private:
    /// A pair to be collided, and the jolts in metres that it hands to its bodies.
    struct Candidate {
        Index pair = 0;
        bool near = false;
        double joltA = 0;
        double joltB = 0;
    };

    void measureReach(const Model& model, const State& state, double seconds, Workers& workers);
    void chooseCandidates(State& state);
    void collideCandidate(const Model& model, State& state, double seconds, Candidate& candidate) const;
    bool spreadJolts(const Model& model, State& state);

    BroadPhase broadPhase_;
    std::vector<Reach> reach_;
    std::vector<Index> joltSource_; ///< for each body, the body that its jolt came from
    std::vector<Candidate> candidates_;
};

} // namespace ferretsim
