#include "dynamics/island_scheduler.hpp"

#include "dynamics/plan.hpp"

#include <algorithm>
#include <tuple>

namespace ferretsim {
namespace {

/// A pile with this many contacts keeps several threads busy by itself.
constexpr std::size_t largePile = 1500;

/// Fewer bodies than this are advanced sooner than a thread can be woken.
constexpr std::size_t bodiesWorthSharing = 64;

} // namespace

void IslandScheduler::advance(std::span<const Island> islands, Workers& workers) {
    while (drivers_.size() < workers.threads())
        drivers_.push_back(makeDrivers(target_));
    sortByDriver(islands, workers.threads());

    const Index lanes = drivers_.front()->lanes();
    const Index piles = countOf(smallPiles_);
    const Index tasks = piles + (countOf(exact_) + lanes - 1) / lanes;
    std::size_t bodies = 0;
    for (const Island& island : islands)
        bodies += island.bodies.size();
    const Index grain = 1 + (bodies < bodiesWorthSharing ? tasks : tasks / 128);

    workers.forUnevenRanges(tasks, grain, [&](Index share, Index begin, Index end) {
        Drivers& drivers = *drivers_[share];
        Workers alone(1);
        for (Index task = begin; task < end; ++task) {
            if (task < piles) {
                drivers.advancePile(*smallPiles_[task], alone);
            } else {
                const auto rest = std::span(exact_).subspan(std::size_t{task - piles} * lanes);
                drivers.advanceExactly(rest.first(std::min<std::size_t>(lanes, rest.size())));
            }
        }
    });
    for (const Island* island : largePiles_)
        drivers_.front()->advancePile(*island, workers);
}

void IslandScheduler::sortByDriver(std::span<const Island> islands, Index threads) {
    exact_.clear();
    smallPiles_.clear();
    largePiles_.clear();
    for (const Island& island : islands) {
        const bool shared = threads > 1 && island.pairs.size() >= largePile;
        (driverFor(island) == Driver::Exact ? exact_ : shared ? largePiles_ : smallPiles_).push_back(&island);
    }
    // A batch takes as long as its largest island, so like goes with like.
    std::ranges::sort(exact_, [](const Island* a, const Island* b) {
        return std::tuple(b->pairs.size(), b->bodies.size(), a) <
               std::tuple(a->pairs.size(), a->bodies.size(), b);
    });
}

} // namespace ferretsim
