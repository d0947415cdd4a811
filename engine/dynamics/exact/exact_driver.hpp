#pragma once

#include "dynamics/exact/contact_stages.hpp"
#include "dynamics/exact/impacts.hpp"
#include "dynamics/exact/overlap.hpp"
#include "dynamics/exact/soft_coupling.hpp"
#include "dynamics/plan.hpp"

namespace ferretsim {

/// Advances small or jointed islands, one in each lane, by RATTLE: a half kick that keeps gaps open and
/// joints shut at the end of the drift, the drift, and a half kick that holds their velocities. That is
/// second order. A substep is taken in parts where an impact, or a joint under strain, calls for it, and
/// every lane keeps its own time.
template <class L>
class ExactDriver {
public:
    void advance(std::span<const Island* const> batch, const JointPattern* pattern) {
        load(batch, pattern);
        const Mask done = any(looksSteady_) ? tryWholeStep() : Mask{};
        for (L left = select(done, 0.0, substeps_); any(left > 0.0); left -= 1.0)
            advanceSubstep((substeps_ - left) * substep_, left > 0.0);
        const Mask steady = system_.surprise < steadySpeed;
        undoOverlap(system_, substep_ * substeps_);
        system_.store(steady);
        soft_.store();
    }

private:
    using Mask = MaskOf<L>;
    using Node = BatchNode<L>;

    /// After this many, impacts no longer split a substep: contacts still hold, but do not bounce.
    static constexpr int mostSplits = 32;

    /// Joints divide a substep into at most this many parts beforehand, and by failing, the second number.
    static constexpr double mostPlannedParts = 32;
    static constexpr double mostParts = 64;

    /// m/s. Slower than this, an impact cannot be told from what a solve leaves over.
    static constexpr double leastThreshold = 1e-3;

    /// m/s. Forces count as constant if they leave a solve less than this to do.
    static constexpr double steadySpeed = 1e-7;

    /// A kick's sweeps reduce the error of its guess by this factor. The next kick takes up what they leave.
    static constexpr double kickReduction = 1e-3;

    /// One part of a substep.
    struct Part {
        L start; ///< s into the step
        L tau;   ///< its length, which is positive even where it is not live
        Mask live;
        Mask desperate; ///< it cannot be made shorter, and must be taken however the joints turn out
    };

    void load(std::span<const Island* const> batch, const JointPattern* pattern) {
        substeps_ = inelasticSplits_ = 0.0;
        hasPairs_ = looksSteady_ = {};
        system_.surprise = 0.0;
        substep_ = threshold_ = system_.sweeps = 1.0;
        for (int lane = 0; lane < std::ssize(batch); ++lane) {
            const Island& island = *batch[lane];
            substeps_.set(lane, island.model->clock.substeps);
            substep_.set(lane, island.seconds / island.model->clock.substeps);
            threshold_.set(lane, max(island.model->restitutionThreshold, leastThreshold));
            system_.sweeps.set(lane, island.pairs.empty() ? 0 : sweepBudget(island));
            inelasticSplits_.set(lane, inelasticSplitBudget(island));
            if (!island.pairs.empty())
                hasPairs_.set(lane);
            if (island.looksSteady)
                looksSteady_.set(lane);
        }
        longestPart_ = infinity;
        system_.load(batch, pattern);
        soft_.load(*batch.front(), system_.nodes);
        system_.refresh(0.0, substep_, Mask::all());
    }

    /// Takes the step in one part where the stored forces prove to hold throughout it, and returns those
    /// lanes.
    Mask tryWholeStep() {
        Part part{0.0, substep_ * substeps_, looksSteady_, {}};
        predictAccelerations();
        for (BatchContact<L>& contact : system_.contacts) {
            contact.velocity = contact.relative(system_.nodes, &Node::velocity);
            findCurvature(contact);
            // A point that lands just as the step ends would get a kick too slight to fail the proof. It
            // would then count as loaded, and not bounce.
            const L untilImpact = timeToImpact(contact, threshold_, part.live);
            part.live = part.live && untilImpact > part.tau * (1 + 1e-6);
            contact.flying = {};
            aimContactPosition(contact, part.tau);
            part.live = part.live && !stopsSliding(contact, part.tau);
        }
        system_.nodes.saveVelocities();
        applyPredictions(part, HalfKick::BeforeDrift);
        const Mask holds = system_.template sweep<Sweep::Forward>(part.live) < steadySpeed;
        system_.nodes.restoreVelocities(part.live && !holds);
        part.live = part.live && holds;
        if (any(part.live)) {
            system_.nodes.lookAhead(select(part.live, part.tau, 0.0));
            drift(part, part.live);
            finishKick(part);
        }
        return part.live;
    }

    void advanceSubstep(L start, Mask live) {
        L remaining = substep_;
        L splits = 0.0;
        while (any(live)) {
            Part part{start + (substep_ - remaining), {}, live, longestPart_ * mostParts <= substep_};
            resolveImpacts(system_, threshold_, part.start, live);
            predictAccelerations();
            const L longest =
                min(min(longestForJoints(remaining), soft_.longestPart(remaining)), longestForTurning());
            part.tau = select(live, min(timeToNextImpact(splits, live), longest), substep_);

            part.live = kickAndDrift(part);
            finishKick(part);

            longestPart_ =
                select(part.live, longestPart_ * 1.25, select(live, part.tau * 0.25, longestPart_));
            splits += select(part.live && part.tau < longest, 1.0, 0.0);
            remaining -= select(part.live, part.tau, 0.0);
            live = live && remaining > 0.0;
        }
    }

    /// What the loads and the stored forces would do. Leaves each contact's forces in its `impulse`.
    void predictAccelerations() {
        BatchNodes<L>& nodes = system_.nodes;
        for (Node& node : nodes)
            node.reaction = {};
        if (BatchJoints<L>& joints = system_.joints; !joints.empty())
            joints.system.push(nodes, &Node::reaction, [&](Index row) { return joints.rows[row].force; });
        if (system_.contacts.empty())
            return;
        for (BatchContact<L>& contact : system_.contacts) {
            contact.impulse = forcesOf(contact.block, contact.load);
            contact.push(nodes, &Node::reaction, resultant(contact.block, contact.impulse));
        }
        for (Index node = 0; node < nodes.size(); ++node)
            nodes[node].acceleration = nodes.loadAcceleration(node, substep_ * 0.5) + nodes[node].reaction;
        for (BatchContact<L>& contact : system_.contacts)
            contact.acceleration = contact.relative(nodes, &Node::acceleration);
    }

    /// Near anything, a body with corners turns only so far between two looks at its contacts.
    L longestForTurning() {
        constexpr double longestTurn = 0.25; // radians
        constexpr double mostTurns = 256;
        L fastest = 0.0;
        for (const Node& node : system_.nodes)
            fastest =
                max(select(node.turningRadius > 0.0, lengthSquared(node.velocity.angular), 0.0), fastest);
        return select(hasPairs_, max(longestTurn / sqrt(fastest), substep_ / mostTurns), infinity);
    }

    /// An even share of what remains of the substep.
    L longestForJoints(L remaining) {
        if (system_.joints.empty())
            return remaining;
        const L swing =
            min(quickestSwing(system_.joints, system_.nodes, substep_), mostPlannedParts / substep_);
        const L needed = remaining * max(swing, 1.0 / max(longestPart_, substep_ / mostParts));
        L parts = 1.0;
        while (any(parts < needed))
            parts += select(parts < needed, 1.0, 0.0);
        return remaining / parts;
    }

    void findCurvature(BatchContact<L>& contact) {
        const Both<Twist<L>> ends = contact.ends(system_.nodes, &Node::velocity);
        contact.curvature = curvatureOf(contact.block, contact.patch, contact.load.gaps, ends.a, ends.b);
    }

    L timeToNextImpact(L splits, Mask live) {
        L first = infinity;
        for (BatchContact<L>& contact : system_.contacts) {
            findCurvature(contact);
            const Mask maySplit =
                live && select(contact.surface.restitution > 0.0, mostSplits, inelasticSplits_) > splits;
            first = min(max(timeToImpact(contact, threshold_, maySplit), substep_ * 1e-9), first);
        }
        return first;
    }

    /// Returns the lanes that moved. In the others the joints would not shut, and all is as it was.
    Mask kickAndDrift(const Part& part) {
        for (BatchContact<L>& contact : system_.contacts)
            aimContactPosition(contact, part.tau);
        Mask moved = part.live;
        if (system_.joints.empty()) {
            applyPredictions(part, HalfKick::BeforeDrift);
            system_.solve(part.live, kickReduction);
            system_.nodes.lookAhead(select(moved, part.tau, 0.0));
        } else {
            aimJointPositions(system_.joints, system_.nodes, part.tau, part.desperate);
            system_.nodes.saveVelocities();
            applyPredictions(part, HalfKick::BeforeDrift);
            moved = shutJoints(part, part.live) || (part.live && part.desperate);
            if (!soft_.empty())
                moved = part.live; // particles cannot go back
            for (Mask again = moved; any(again = breakWeakest(system_.joints, part.start, again));)
                shutJoints(part, again);
            system_.nodes.restoreVelocities(part.live && !moved);
        }
        for (const BatchContact<L>& contact : system_.contacts)
            noteAbsorbedImpact(contact, threshold_, part.start, moved);
        drift(part, moved);
        return moved;
    }

    void drift(const Part& part, Mask moved) {
        storeForces(part.tau * 0.5, moved);
        soft_.settle(HalfKick::BeforeDrift, part.tau);
        for (Node& node : system_.nodes)
            node.drift(part.tau, moved);
        soft_.drift(part.tau);
        system_.refresh(select(moved, part.tau, 0.0), substep_, moved);
    }

    /// The position stage's iteration. Returns the lanes in which it came near enough.
    Mask shutJoints(const Part& part, Mask lanes) {
        constexpr double shut = 1e-7; // m or radians
        constexpr double nearlyShut = 1e-5;
        constexpr int mostSolves = 8;
        const L seconds = select(part.live, part.tau, 0.0);
        system_.nodes.lookAhead(seconds);
        allowForBend(system_.joints, system_.nodes, part.tau);
        L miss = 0.0;
        Mask open = lanes;
        for (int solves = 1;; ++solves) {
            system_.solve(open, kickReduction);
            system_.nodes.lookAhead(seconds);
            miss = select(open, checkBend(system_.joints, system_.nodes, part.tau), miss);
            open = open && miss > shut;
            if (!any(open) || solves == mostSolves)
                return lanes && miss < nearlyShut;
            correctBend(system_.joints, solves == 1, open);
        }
    }

    void finishKick(const Part& part) {
        predictAccelerations();
        for (BatchContact<L>& contact : system_.contacts) {
            contact.velocity = contact.relative(system_.nodes, &Node::velocity);
            aimContactVelocity(contact, part.tau * 0.5, threshold_);
        }
        if (!system_.joints.empty())
            aimJointVelocities(system_.joints, part.tau, part.desperate);
        applyPredictions(part, HalfKick::AfterDrift);
        system_.solveAndBreak(part.start + part.tau, part.live, kickReduction);
        storeForces(part.tau * 0.5, part.live);
        soft_.settle(HalfKick::AfterDrift, part.tau);
    }

    /// Begins a half kick, with the stored forces as the first guess.
    void applyPredictions(const Part& part, HalfKick half) {
        const L seconds = select(part.live, part.tau * 0.5, 0.0);
        BatchNodes<L>& nodes = system_.nodes;
        for (Index node = 0; node < nodes.size(); ++node)
            nodes[node].velocity += (nodes.loadAcceleration(node, seconds) + nodes[node].reaction) * seconds;
        for (BatchContact<L>& contact : system_.contacts)
            contact.impulse = contact.impulse * seconds;
        soft_.kick(half, part.tau);
    }

    void storeForces(L seconds, Mask live) {
        for (BatchContact<L>& contact : system_.contacts)
            storeContactForces(contact, seconds, max(seconds, substep_ * 0.5), live);
        if (!system_.joints.empty())
            system_.joints.accountForKick(seconds, live, live && seconds * (4 * mostParts) > substep_);
    }

    BatchSystem<L> system_;
    SoftCoupling<L> soft_;
    L substeps_;
    L substep_;     ///< s
    L longestPart_; ///< s; lowered when the joints fail to shut, and raised as they succeed
    L threshold_;
    L inelasticSplits_;
    Mask hasPairs_;
    Mask looksSteady_;
};

} // namespace ferretsim
