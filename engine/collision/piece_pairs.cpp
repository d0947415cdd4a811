#include "collision/piece_pairs.hpp"

#include "collision/contact_update.hpp"
#include "collision/tolerances.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// Those that follow a whole pair.
std::span<const Pair> partsOf(const std::vector<Pair>& pairs, Index whole) {
    const auto first = pairs.begin() + whole + 1;
    return {first, std::find_if(first, pairs.end(), [](const Pair& pair) { return !pair.isPart(); })};
}

} // namespace

void PiecePairs::update(const Model& model, State& state, std::span<const Reach> reach, bool isWholeStep,
                        Workers& workers) {
    Index count = 0;
    for (Index index = 0; index < countOf(state.pairs); ++index) {
        if (state.pairs[index].role != PairRole::Whole || !isOutdated(state, index, reach))
            continue;
        if (count == listings_.size())
            listings_.emplace_back();
        listings_[count++].whole = index;
    }
    const std::span<Listing> listings = std::span(listings_).first(count);
    workers.forUnevenRanges(count, 4, [&](Index /*share*/, Index begin, Index end) {
        for (Listing& listing : listings.subspan(begin, end - begin))
            list(model, state, reach, listing);
    });
    const auto isUnchanged = [&](const Listing& listing) {
        const std::span<const Pair> parts = partsOf(state.pairs, listing.whole);
        return std::ranges::equal(parts, listing.pieces, {}, &Pair::pieces) &&
               std::ranges::count(parts, PairRole::Retired, &Pair::role) == 0;
    };
    if (std::ranges::all_of(listings, isUnchanged))
        return;
    pairs_.clear();
    Index next = 0;
    for (const Listing& listing : listings)
        replaceParts(state, listing, next, isWholeStep);
    pairs_.insert(pairs_.end(), state.pairs.begin() + next, state.pairs.end());
    state.pairs.swap(pairs_);
}

// A listing has all that can meet while the bodies keep within its range. But a pair of pieces that has come
// to touch in a hollow may do so in more than one place.
bool PiecePairs::isOutdated(const State& state, Index whole, std::span<const Reach> reach) {
    const Pair& pair = state.pairs[whole];
    const Reach& a = reach[pair.bodyA];
    const Reach& b = reach[pair.bodyB];
    if ((!a.changed && !b.changed) || !a.isDue || !b.isDue)
        return false;
    const double moved = a.pathLength + b.pathLength - pair.pathLength;
    const std::span<const Pair> parts = partsOf(state.pairs, whole);
    const double range = parts.empty() ? max(pair.separation, pair.range) : pair.range;
    return !(moved + tolerance::margin * pair.size + a.total + b.total <= range) ||
           std::ranges::any_of(parts, [](const Pair& part) {
               return part.role == PairRole::Retired ||
                      (part.isOfLesserPieces && part.separation < tolerance::touching * part.size);
           });
}

void PiecePairs::list(const Model& model, State& state, std::span<const Reach> reach, Listing& listing) {
    Pair& pair = state.pairs[listing.whole];
    const Reach& a = reach[pair.bodyA];
    const Reach& b = reach[pair.bodyB];
    const double range =
        (tolerance::margin + tolerance::recycling) * pair.size + a.stray + b.stray + a.jolt + b.jolt;
    listing.pieces.clear();
    pair.separation = findFacingPieces(model, state, pair, a.sweep - b.sweep, range, listing.pieces);
    pair.range = static_cast<float>(range);
    pair.pathLength = a.pathLength + b.pathLength;
}

// Copies the pairs from `next` up to the listing's, and then the parts that it asks for.
void PiecePairs::replaceParts(State& state, const Listing& listing, Index& next, bool isWholeStep) {
    const Pair& whole = state.pairs[listing.whole];
    const std::span<const Pair> old = partsOf(state.pairs, listing.whole);
    pairs_.insert(pairs_.end(), state.pairs.begin() + next, state.pairs.begin() + listing.whole + 1);
    next = listing.whole + 1 + countOf(old);
    auto kept = old.begin();
    const auto dropBefore = [&](const PiecePair& pieces) {
        for (; kept != old.end() && kept->pieces < pieces; ++kept) {
            if (kept->contact == noIndex)
                continue;
            if (isWholeStep || state.contacts[kept->contact].impact.time < state.time) {
                state.freeContacts.push_back(kept->contact);
                continue;
            }
            Pair& retired = pairs_.emplace_back(*kept);
            retired.role = PairRole::Retired;
            retired.points = 0;
            retired.idle = true;
        }
    };
    for (const PiecePair& pieces : listing.pieces) {
        dropBefore(pieces);
        Pair& part = pairs_.emplace_back(kept != old.end() && kept->pieces == pieces ? *kept++ : whole);
        if (part.role != PairRole::Part)
            part.forget();
        part.role = PairRole::Part;
        part.pieces = pieces;
    }
    dropBefore({});
}

} // namespace ferretsim
