#pragma once

#include "dynamics/pile/anchor_rows.hpp"
#include "dynamics/pile/coloured_packs.hpp"
#include "dynamics/pile/contact_pack.hpp"
#include "dynamics/pile/joint_pack.hpp"
#include "dynamics/pile/pile_nodes.hpp"
#include "dynamics/pile/swept_rows.hpp"
#include "dynamics/plan.hpp"
#include "dynamics/seams.hpp"
#include "support/prefetch.hpp"

namespace ferretsim {

/// Advances one large island by a step: leapfrog, with kicks of h/2, h, …, h, h/2 and drifts between.
template <class F, class D>
class PileDriver {
public:
    void advance(const Island& island, Workers& workers) {
        const int substeps = pileSubsteps(island);
        const auto substep = static_cast<float>(island.seconds / substeps);
        const double sweeps = pileSweepBudget(island);
        const bool mayBreak = load(island, substep, workers);

        float last = substep / 2;
        for (int kick = 0; kick <= substeps; ++kick) {
            const float seconds = kick == 0 || kick == substeps ? substep / 2 : substep;
            const double elapsed = min(kick * double{substep}, island.seconds * (1 - 1e-6));
            spring_ = LockSpring<F>::of(seconds, substep, 1 / (island.model->clock.rate * substeps));
            forJoints([&](auto& packs) {
                packs.forEach(
                    [&](auto& pack) { pack.aim(nodes_.velocities, kick > 0, spring_, seconds / last); });
            });
            aimAndBounce(island, kick > 0, elapsed, substep, seconds / last);
            nodes_.beginKick(island, seconds);
            if (kick == 0)
                applyRememberedForces();
            const bool coldStart = kick == 0 && island.state->steps == 0;
            relax(*this, true, coldStart ? max(sweeps, coldStartSweeps) : sweeps, 1e-3);
            if (mayBreak)
                breakOverloadedJoints(island, elapsed);
            nodes_.endKick(seconds, kick < substeps ? substep : 0);
            last = seconds;
        }
        store(island, last);
    }

    /// The rest of the public part is what relax() needs.
    static constexpr double noise = 2e-6;

    template <Sweep Direction>
    double sweep(bool /*live*/) {
        double residual = 0;
        forJoints([&](auto& packs) {
            residual = max(residual, packs.template sweep<Direction>(nodes_.velocities, spring_));
        });
        return max(residual, contacts_.template sweep<Direction>(nodes_.velocities));
    }

    void remember() {
        nodes_.remember();
        forAll([](auto& packs) { packs.remember(); });
    }

    double alignment() {
        double sum = 0;
        forAll([&](auto& packs) { sum += packs.alignment(); });
        return sum;
    }

    void extrapolate(double factor) {
        nodes_.extrapolate(static_cast<float>(factor));
        forAll([&](auto& packs) { packs.extrapolate(factor); });
    }

private:
    /// A pile that starts at rest has no forces to start from, and would sag while it found them.
    static constexpr double coldStartSweeps = 1000;

    static constexpr int mostBounceSweeps = 4;

    template <class Visit>
    void forJoints(const Visit& visit) {
        visit(anchors_);
        visit(otherJoints_);
    }

    template <class Visit>
    void forAll(const Visit& visit) {
        forJoints(visit);
        visit(contacts_);
    }

    /// Returns whether any joint can break.
    bool load(const Island& island, float substep, Workers& workers) {
        hideSeams(island);
        layout_.build(island, F::width);
        nodes_.load(island, layout_, substep, workers);
        contacts_.arrange(layout_.contacts(), workers);
        contacts_.forEach([&](ContactPack<F>& pack) {
            for (const PileLayout::Slot& slot : contacts_.slotsAfter(pack))
                if (slot.link != noIndex)
                    prefetch(island.state->contacts[slot.link]);
            pack.load(*island.state, contacts_.slotsOf(pack), nodes_, substep / 2);
        });
        anchors_.arrange(layout_.anchors(), workers);
        otherJoints_.arrange(layout_.otherJoints(), workers);
        const double mass = island.joints.empty() ? 0 : massOf(island);
        bool mayBreak = false;
        forJoints([&](auto& packs) {
            mayBreak |= packs.anyOfAll([&](auto& pack) {
                for (const PileLayout::Slot& slot : packs.slotsAfter(pack)) {
                    if (slot.link != noIndex) {
                        prefetch(island.state->joints[slot.link]);
                        prefetch(island.state->settings.joints[slot.link]);
                    }
                }
                pack.load(island, mass, packs.slotsOf(pack), nodes_, substep / 2);
                return pack.mayBreak();
            });
        });
        return mayBreak;
    }

    void applyRememberedForces() {
        forAll(
            [&](auto& packs) { packs.byColour([&](auto& pack) { pack.applyImpulse(nodes_.velocities); }); });
    }

    void breakOverloadedJoints(const Island& island, double elapsed) {
        forJoints([&](auto& packs) {
            packs.byColour([&](auto& pack) {
                pack.breakIfOverloaded(island, packs.slotsOf(pack), nodes_.velocities, elapsed);
            });
        });
    }

    void aimAndBounce(const Island& island, bool drifted, double elapsed, float substep, float scale) {
        const double threshold = island.model->restitutionThreshold;
        std::atomic<bool> bouncing = contacts_.anyOfAll([&](ContactPack<F>& pack) {
            return pack.aim(nodes_.velocities, drifted, substep, scale, threshold);
        });
        for (int pass = 0; pass < mostBounceSweeps && bouncing.exchange(false); ++pass) {
            contacts_.byColour([&](ContactPack<F>& pack) {
                const F closing = pack.bounce(nodes_.velocities, substep, threshold);
                if (!any(closing > 0.0))
                    return;
                bouncing.store(true, std::memory_order_relaxed);
                for (int lane = 0; lane < F::width; ++lane)
                    if (closing[lane] > 0)
                        noteImpact(island.state->contacts[contacts_.slotsOf(pack)[lane].link],
                                   island.state->time, elapsed, closing[lane]);
            });
        }
    }

    void store(const Island& island, float kickSeconds) {
        const bool overlapping =
            contacts_.anyOfAll([](const ContactPack<F>& pack) { return pack.overlaps(); });
        if (overlapping)
            contacts_.byColour(
                [&](const ContactPack<F>& pack) { pack.shiftOutOfOverlap(nodes_.shifts, island.seconds); });
        contacts_.forEach([&](ContactPack<F>& pack) {
            if (overlapping)
                pack.followShifts(nodes_.shifts);
            pack.store(*island.state, contacts_.slotsOf(pack), kickSeconds);
        });
        forJoints([&](auto& packs) {
            packs.forEach([&](auto& pack) { pack.store(island, packs.slotsOf(pack), kickSeconds); });
        });
        nodes_.store(island);
    }

    PileLayout layout_;
    PileNodes<F, D> nodes_;
    ColouredPacks<F, ContactPack<F>> contacts_;
    ColouredPacks<F, JointPack<F, AnchorRows<F>>> anchors_;
    ColouredPacks<F, JointPack<F, SweptRows<F>>> otherJoints_;
    LockSpring<F> spring_;
};

} // namespace ferretsim
