#pragma once

#include "collision/pieces.hpp"
#include "collision/reach.hpp"
#include "support/workers.hpp"

namespace ferretsim {

/// Follows each pair that has a concave shape, in State::pairs, with its parts: pairs of pieces that cover
/// both shapes between them. The parts have the contacts, and are treated like any other pairs. They are fine
/// only where the shapes meet in a hollow.
class PiecePairs {
public:
    /// Gives a new pair its first part. At the start of a step, also joins parts that have drawn apart.
    void update(const Model& model, State& state, std::span<const Reach> reach, bool startsStep,
                Workers& workers);

    /// Replaces those parts, which are in order, by lesser ones. Returns the new ones.
    std::span<const Index> divide(const Model& model, State& state, std::span<const Reach> reach,
                                  std::span<const Index> parts, Workers& workers);

private:
    /// The parts that one whole pair is to have.
    struct Listing {
        Index whole = 0;
        std::vector<FacingPieces> pieces{};
    };

    Listing& addListing(Index whole);
    void replaceParts(State& state, std::span<const Reach> reach, bool startsStep);
    void replacePartsOf(const Listing& listing, State& state, double pathLength, bool startsStep);

    std::vector<Listing> listings_; ///< those past the count are spare
    Index listingCount_ = 0;
    std::vector<Pair> pairs_;
    std::vector<Index> newParts_;
};

} // namespace ferretsim
