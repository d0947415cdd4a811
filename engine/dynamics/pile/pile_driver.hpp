#pragma once

#include "dynamics/islands/seams.hpp"
#include "dynamics/pile/anchor_pack.hpp"
#include "dynamics/pile/coloured_packs.hpp"
#include "dynamics/pile/contact_pack.hpp"
#include "dynamics/pile/joint_pack.hpp"
#include "dynamics/pile/pile_clock.hpp"
#include "dynamics/pile/pile_nodes.hpp"

namespace ferretsim {

/// Advances one large island by a step: leapfrog, with kicks of h/2, h, …, h, h/2 and drifts between.
template <class F, class D>
class PileDriver {
public:
    bool solve(const Island& island, bool calm, Workers& workers) {
        factored_ = locks_.arrange(island);
        const auto [substeps, usualSubstep, spareSweeps] = pileClockOf(island, factored_);
        spareSweeps_ = spareSweeps;
        kick_ = {.substep = static_cast<float>(island.seconds / substeps), .usualSubstep = usualSubstep};
        kick_.seconds = kick_.substep / 2;
        accuracy_ = {.finestStep = kick_.substep, .shortfall = {}};
        calm_ = calm;
        strict_ = false;
        converged_ = true;

        load(island, kick_, workers);
        solveKick(island, kick_);
        while (++kick_.number <= substeps) {
            nodes_.endKick(kick_.substep);
            const float seconds = kick_.number < substeps ? kick_.substep : kick_.substep / 2;
            kick_.scale = seconds / std::exchange(kick_.seconds, seconds);
            solveKick(island, kick_);
        }
        return converged_ || mayBreak_; // a joint that has broken cannot be tried again
    }

    Accuracy store(const Island& island) {
        store(island, kick_.seconds);
        accuracy_.overlap =
            contacts_.largestOf([](const ContactPack<F>& pack) { return pack.deepestOverlap(); });
        forJoints([&](auto& packs) {
            accuracy_.jointGap =
                max(accuracy_.jointGap, packs.largestOf([](const auto& pack) { return pack.widestGap(); }));
        });
        return accuracy_;
    }

    /// The rest of the public part is what relax() needs. Joints that are springs are as soft as two sweeps
    /// need. Factored locks come between the two, so that the way back measures what they have undone.
    template <Sweep Direction>
    SweepResult sweep() {
        if (factored_ && Direction == Sweep::Backward)
            solveLocks();
        forJoints([&](auto& packs) { packs.template sweep<Direction>(nodes_.velocities, spring_); });
        return contacts_.template sweep<Direction>(nodes_.velocities);
    }

    [[nodiscard]] bool isSettled(const SweepResult& result) const {
        if (strict_)
            return result.worst <= solverSettings.pile.strictTolerances;
        return result.unsettled <= contactCount_ * solverSettings.pile.unsettledShare &&
               result.worst <= solverSettings.pile.mostTolerances;
    }

    /// What each kick leaves adds up, so that a heap of thin things would never come to rest. A small pile
    /// can afford to go on.
    [[nodiscard]] bool isDone(const SweepResult& result, int sweeps) const {
        return isSettled(result) &&
               (result.worst <= solverSettings.pile.fineTolerances || sweeps >= spareSweeps_);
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
    struct Kick {
        int number = 0;
        float seconds = 0;
        float scale = 1; ///< its length over the last one's
        float substep = 0;
        double usualSubstep = 0; ///< in a step of full length

        [[nodiscard]] double elapsed(const Island& island) const {
            return min(number * double{substep}, island.seconds * (1 - 1e-6));
        }
        [[nodiscard]] LockSpring<F> spring(bool holdsLocks) const {
            return LockSpring<F>::of(seconds, substep, usualSubstep, holdsLocks);
        }
    };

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

    /// Also aims the first kick, and takes the remembered forces for the reactions of the one before.
    void load(const Island& island, const Kick& kick, Workers& workers) {
        hideSeams(*island.model, *island.state, island.pairs);
        layout_.build(island, F::width, !factored_);
        nodes_.load(island, layout_, kick.substep, workers);
        for (Index node = 0; factored_ && node < locks_.nodeCount(); ++node)
            locks_.setMass(node, nodes_.inverseMassAt(locks_.placeOf(node)));
        mayBounce_ = mayBreak_ = overlapping_ = false;

        const bool rings = island.bodies.size() > solverSettings.pile.mostBodiesWithoutRinging;
        contactCount_ = static_cast<double>(island.pairs.size());
        contacts_.arrange(layout_.contacts(), workers);
        contacts_.forEach([&](ContactPack<F>& pack) {
            contacts_.prefetchLinksAfter(pack, *island.state);
            pack.load(*island.state, contacts_.slotsOf(pack), nodes_, kick.seconds);
            if (rings)
                pack.leanTowardsMeanForce(kick.seconds);
            pack.aim(nodes_.velocities, false, kick.substep, kick.scale);
            pack.applyImpulse(nodes_.reactions);
            note(mayBounce_, pack.isElastic());
        });

        anchors_.arrange(layout_.anchors(), workers);
        otherJoints_.arrange(layout_.otherJoints(), workers);
        const double mass = island.joints.empty() ? 0 : massOf(island);
        spring_ = kick.spring(!factored_);
        forJoints([&](auto& packs) {
            packs.forEach([&](auto& pack) {
                packs.prefetchLinksAfter(pack, *island.state);
                pack.load(island, mass, packs.slotsOf(pack), nodes_, kick.seconds);
                pack.aim(nodes_.velocities, false, spring_, kick.scale);
                pack.applyImpulse(nodes_.reactions);
                note(mayBreak_, pack.mayBreak());
            });
        });
    }

    // A large pile is bound by memory, so where it can, a pack is aimed on the way into its first sweep.
    void solveKick(const Island& island, const Kick& kick) {
        spring_ = kick.spring(!factored_);
        bool aimed = kick.number == 0;
        const auto aimJoint = [&](auto& pack) {
            if (!aimed)
                pack.aim(nodes_.drifts, true, spring_, kick.scale);
        };
        const auto aimContact = [&](ContactPack<F>& pack) {
            if (!aimed)
                pack.aim(nodes_.drifts, true, kick.substep, kick.scale);
            note(overlapping_, kick.seconds < kick.substep && pack.overlaps());
        };
        if (mayBounce_ || factored_) {
            forJoints([&](auto& packs) { packs.forEach(aimJoint); });
            contacts_.forEach(aimContact);
            aimed = true;
        }
        if (mayBounce_)
            bounce(island, kick);
        nodes_.beginKick(island, kick.seconds, kick.scale);
        SweepResult first;
        if (factored_) {
            factorLocks();
            sweep<Sweep::Forward>();
            first = sweep<Sweep::Backward>();
        } else {
            forJoints([&](auto& packs) { packs.sweepTwice(aimJoint, nodes_.velocities, spring_); });
            first = contacts_.sweepTwice(aimContact, nodes_.velocities);
        }
        strict_ = strict_ || (calm_ && first.unsettled > contactCount_ * solverSettings.pile.unsettledShare);
        const SweepResult last = relax(*this, first, solverSettings.pile.mostSweeps);
        if (factored_)
            solveLocks();
        accuracy_.residual = max(accuracy_.residual, last.residual);
        if (last.worst > solverSettings.pile.mostTolerances && !accuracy_.shortfall)
            noteShortfall(island, kick, last.residual);
        converged_ = converged_ && isSettled(last);
        if (island.state->loads.kept)
            contacts_.forEach([&](const ContactPack<F>& pack) { record(island, pack, pack.impulse); });
        if (mayBreak_)
            breakOverloadedJoints(island, kick.elapsed(island));
    }

    void record(const Island& island, const ContactPack<F>& pack, const ContactImpulse<F>& impulse) {
        if (island.state->loads.kept)
            pack.record(*island.state, contacts_.slotsOf(pack), impulse);
    }

    void factorLocks() {
        JointLocks* joints = locks_.joints();
        otherJoints_.forEach(
            [&](const JointPack<F>& pack) { pack.describeLocks(otherJoints_.slotsOf(pack), joints); });
        locks_.factor();
    }

    /// `sumOf(pack)` is the impulse that the motions include already.
    template <class SumOf>
    void solveLocks(Motions<F>& motions, double closingRate, const SumOf& sumOf) {
        JointLocks* joints = locks_.joints();
        otherJoints_.forEach([&](JointPack<F>& pack) {
            pack.measureLocks(otherJoints_.slotsOf(pack), joints, motions, sumOf(pack));
        });
        locks_.solve(closingRate);
        otherJoints_.forEach([&](JointPack<F>& pack) {
            auto&& sum = sumOf(pack);
            pack.takeLocks(otherJoints_.slotsOf(pack), joints, motions, sum);
        });
    }

    void solveLocks() {
        solveLocks(
            nodes_.velocities, spring_.rate[0], [](JointPack<F> & pack) -> auto& { return pack.impulse; });
    }

    /// Shuts them by shifting the bodies.
    void shiftLocks() {
        solveLocks(nodes_.shifts, 1, [](const JointPack<F>&) { return RowImpulses<F>{}; });
    }

    void noteShortfall(const Island& island, const Kick& kick, double residual) {
        double worst = 0;
        PileLayout::Slot found;
        contacts_.largestOf([&](const ContactPack<F>& pack) {
            const F residuals = pack.nextResiduals(nodes_.velocities);
            for (int lane = 0; lane < F::width; ++lane) {
                const PileLayout::Slot& slot = contacts_.slotsOf(pack)[lane];
                if (slot.link != noIndex && (residuals[lane] > worst || found.link == noIndex)) {
                    worst = residuals[lane];
                    found = slot;
                }
            }
            return worst;
        });
        accuracy_.shortfall = {island.state->time + island.start + kick.elapsed(island), residual,
                               island.bodies[found.nodeA],
                               found.nodeB < island.bodies.size() ? island.bodies[found.nodeB] : noIndex};
    }

    void breakOverloadedJoints(const Island& island, double elapsed) {
        forJoints([&](auto& packs) {
            packs.forEach([&](auto& pack) {
                pack.breakIfOverloaded(island, packs.slotsOf(pack), nodes_.velocities, elapsed);
            });
        });
    }

    void bounce(const Island& island, const Kick& kick) {
        std::atomic<bool> bouncing = true;
        for (int pass = 0; pass < solverSettings.pile.mostBounceSweeps && bouncing.exchange(false); ++pass) {
            contacts_.forEach([&](ContactPack<F>& pack) {
                const F closing =
                    pack.bounce(nodes_.velocities, kick.substep, island.model->restitutionThreshold,
                                [&](const ContactImpulse<F>& blow) { record(island, pack, blow); });
                note(bouncing, any(closing > 0.0));
                for (int lane = 0; lane < F::width; ++lane)
                    if (closing[lane] > 0)
                        noteImpact(island.state->contacts[contacts_.slotsOf(pack)[lane].link],
                                   island.state->time, island.start + kick.elapsed(island), closing[lane]);
            });
        }
    }

    void store(const Island& island, float kickSeconds) {
        const bool overlapping = overlapping_;
        if (factored_)
            nodes_.shiftByPrecession(island, 1);
        for (int pass = 0; overlapping && (pass == 0 || pass < spareSweeps_ / 2); ++pass) {
            contacts_.forEach(
                [&](const ContactPack<F>& pack) { pack.shiftOutOfOverlap(nodes_.shifts, island.seconds); });
            if (factored_ && pass % 2 == 1)
                shiftLocks();
        }
        if (factored_) {
            shiftLocks();
            otherJoints_.forEach([&](JointPack<F>& pack) { pack.followShifts(nodes_.shifts); });
        }
        contacts_.forEach([&](ContactPack<F>& pack) {
            if (overlapping || factored_)
                pack.followShifts(nodes_.shifts);
            pack.store(*island.state, contacts_.slotsOf(pack), kickSeconds);
        });
        forJoints([&](auto& packs) {
            packs.forEach([&](auto& pack) {
                packs.prefetchLinksAfter(pack, *island.state);
                pack.store(island, packs.slotsOf(pack), kickSeconds);
            });
        });
        if (factored_)
            nodes_.shiftByPrecession(island, -1);
        nodes_.store(island);
    }

    /// Writes only once, so that threads do not fight over the flag.
    FERRETSIM_INLINE static void note(std::atomic<bool>& flag, bool found) {
        if (found && !flag.load(std::memory_order_relaxed))
            flag.store(true, std::memory_order_relaxed);
    }

    PileLayout layout_;
    PileNodes<F, D> nodes_;
    ColouredPacks<F, ContactPack<F>> contacts_;
    ColouredPacks<F, AnchorPack<F>> anchors_;
    ColouredPacks<F, JointPack<F>> otherJoints_;
    LockSpring<F> spring_;
    LockFactor locks_;
    Kick kick_;
    double contactCount_ = 0;
    int spareSweeps_ = 0;
    Accuracy accuracy_;
    bool factored_ = false;
    bool calm_ = false;
    bool strict_ = false; ///< a calm pile has been struck as a whole, and would ring with any error
    bool converged_ = false;
    std::atomic<bool> mayBounce_ = false;
    std::atomic<bool> mayBreak_ = false;
    std::atomic<bool> overlapping_ = false;
};

} // namespace ferretsim
