#pragma once

#include "collision/broad_phase.hpp"
#include "collision/piece_pairs.hpp"
#include "support/stopwatch.hpp"

namespace ferretsim {

/// Gives a contact to every pair that may touch during the coming step, and takes it from the rest.
///
/// A body that is struck in mid-step goes where its own velocity would not have taken it. So each blow
/// that is foreseen widens the reach of both bodies, and their pairs are looked at again; otherwise a
/// blow would travel late down a row of balls, and a bounce could end inside a wall.
class ContactFinder {
public:
    explicit ContactFinder(bool timed = false) : broadTime(timed), narrowTime(timed) {}

    void find(const Model& model, State& state, double seconds, Workers& workers);

    /// The same for a part of the step and for some of the bodies, which must have no contact with the
    /// others. No pair parts meanwhile, and no record of an impact is lost.
    void findFor(std::span<const Index> bodies, const Model& model, State& state, double seconds,
                 Workers& workers);

    /// For each body, as the last call took it to be.
    [[nodiscard]] std::span<const Reach> reach() const { return reach_; }

    Stopwatch broadTime;
    Stopwatch narrowTime;

private:
    /// How much farther, in metres, a body may get because of a pair.
    struct Jolt {
        Index body = 0;
        Index source = 0; ///< the pair's other body
        double distance = 0;
    };

    /// What one thread leaves to be done alone.
    struct alignas(128) Findings {
        std::vector<Index> arrivals; ///< pairs that need a contact
        std::vector<std::pair<Index, Manifold>>
            manifolds;                ///< of those that are parts, which cost much to collide
        std::vector<Index> freed;     ///< contacts that are not needed
        std::vector<Index> divisions; ///< parts that hide more than one place where concave shapes could meet
        std::vector<Jolt> jolts;
    };

    struct Step {
        const Model& model;
        State& state;
        double seconds;
        bool isWhole;
        bool mayDivide = true;
    };

    void findPairs(const Step& step, Workers& workers);
    static void release(const Step& step, Pair& pair, Findings& findings);
    void measureReach(const Step& step, Workers& workers);
    void examinePairs(const Step& step, Index begin, Index end, Findings& findings) const;
    void examineSoftPair(const Step& step, Index index, Findings& findings) const;
    void examinePair(const Step& step, Index index, Findings& findings) const;
    bool examineClosely(const Step& step, Index index, Findings& findings) const;
    void foreseeJolts(const Step& step, Index index, Findings& findings) const;
    void admitArrivals(const Step& step, Workers& workers);
    void divideParts(Step step, Workers& workers);
    bool spreadJolts();

    BroadPhase broadPhase_;
    PiecePairs piecePairs_;
    std::vector<Reach> reach_;
    std::vector<Findings> findings_;
};

} // namespace ferretsim
