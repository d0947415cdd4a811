#pragma once

#include "dynamics/pile/pile_layout.hpp"
#include "dynamics/pile/relaxation.hpp"
#include "support/prefetch.hpp"
#include "support/workers.hpp"

#include <atomic>

namespace ferretsim {

/// A pile's packs of contacts or of joints, in lanes F, and the ways in which threads go through them. No two
/// packs that share a dynamic body are ever visited at once.
///
/// A Pack has an `impulse`, `solve<Direction>(…)`, `alignmentOf(a, b)` and `prefetchLink(state, link)`.
template <class F, class Pack>
class ColouredPacks {
public:
    using Slots = std::span<const PileLayout::Slot, F::width>;

    void arrange(const PileLayout::Packing& packing, Workers& workers) {
        workers_ = &workers;
        slots_ = packing.slots;
        tiles_ = packing.tileStarts;
        colours_ = packing.colourStarts;
        if (packs_.size() < count()) {
            packs_ = std::vector<Pack>(); // freed first, so that the old and the new never coexist
            packs_.resize(count() + count() / 8);
        }
    }

    [[nodiscard]] Slots slotsOf(const Pack& pack) const {
        return slots_.subspan(std::size_t{indexOf(pack)} * F::width).template first<F::width>();
    }

    /// Asks for what the state holds on the links of the pack that is likely to be visited next.
    FERRETSIM_INLINE void prefetchLinksAfter(const Pack& pack, const State& state) const {
        for (const PileLayout::Slot& slot : slotsOf(packs_[std::min(indexOf(pack) + 1, count() - 1)]))
            if (slot.link != noIndex)
                Pack::prefetchLink(state, slot.link);
    }

    template <class Visit>
    void forEach(const Visit& visit) {
        inOrder<Sweep::Forward>([&](std::span<Pack> run) {
            for (Pack& pack : run)
                visit(pack);
        });
    }

    /// The largest of what `measure` gives for each pack.
    template <class Measure>
    double largestOf(const Measure& measure) {
        double most = 0;
        for (const Pack& pack : between(0, count()))
            most = max(most, measure(pack));
        return most;
    }

    /// Sweeps forward and straight back over each tile, while it is in the cache, and then over the rest.
    /// Each pack is first shown to `prepare`.
    template <class Prepare, class... Arguments>
    SweepResult sweepTwice(const Prepare& prepare, Arguments&... arguments) {
        const bool isLarge = tiles_.back() > 0;
        const auto forward = [&](std::span<Pack> run) {
            for (Pack& pack : run) {
                if (isLarge)
                    prefetch(packs_[std::min(indexOf(pack) + 1, count() - 1)]);
                prepare(pack);
                sweepRun<Sweep::Forward>({&pack, 1}, arguments...);
            }
        };
        Tally tally;
        const auto backward = [&](std::span<Pack> run) {
            tally.add(sweepRun<Sweep::Backward>(run, arguments...));
        };
        forTiles([&](std::span<Pack> tile) {
            forward(tile);
            backward(tile);
        });
        forColours<Sweep::Forward>(forward);
        forColours<Sweep::Backward>(backward);
        return tally.result();
    }

    /// This and the rest are their part of what relax() needs.
    template <Sweep Direction, class... Arguments>
    SweepResult sweep(Arguments&... arguments) {
        Tally tally;
        inOrder<Direction>([&](std::span<Pack> run) { tally.add(sweepRun<Direction>(run, arguments...)); });
        return tally.result();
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

    [[nodiscard]] Index count() const { return colours_.back(); }
    [[nodiscard]] Index indexOf(const Pack& pack) const { return static_cast<Index>(&pack - packs_.data()); }
    std::span<Pack> between(Index begin, Index end) { return {packs_.data() + begin, end - begin}; }

    /// What the threads have found between them.
    struct Tally {
        std::atomic<double> worst = 0;
        std::atomic<Index> unsettled = 0;

        std::atomic<double> residual = 0;

        FERRETSIM_INLINE static void raise(std::atomic<double>& most, double value) {
            for (double seen = most; seen < value && !most.compare_exchange_weak(seen, value);) {
            }
        }

        FERRETSIM_INLINE void add(const SweepResult& result) {
            raise(worst, result.worst);
            raise(residual, result.residual);
            if (result.unsettled > 0)
                unsettled += static_cast<Index>(result.unsettled);
        }
        [[nodiscard]] FERRETSIM_INLINE SweepResult result() const {
            return {worst, static_cast<double>(unsettled), residual};
        }
    };

    /// Only contacts are measured, and only on the way back.
    template <Sweep Direction, class... Arguments>
    [[gnu::noinline]] static SweepResult sweepRun(std::span<Pack> run, Arguments&... arguments) {
        F worst = 0.0;
        F unsettled = 0.0;
        F largestResidual = 0.0;
        for (std::size_t i = 0; i < run.size(); ++i) {
            Pack& pack = run[Direction == Sweep::Forward ? i : run.size() - 1 - i];
            if constexpr (Direction == Sweep::Backward && requires { pack.perTolerance; }) {
                const F residual = pack.template solve<Direction>(arguments...);
                largestResidual = max(largestResidual, residual);
                worst = max(worst, residual * pack.perTolerance);
                unsettled += select(residual * pack.perTolerance > 1.0, 1.0, 0.0);
            } else {
                pack.template solve<Direction>(arguments...);
            }
        }
        SweepResult result{largest(worst), 0, largest(largestResidual)};
        for (int lane = 0; lane < F::width; ++lane)
            result.unsettled += unsettled[lane];
        return result;
    }

    template <Sweep Direction, class Visit>
    void inOrder(const Visit& visit) {
        if (Direction == Sweep::Forward)
            forTiles(visit);
        forColours<Direction>(visit);
        if (Direction == Sweep::Backward)
            forTiles(visit);
    }

    /// Each thread takes the tiles that start in its share of the packs.
    template <class Visit>
    void forTiles(const Visit& visit) {
        workers_->forEvenRanges(tiles_.back(), grain, [&](Index begin, Index end) {
            for (Index tile = 0; tiles_[tile] < end; ++tile)
                if (tiles_[tile] >= begin)
                    visit(between(tiles_[tile], tiles_[tile + 1]));
        });
    }

    template <Sweep Direction, class Visit>
    void forColours(const Visit& visit) {
        const Index colours = countOf(colours_) - 1;
        for (Index i = 0; i < colours; ++i) {
            const Index colour = Direction == Sweep::Forward ? i : colours - 1 - i;
            const Index first = colours_[colour];
            workers_->forEvenRanges(colours_[colour + 1] - first, grain, [&](Index begin, Index end) {
                visit(between(first + begin, first + end));
            });
        }
    }

    Workers* workers_ = nullptr;
    std::span<const PileLayout::Slot> slots_;
    std::span<const Index> tiles_;
    std::span<const Index> colours_;
    std::vector<Pack> packs_;
    std::vector<Momentum<decltype(Pack::impulse)>> momentum_;
    std::vector<F> alignments_;
};

} // namespace ferretsim
