#include "dynamics/advance/island_scheduler.hpp"

#include "dynamics/advance/closed_form.hpp"
#include "dynamics/advance/exact_driver.hpp"
#include "dynamics/pile/pile_kernels.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

bool isLarge(const Island& island) {
    return island.pairs.size() + island.joints.size() >= solverSettings.pile.linksToShare;
}

/// Fewer bodies than this are advanced sooner than a thread can be woken.
constexpr std::size_t bodiesWorthSharing = 32;

} // namespace

class IslandScheduler::Workspace {
public:
    explicit Workspace(VectorTarget target) : target_(target) {}

    Method methodFor(const Island& island) { return planner_.methodFor(island); }

    Outcome advance(const Island& island, Method method, Workers& workers) {
        if (method == Method::Halve)
            return {};
        if (method == Method::Stay)
            return {island.seconds, {}};
        if (method == Method::Fly)
            return fly(island);
        prefetchIsland(island);
        if (method == Method::Exact || method == Method::TryExact)
            return exact_.advance(island, method == Method::TryExact ? iterationsToTry(island) : infinity);
        PileKernels& pile = pileKernels();
        LoadRecord& loads = island.state->loads;
        for (const Index pair : island.pairs.first(loads.kept ? island.pairs.size() : 0))
            loads.sweptImpulses[island.state->pairs[pair].contact] = {};
        if (!pile.solve(island, method == Method::CalmPile, workers) && planner_.affordsExactness(island))
            return exact_.advance(island, infinity);
        const Accuracy accuracy = pile.store(island);
        if (loads.kept)
            collectSweptImpulses(*island.model, *island.state, island.pairs);
        return {island.seconds, accuracy};
    }

    /// One alone would leave all lanes but one to waste memory.
    void advance(std::span<LinkageTask> batch) {
        std::unique_ptr<LinkageKernels>& kernels = batch.size() > 1 ? linkages_ : loneLinkage_;
        if (!kernels)
            kernels = makeLinkageKernels(batch.size() > 1 ? target_ : VectorTarget::Scalar);
        for (const LinkageTask& task : batch)
            prefetchIsland(*task.island);
        kernels->advance(batch, tree_.branchesOf(*batch.front().island));
    }

private:
    PileKernels& pileKernels() {
        if (!pile_)
            pile_ = makePileKernels(target_);
        return *pile_;
    }

    VectorTarget target_;
    Planner planner_;
    ExactDriver exact_;
    std::unique_ptr<PileKernels> pile_;
    Tree tree_;
    std::unique_ptr<LinkageKernels> linkages_;
    std::unique_ptr<LinkageKernels> loneLinkage_;
};

IslandScheduler::IslandScheduler(VectorTarget target) : target_(target) {}
IslandScheduler::~IslandScheduler() = default;

std::span<const Advanced> IslandScheduler::advance(std::span<const Island> islands, Workers& workers) {
    while (workspaces_.size() < workers.threads())
        workspaces_.push_back(std::make_unique<Workspace>(target_));
    results_.resize(islands.size());
    const auto isShared = [&](Index i) {
        return (results_[i].method == Method::Pile || results_[i].method == Method::CalmPile) &&
               workers.threads() > 1 && isLarge(islands[i]);
    };

    std::size_t bodies = 0;
    for (const Island& island : islands)
        bodies += island.hasSoftBodies ? bodiesWorthSharing : island.bodies.size();
    const Index count = countOf(islands);
    const Index grain = 1 + (bodies < bodiesWorthSharing ? count : count / 128);
    workers.forUnevenRanges(count, grain, [&](Index share, Index begin, Index end) {
        Workers alone(1);
        for (Index i = begin; i < end; ++i) {
            results_[i].method = workspaces_[share]->methodFor(islands[i]);
            if (!isShared(i) && results_[i].method != Method::Linkage)
                results_[i].outcome = workspaces_[share]->advance(islands[i], results_[i].method, alone);
        }
    });
    advanceLinkages(islands, workers);
    for (Index i = 0; i < count; ++i)
        if (isShared(i))
            results_[i].outcome = workspaces_.front()->advance(islands[i], results_[i].method, workers);
    return results_;
}

void IslandScheduler::advanceLinkages(std::span<const Island> islands, Workers& workers) {
    linkages_.clear();
    std::size_t bodies = 0;
    for (Index i = 0; i < countOf(islands); ++i) {
        if (results_[i].method == Method::Linkage) {
            linkages_.push_back({.island = &islands[i], .accuracy = {}});
            bodies += islands[i].bodies.size();
        }
    }
    if (linkages_.empty())
        return;
    const auto comesBefore = [](const LinkageTask& a, const LinkageTask& b) {
        return std::is_lt(comparePatterns(*a.island, *b.island));
    };
    if (!std::ranges::is_sorted(linkages_, comesBefore))
        std::ranges::stable_sort(linkages_, comesBefore);
    batches_.clear();
    for (std::span<LinkageTask> rest = linkages_; !rest.empty();
         rest = rest.subspan(batches_.back().size())) {
        std::size_t size = std::min<std::size_t>(rest.size(), doubleLanesOf(target_));
        while (size > 1 && comesBefore(rest.front(), rest[size - 1]))
            --size;
        batches_.push_back(rest.first(size));
    }

    const Index count = countOf(batches_);
    workers.forUnevenRanges(
        count, bodies < bodiesWorthSharing ? count : 1, [&](Index share, Index begin, Index end) {
            Workers alone(1);
            for (const std::span<LinkageTask> batch : std::span(batches_).subspan(begin, end - begin)) {
                workspaces_[share]->advance(batch);
                for (const LinkageTask& task : batch)
                    results_[task.island - islands.data()].outcome =
                        task.done ? Outcome{task.island->seconds, task.accuracy}
                                  : workspaces_[share]->advance(*task.island, Method::Exact, alone);
            }
        });
}

} // namespace ferretsim
