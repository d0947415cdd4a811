#pragma once

#include "dynamics/pile/contact_pack.hpp"
#include "dynamics/pile/pile_nodes.hpp"
#include "dynamics/plan.hpp"
#include "dynamics/seams.hpp"
#include "support/prefetch.hpp"

#include <atomic>

namespace ferretsim {

/// Advances one large island by a step: leapfrog, with kicks of h/2, h, …, h, h/2 and drifts between.
template <class F, class D>
class PileDriver {
public:
    void advance(const Island& island, Workers& workers) {
        workers_ = &workers;
        const int substeps = island.model->clock.substeps;
        const auto substep = static_cast<float>(island.seconds / substeps);
        const double sweeps = sweepBudget(island);
        load(island, substep / 2);

        float last = substep / 2;
        for (int kick = 0; kick <= substeps; ++kick) {
            const float seconds = kick == 0 || kick == substeps ? substep / 2 : substep;
            aimAndBounce(island, kick, substep, seconds / last);
            nodes_.beginKick(island, seconds);
            if (kick == 0)
                byColour<Sweep::Forward>([&](const Pack& pack) { pack.applyImpulse(nodes_.velocities); });
            const bool coldStart = kick == 0 && island.state->steps == 0;
            relax(*this, true, coldStart ? max(sweeps, coldStartSweeps) : sweeps, 1e-3);
            nodes_.endKick(seconds, kick < substeps ? substep : 0);
            last = seconds;
        }
        store(island, last);
    }

    /// The rest of the public part is what relax() needs.
    static constexpr double noise = 2e-6;

    template <Sweep Direction>
    double sweep(bool /*live*/) {
        std::atomic<double> residual = 0;
        byColourRange<Direction>([&](Index begin, Index end) {
            F worst = 0.0;
            for (Index pack = begin; pack < end; ++pack)
                worst = max(worst, packs_[pack].template solve<Direction>(nodes_.velocities));
            const double mine = largest(worst);
            for (double seen = residual; seen < mine && !residual.compare_exchange_weak(seen, mine);) {
            }
        });
        return residual;
    }

    void remember() {
        nodes_.remember();
        momentum_.resize(packCount_);
        alignments_.resize(packCount_);
        forEach([&](Index pack) { momentum_[pack] = {packs_[pack].impulse, packs_[pack].impulse}; });
    }

    /// Summed contact by contact, which is the same order at any width.
    double alignment() {
        forEach([&](Index index) {
            const Pack& pack = packs_[index];
            alignments_[index] = pack.alignmentOf(pack.impulse - momentum_[index].start,
                                                  pack.impulse - momentum_[index].previous);
        });
        double sum = 0;
        for (const F& lanes : alignments_)
            for (int lane = 0; lane < F::width; ++lane)
                sum += lanes[lane];
        return sum;
    }

    void extrapolate(double factor) {
        nodes_.extrapolate(static_cast<float>(factor));
        forEach([&](Index pack) { momentum_[pack].extrapolate(packs_[pack].impulse, F(factor)); });
    }

private:
    using Pack = ContactPack<F>;

    /// Contacts that are worth a thread's while.
    static constexpr Index grain = 128 / F::width;

    /// A pile that starts at rest has no forces to start from, and would sag while it found them.
    static constexpr double coldStartSweeps = 1000;

    static constexpr int mostBounceSweeps = 4;

    [[nodiscard]] typename Pack::Slots slotsOf(Index pack) const {
        return layout_.slots().subspan(std::size_t{pack} * F::width).template first<F::width>();
    }

    template <Sweep Direction, class Visit>
    void byColourRange(const Visit& visit) {
        const std::span<const Index> starts = layout_.colourStarts();
        const Index colours = countOf(starts) - 1;
        for (Index i = 0; i < colours; ++i) {
            const Index colour = Direction == Sweep::Forward ? i : colours - 1 - i;
            const Index first = starts[colour];
            workers_->forEvenRanges(starts[colour + 1] - first, grain,
                                    [&](Index begin, Index end) { visit(first + begin, first + end); });
        }
    }

    template <Sweep Direction, class Visit>
    void byColour(const Visit& visit) {
        byColourRange<Direction>([&](Index begin, Index end) {
            for (Index pack = begin; pack < end; ++pack)
                visit(packs_[pack]);
        });
    }

    /// For work that writes no node. Each thread still takes the packs that it takes in a sweep.
    template <class Visit>
    void forEach(const Visit& visit) {
        const std::span<const Index> starts = layout_.colourStarts();
        const Index shares = workers_->sharesFor(packCount_, grain);
        workers_->forShares(shares, [&](Index share) {
            for (Index colour = 0; colour + 1 < countOf(starts); ++colour) {
                const Index packs = starts[colour + 1] - starts[colour];
                const Index end = Workers::startOfShare(packs, share + 1, shares);
                for (Index pack = Workers::startOfShare(packs, share, shares); pack < end; ++pack)
                    visit(starts[colour] + pack);
            }
        });
    }

    void load(const Island& island, float kickSeconds) {
        hideSeams(island);
        layout_.build(island, F::width);
        nodes_.load(island, layout_, *workers_);
        packCount_ = layout_.colourStarts().back();
        if (packs_.size() < packCount_) {
            packs_ = std::vector<Pack>(); // freed first, so that the old and the new never coexist
            packs_.resize(packCount_ + packCount_ / 8);
        }
        forEach([&](Index pack) {
            if (pack + 1 < packCount_)
                for (const PileLayout::Slot& slot : slotsOf(pack + 1))
                    if (slot.contact != noIndex)
                        prefetch(island.state->contacts[slot.contact]);
            packs_[pack].load(*island.state, slotsOf(pack), nodes_, kickSeconds);
        });
    }

    void aimAndBounce(const Island& island, int kick, float substep, float scale) {
        const double threshold = island.model->restitutionThreshold;
        std::atomic<bool> bouncing = false;
        forEach([&](Index pack) {
            if (packs_[pack].aim(nodes_.velocities, kick > 0, substep, scale, threshold))
                bouncing.store(true, std::memory_order_relaxed);
        });
        for (int pass = 0; pass < mostBounceSweeps && bouncing.exchange(false); ++pass) {
            byColour<Sweep::Forward>([&](Pack& pack) {
                const F closing = pack.bounce(nodes_.velocities, substep, threshold);
                if (!any(closing > 0.0))
                    return;
                bouncing.store(true, std::memory_order_relaxed);
                const auto slots = slotsOf(static_cast<Index>(&pack - packs_.data()));
                const double elapsed = min(kick * double{substep}, island.seconds * (1 - 1e-6));
                for (int lane = 0; lane < F::width; ++lane)
                    if (closing[lane] > 0)
                        noteImpact(island.state->contacts[slots[lane].contact], island.state->time, elapsed,
                                   closing[lane]);
            });
        }
    }

    void store(const Island& island, float kickSeconds) {
        std::atomic<bool> overlapping = false;
        forEach([&](Index pack) {
            if (packs_[pack].overlaps())
                overlapping.store(true, std::memory_order_relaxed);
        });
        if (overlapping)
            byColour<Sweep::Forward>(
                [&](const Pack& pack) { pack.shiftOutOfOverlap(nodes_.shifts, island.seconds); });
        forEach([&](Index pack) {
            if (overlapping)
                packs_[pack].followShifts(nodes_.shifts);
            packs_[pack].store(*island.state, slotsOf(pack), kickSeconds);
        });
        nodes_.store(island);
    }

    Workers* workers_ = nullptr;
    PileLayout layout_;
    PileNodes<F, D> nodes_;
    std::vector<Pack> packs_;
    Index packCount_ = 0;
    std::vector<Momentum<ContactImpulse<F>>> momentum_;
    std::vector<F> alignments_;
};

} // namespace ferretsim
