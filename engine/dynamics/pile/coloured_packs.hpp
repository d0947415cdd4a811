#pragma once

#include "dynamics/pile/pile_layout.hpp"
#include "dynamics/relaxation.hpp"
#include "support/workers.hpp"

#include <atomic>

namespace ferretsim {

/// A pile's packs of contacts or of joints, in lanes F, and the ways in which threads go through them.
/// A Pack has an `impulse`, `solve<Direction>(…)` and `alignmentOf(a, b)`.
template <class F, class Pack>
class ColouredPacks {
public:
    using Slots = std::span<const PileLayout::Slot, F::width>;

    void arrange(const PileLayout::Packing& packing, Workers& workers) {
        workers_ = &workers;
        slots_ = packing.slots;
        starts_ = packing.colourStarts;
        if (packs_.size() < count()) {
            packs_ = std::vector<Pack>(); // freed first, so that the old and the new never coexist
            packs_.resize(count() + count() / 8);
        }
    }

    [[nodiscard]] Slots slotsOf(const Pack& pack) const {
        return slots_.subspan(std::size_t{indexOf(pack)} * F::width).template first<F::width>();
    }

    /// Those of the pack that is likely to be visited next.
    [[nodiscard]] Slots slotsAfter(const Pack& pack) const {
        return slotsOf(packs_[std::min(indexOf(pack) + 1, count() - 1)]);
    }

    template <class Visit>
    void byColour(const Visit& visit) {
        byColourRange<Sweep::Forward>([&](Index begin, Index end) {
            for (Index pack = begin; pack < end; ++pack)
                visit(packs_[pack]);
        });
    }

    /// For work that writes no node. Each thread still takes the packs that it takes in a sweep.
    template <class Visit>
    void forEach(const Visit& visit) {
        if (count() == 0)
            return;
        const Index shares = workers_->sharesFor(count(), grain);
        workers_->forShares(shares, [&](Index share) {
            for (Index colour = 0; colour + 1 < countOf(starts_); ++colour) {
                const Index packs = starts_[colour + 1] - starts_[colour];
                const Index end = Workers::startOfShare(packs, share + 1, shares);
                for (Index pack = Workers::startOfShare(packs, share, shares); pack < end; ++pack)
                    visit(packs_[starts_[colour] + pack]);
            }
        });
    }

    /// Visits every pack, as forEach does, and says whether any visit returned true.
    template <class Visit>
    bool anyOfAll(const Visit& visit) {
        std::atomic<bool> found = false;
        forEach([&](Pack& pack) {
            if (visit(pack))
                found.store(true, std::memory_order_relaxed);
        });
        return found;
    }

    /// This and the rest are their part of what relax() needs.
    template <Sweep Direction, class... Arguments>
    double sweep(Arguments&... arguments) {
        std::atomic<double> residual = 0;
        byColourRange<Direction>([&](Index begin, Index end) {
            F worst = 0.0;
            for (Index pack = begin; pack < end; ++pack)
                worst = max(worst, packs_[pack].template solve<Direction>(arguments...));
            const double mine = largest(worst);
            for (double seen = residual; seen < mine && !residual.compare_exchange_weak(seen, mine);) {
            }
        });
        return residual;
    }

    void remember() {
        momentum_.resize(count());
        alignments_.resize(count());
        forEach([&](const Pack& pack) { momentum_[indexOf(pack)] = {pack.impulse, pack.impulse}; });
    }

    /// Summed link by link, which is the same order at any width.
    double alignment() {
        forEach([&](const Pack& pack) {
            const auto& momentum = momentum_[indexOf(pack)];
            alignments_[indexOf(pack)] =
                pack.alignmentOf(pack.impulse - momentum.start, pack.impulse - momentum.previous);
        });
        double sum = 0;
        for (const F& lanes : alignments_)
            for (int lane = 0; lane < F::width; ++lane)
                sum += lanes[lane];
        return sum;
    }

    void extrapolate(double factor) {
        forEach([&](Pack& pack) { momentum_[indexOf(pack)].extrapolate(pack.impulse, F(factor)); });
    }

private:
    /// Packs that are worth a thread's while.
    static constexpr Index grain = 128 / F::width;

    [[nodiscard]] Index count() const { return starts_.back(); }
    [[nodiscard]] Index indexOf(const Pack& pack) const { return static_cast<Index>(&pack - packs_.data()); }

    template <Sweep Direction, class Visit>
    void byColourRange(const Visit& visit) {
        const Index colours = countOf(starts_) - 1;
        for (Index i = 0; i < colours; ++i) {
            const Index colour = Direction == Sweep::Forward ? i : colours - 1 - i;
            const Index first = starts_[colour];
            workers_->forEvenRanges(starts_[colour + 1] - first, grain,
                                    [&](Index begin, Index end) { visit(first + begin, first + end); });
        }
    }

    Workers* workers_ = nullptr;
    std::span<const PileLayout::Slot> slots_;
    std::span<const Index> starts_;
    std::vector<Pack> packs_;
    std::vector<Momentum<decltype(Pack::impulse)>> momentum_;
    std::vector<F> alignments_;
};

} // namespace ferretsim
