#include "dynamics/island_scheduler.hpp"

#include "dynamics/plan.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace ferretsim {
namespace {

/// A pile with this many contacts and joints keeps several threads busy by itself.
constexpr std::size_t largePile = 1500;

/// Fewer bodies than this are advanced sooner than a thread can be woken.
constexpr std::size_t bodiesWorthSharing = 64;

/// A lone contact is solved in a way of its own, which rounds differently.
bool mayShareLanes(const Island& a, const Island& b) {
    return !a.hasSoftBodies && !b.hasSoftBodies && (a.pairs.size() > 1) == (b.pairs.size() > 1);
}

} // namespace

void IslandScheduler::advance(std::span<const Island> islands, Workers& workers) {
    while (drivers_.size() < workers.threads())
        drivers_.push_back({makeDrivers(target_), makeDrivers(VectorTarget::Scalar)});
    sortByDriver(islands, workers.threads());

    formBatches(drivers_.front().wide->lanes());
    const Index piles = countOf(smallPiles_);
    const Index tasks = piles + countOf(batches_);
    std::size_t bodies = 0;
    for (const Island& island : islands)
        bodies += island.hasSoftBodies ? bodiesWorthSharing : island.bodies.size();
    const Index grain = 1 + (bodies < bodiesWorthSharing ? tasks : tasks / 128);

    workers.forUnevenRanges(tasks, grain, [&](Index share, Index begin, Index end) {
        const ThreadDrivers& drivers = drivers_[share];
        Workers alone(1);
        for (Index task = begin; task < end; ++task) {
            if (task < piles) {
                drivers.wide->advancePile(*smallPiles_[task], alone);
            } else {
                const Batch& batch = batches_[task - piles];
                (batch.islands.size() == 1 ? drivers.scalar : drivers.wide)
                    ->advanceExactly(batch.islands, batch.pattern);
            }
        }
    });
    for (const Island* island : largePiles_)
        drivers_.front().wide->advancePile(*island, workers);
}

void IslandScheduler::sortByDriver(std::span<const Island> islands, Index threads) {
    patterns_.nextStep();
    waiting_.clear();
    smallPiles_.clear();
    largePiles_.clear();
    for (const Island& island : islands) {
        const JointPattern* pattern = patterns_.patternOf(island);
        const std::size_t links = island.pairs.size() + island.joints.size();
        if (driverFor(island, pattern != nullptr) == Driver::Exact)
            waiting_.push_back({&island, pattern});
        else
            (threads > 1 && links >= largePile ? largePiles_ : smallPiles_).push_back(&island);
    }
}

// A batch takes as long as its largest island, so like goes with like. Which islands share a batch changes
// no result, so patterns may be ordered by their addresses. Neighbours in the list stay together.
void IslandScheduler::formBatches(Index lanes) {
    std::ranges::sort(waiting_, std::greater(), [](const Waiting& each) {
        return std::tuple(std::bit_cast<std::uintptr_t>(each.pattern), each.island->looksSteady,
                          each.island->pairs.size(), each.island->bodies.size(),
                          ~std::bit_cast<std::uintptr_t>(each.island));
    });
    exact_.resize(waiting_.size());
    batches_.clear();
    for (std::size_t i = 0; i < waiting_.size(); ++i) {
        exact_[i] = waiting_[i].island;
        if (batches_.empty() || batches_.back().islands.size() == lanes ||
            batches_.back().pattern != waiting_[i].pattern ||
            !mayShareLanes(*batches_.back().islands.front(), *exact_[i]))
            batches_.push_back({std::span(exact_).subspan(i, 1), waiting_[i].pattern});
        else
            batches_.back().islands = {batches_.back().islands.data(), batches_.back().islands.size() + 1};
    }
}

} // namespace ferretsim
