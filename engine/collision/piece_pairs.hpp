#pragma once

#include "collision/reach.hpp"
#include "support/workers.hpp"

namespace ferretsim {

/// Follows each pair that has a concave shape, in State::pairs, with a pair for each two pieces that may
/// meet. Those have the contacts, and are treated like any others.
class PiecePairs {
public:
    /// For the bodies whose reach has changed. Within a step, a pair with the record of an impact stays.
    void update(const Model& model, State& state, std::span<const Reach> reach, bool isWholeStep,
                Workers& workers);

private:
    /// The pieces that one whole pair needs now.
    struct Listing {
        Index whole = 0;
        std::vector<PiecePair> pieces{};
    };

    static bool isOutdated(const State& state, Index whole, std::span<const Reach> reach);
    static void list(const Model& model, State& state, std::span<const Reach> reach, Listing& listing);
    void replaceParts(State& state, const Listing& listing, Index& next, bool isWholeStep);

    std::vector<Listing> listings_; ///< some may be spare
    std::vector<Pair> pairs_;
};

} // namespace ferretsim
