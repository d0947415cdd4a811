#pragma once

#include "dynamics/exact/impacts.hpp"
#include "dynamics/exact/overlap.hpp"
#include "dynamics/plan.hpp"

namespace ferretsim {

/// Advances small islands, one in each lane, by RATTLE: a half kick that keeps the gaps open at the end of
/// the drift, the drift, and a half kick that stops them closing. That is second order, and a substep is
/// split at each impact so that it stays so. Every lane keeps its own time.
template <class L>
class ExactDriver {
public:
    void advance(std::span<const Island* const> batch) {
        load(batch);
        for (L left = substeps_; any(left > 0.0); left -= 1.0)
            advanceSubstep((substeps_ - left) * substep_, left > 0.0);
        undoOverlap(system_, substep_ * substeps_, sweeps_);
        system_.store();
    }

private:
    using Mask = MaskOf<L>;
    using Node = BatchNode<L>;

    /// After this many, what is left of a substep is taken whole: contacts still hold, but do not bounce.
    static constexpr int mostSplits = 32;

    /// m/s. Slower than this, an impact cannot be told from what a solve leaves over.
    static constexpr double leastThreshold = 1e-3;

    void load(std::span<const Island* const> batch) {
        substeps_ = inelasticSplits_ = 0.0;
        hasPairs_ = {};
        substep_ = threshold_ = sweeps_ = 1.0;
        for (int lane = 0; lane < std::ssize(batch); ++lane) {
            const Island& island = *batch[lane];
            substeps_.set(lane, island.model->clock.substeps);
            substep_.set(lane, island.seconds / island.model->clock.substeps);
            threshold_.set(lane, max(island.model->restitutionThreshold, leastThreshold));
            sweeps_.set(lane, island.pairs.empty() ? 0 : sweepBudget(island));
            inelasticSplits_.set(lane, inelasticSplitBudget(island));
            if (!island.pairs.empty())
                hasPairs_.set(lane);
        }
        system_.load(batch);
        system_.refresh(substep_, Mask::all());
    }

    void advanceSubstep(L start, Mask live) {
        L remaining = substep_;
        for (L splits = 0.0; any(live);) {
            resolveImpacts(system_, threshold_, sweeps_, start + (substep_ - remaining), live);
            const L longest = min(remaining, longestForTurning());
            const L tau = select(live, timeToAdvance(longest, splits, live), 0.0);
            splits += select(tau < longest, 1.0, 0.0);
            aimPositions(tau, live);
            kick(tau * 0.5, live);
            for (Node& node : system_.nodes)
                node.drift(tau);
            system_.refresh(substep_, live);
            aimVelocities(tau * 0.5);
            kick(tau * 0.5, live);
            remaining -= tau;
            live = live && remaining > 0.0;
        }
    }

    /// What the loads and the stored contact forces would do. Leaves those forces in each `impulse`.
    void predictAccelerations() {
        for (Node& node : system_.nodes)
            node.reaction = {};
        if (system_.contacts.empty())
            return;
        for (BatchContact<L>& contact : system_.contacts) {
            contact.impulse = forcesOf(contact.block, contact.load);
            contact.push(system_.nodes, &Node::reaction, resultant(contact.block, contact.impulse));
        }
        BatchNodes<L>& nodes = system_.nodes;
        for (Index node = 0; node < nodes.size(); ++node)
            nodes[node].acceleration = nodes.loadAcceleration(node, substep_ * 0.5) + nodes[node].reaction;
        for (BatchContact<L>& contact : system_.contacts)
            contact.acceleration = contact.relative(system_.nodes, &Node::acceleration);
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

    L timeToAdvance(L remaining, L splits, Mask live) {
        predictAccelerations();
        L tau = remaining;
        for (BatchContact<L>& contact : system_.contacts) {
            const Both<Twist<L>> ends = contact.ends(system_.nodes, &Node::velocity);
            contact.curvature = curvatureOf(contact.block, contact.patch, contact.load.gaps, ends.a, ends.b);
            const Mask maySplit =
                live && select(contact.surface.restitution > 0.0, mostSplits, inelasticSplits_) > splits;
            tau = min(tau, max(timeToImpact(contact, threshold_, maySplit), substep_ * 1e-9));
        }
        return tau;
    }

    /// After the drift, gap + v·τ + κ·τ²/2 must not be negative, and a sticking contact must not have
    /// slipped.
    void aimPositions(L tau, Mask live) {
        const L rate = select(live, 1.0 / tau, 0.0);
        const L half = tau * 0.5;
        for (BatchContact<L>& contact : system_.contacts) {
            for (int i = 0; i < contact.block.pointCount; ++i) {
                const L least = -max(contact.load.gaps[i], 0.0) * rate - contact.curvature.gaps[i] * half;
                contact.goal.least[i] = select(contact.flying[i], unconstrained, least);
            }
            aimFriction(contact, half);
            contact.goal.slip1 -= contact.curvature.slip1 * half;
            contact.goal.slip2 -= contact.curvature.slip2 * half;
        }
    }

    /// Closed points must not close further, unless they have just arrived and are about to bounce. A point
    /// that carried load counts as closed over the small gap that the drift's own error may have left.
    void aimVelocities(L seconds) {
        predictAccelerations();
        for (BatchContact<L>& contact : system_.contacts) {
            contact.velocity = contact.relative(system_.nodes, &Node::velocity);
            const ContactVector<L> expected = contact.velocity + contact.acceleration * seconds;
            for (int i = 0; i < contact.block.pointCount; ++i) {
                const auto near = contact.load.gaps[i] <= contact.patch.size * tolerance::pileSlop;
                const auto slow = contact.speed(i, expected) >= -threshold_;
                const auto holds = (contact.isLoaded(i) && near) || (contact.isClosed(i) && slow);
                contact.goal.least[i] = select(holds, 0.0, unconstrained);
            }
            aimFriction(contact, seconds);
        }
    }

    /// A contact whose slip would reverse within the kick passes through rest, where static friction holds
    /// it.
    static void aimFriction(BatchContact<L>& contact, L seconds) {
        ContactGoal<L>& goal = contact.goal;
        fitPlane(goal, contact.block);
        followSurface(goal, contact.block.frame, contact.surface.surfaceVelocity);
        const Vector3<L> slip = slipOf(contact.block, goal, contact.velocity);
        const Vector3<L> later =
            slipOf(contact.block, goal, contact.velocity + contact.acceleration * seconds);
        const auto sliding = slides(slip, contact.load.saturated > 0.0) && dot(slip, later) > 0.0;
        goal.friction = select(sliding, contact.surface.kineticFriction, contact.surface.staticFriction);
    }

    /// Starts from the predicted accelerations, solves, and stores the forces.
    void kick(L seconds, Mask live) {
        BatchNodes<L>& nodes = system_.nodes;
        for (Index node = 0; node < nodes.size(); ++node)
            nodes[node].velocity += (nodes.loadAcceleration(node, seconds) + nodes[node].reaction) * seconds;
        if (system_.contacts.empty())
            return;
        for (BatchContact<L>& contact : system_.contacts)
            contact.impulse = contact.impulse * seconds;
        relax(system_, live, sweeps_, 1e-3);
        for (BatchContact<L>& contact : system_.contacts)
            storeForces(contact, seconds, live);
    }

    /// A short kick counts for its share of a whole one. Dividing by its length would turn any impulse that
    /// it absorbed into an enormous force.
    void storeForces(BatchContact<L>& contact, L seconds, Mask live) const {
        const L whole = substep_ * 0.5;
        ContactImpulse<L> forces = contact.impulse * (1.0 / whole);
        if (any(live && seconds < whole)) {
            const ContactImpulse<L> old = forcesOf(contact.block, contact.load);
            forces = forces + old * select(seconds < whole && contact.impulse.normal() > 0.0,
                                           1.0 - seconds / whole, 0.0);
            for (int i = 0; i < contactPoints; ++i)
                forces.points[i] = select(contact.impulse.points[i] > 0.0, forces.points[i], 0.0);
        }
        const auto saturated = isSaturated(contact.goal, contact.impulse);
        contact.load =
            select(live, loadOf(contact.block, forces, contact.load.gaps, saturated), contact.load);
    }

    BatchSystem<L> system_;
    L substeps_;
    L substep_; ///< s
    L threshold_;
    L sweeps_;
    L inelasticSplits_;
    Mask hasPairs_;
};

} // namespace ferretsim
