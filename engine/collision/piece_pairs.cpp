#include "collision/piece_pairs.hpp"

#include "collision/contact_update.hpp"
#include "collision/tolerances.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr Index listingsAtOnce = 4;

/// Those that follow a whole pair.
std::span<Pair> partsOf(std::vector<Pair>& pairs, Index whole) {
    const auto first = pairs.begin() + whole + 1;
    return {first, std::find_if(first, pairs.end(), [](const Pair& pair) { return !pair.isPart(); })};
}

/// Such a part remembers which way it went in, and a new one would not.
bool isSunk(const Pair& part) {
    return part.points > 0 && part.separation < -tolerance::margin * part.size;
}

double pathLengthOf(const Pair& pair, std::span<const Reach> reach) {
    return reach[pair.bodyA].pathLength + reach[pair.bodyB].pathLength;
}

void listPieces(const Model& model, const State& state, std::span<const Reach> reach, const Pair& pair,
                std::vector<FacingPieces>& found) {
    findFacingPieces(model, state, pair, reach[pair.bodyA].sweep - reach[pair.bodyB].sweep, found);
}

} // namespace

void PiecePairs::update(const Model& model, State& state, std::span<const Reach> reach, bool startsStep,
                        Workers& workers) {
    listingCount_ = 0;
    for (Index index = 0; index < countOf(state.pairs); ++index) {
        Pair& pair = state.pairs[index];
        // Pieces that have come to touch in a hollow may do so in more than one place.
        if (pair.isOfLesserPieces && pair.separation < tolerance::touching * pair.size)
            pair.forget();
        if (pair.role != PairRole::Whole)
            continue;
        const std::span<const Pair> parts = partsOf(state.pairs, index);
        if (parts.empty()) {
            const auto rootOf = [&](Index collider) {
                return hasPieces(model.colliders[collider].shape) ? rootPiece : noIndex;
            };
            addListing(index).pieces.push_back({{rootOf(pair.colliderA), rootOf(pair.colliderB)}});
            pair.pathLength = pathLengthOf(pair, reach);
        } else if (startsStep && parts.size() > 1 &&
                   pathLengthOf(pair, reach) - pair.pathLength > pair.size &&
                   std::ranges::none_of(parts, isSunk)) {
            addListing(index);
            pair.pathLength = pathLengthOf(pair, reach);
        }
    }
    workers.forUnevenRanges(listingCount_, listingsAtOnce, [&](Index /*share*/, Index begin, Index end) {
        for (Listing& listing : std::span(listings_).subspan(begin, end - begin))
            if (listing.pieces.empty())
                listPieces(model, state, reach, state.pairs[listing.whole], listing.pieces);
    });
    replaceParts(state, reach, startsStep);
}

std::span<const Index> PiecePairs::divide(const Model& model, State& state, std::span<const Reach> reach,
                                          std::span<const Index> parts, Workers& workers) {
    listingCount_ = 0;
    for (Index end = 0; const Index part : parts) {
        if (part < end)
            continue;
        Index whole = part;
        while (state.pairs[whole].isPart())
            --whole;
        addListing(whole);
        end = whole + 1 + countOf(partsOf(state.pairs, whole));
    }
    workers.forUnevenRanges(listingCount_, listingsAtOnce, [&](Index /*share*/, Index begin, Index end) {
        for (Listing& listing : std::span(listings_).subspan(begin, end - begin)) {
            for (Index index = listing.whole + 1; const Pair& part : partsOf(state.pairs, listing.whole)) {
                if (std::ranges::binary_search(parts, index++))
                    listPieces(model, state, reach, part, listing.pieces);
                else if (part.role == PairRole::Part)
                    listing.pieces.push_back({part.pieces});
            }
        }
    });
    replaceParts(state, reach, false);
    return newParts_;
}

PiecePairs::Listing& PiecePairs::addListing(Index whole) {
    if (listingCount_ == listings_.size())
        listings_.emplace_back();
    Listing& listing = listings_[listingCount_++];
    listing.whole = whole;
    listing.pieces.clear();
    return listing;
}

void PiecePairs::replaceParts(State& state, std::span<const Reach> reach, bool startsStep) {
    newParts_.clear();
    if (listingCount_ == 0)
        return;
    pairs_.clear();
    auto next = state.pairs.begin();
    for (Listing& listing : std::span(listings_).first(listingCount_)) {
        const auto whole = state.pairs.begin() + listing.whole;
        pairs_.insert(pairs_.end(), next, whole + 1);
        std::ranges::sort(listing.pieces, {}, &FacingPieces::pieces);
        replacePartsOf(listing, state, pathLengthOf(*whole, reach), startsStep);
        next = whole + 1 + std::ssize(partsOf(state.pairs, listing.whole));
    }
    pairs_.insert(pairs_.end(), next, state.pairs.end());
    state.pairs.swap(pairs_);
}

// Within a step, a part with the record of an impact stays.
void PiecePairs::replacePartsOf(const Listing& listing, State& state, double pathLength, bool startsStep) {
    const std::span<const Pair> old = partsOf(state.pairs, listing.whole);
    auto kept = old.begin();
    const auto dropBefore = [&](const PiecePair& pieces) {
        for (; kept != old.end() && kept->pieces < pieces; ++kept) {
            if (kept->contact == noIndex)
                continue;
            if (startsStep || state.contacts[kept->contact].impact.time < state.time) {
                state.freeContacts.push_back(kept->contact);
                continue;
            }
            Pair& retired = pairs_.emplace_back(*kept);
            retired.role = PairRole::Retired;
            retired.points = 0;
            retired.idle = true;
        }
    };
    for (const auto& [pieces, separation] : listing.pieces) {
        dropBefore(pieces);
        const bool existed = kept != old.end() && kept->pieces == pieces;
        Pair& part = pairs_.emplace_back(existed ? *kept++ : state.pairs[listing.whole]);
        if (part.role == PairRole::Part && !part.isForgotten())
            continue;
        newParts_.push_back(countOf(pairs_) - 1);
        part.role = PairRole::Part;
        part.pieces = pieces;
        part.forget();
        if (!existed) {
            part.separation = separation;
            part.pathLength = pathLength;
        }
    }
    dropBefore({});
}

} // namespace ferretsim
