#pragma once

#include "dynamics/exact/lone_contact.hpp"
#include "dynamics/joints/breaking.hpp"
#include "dynamics/joints/joint_stages.hpp"
#include "dynamics/seams.hpp"

#include <functional>

namespace ferretsim {

/// A batch's nodes, contacts and joints as a system for relax(). Each lane sweeps its own island's contacts
/// in their canonical order, and a lane that is not live is left exactly as it is.
template <class L>
class BatchSystem {
public:
    using Mask = MaskOf<L>;
    static constexpr double noise = 0;

    BatchNodes<L> nodes;
    std::vector<std::reference_wrapper<BatchContact<L>>> contacts; ///< those with a point in some lane
    BatchJoints<L> joints;
    L sweeps;   ///< the most that a solve may take
    L surprise; ///< m/s by which the contacts' first guess was out, in the last solve

    void load(std::span<const Island* const> batch, const JointPattern* pattern) {
        batch_ = batch;
        nodes.load(batch, pattern != nullptr);
        joints.load(batch, pattern);
        seamy_ = {};
        std::size_t count = 0;
        for (int lane = 0; lane < std::ssize(batch); ++lane) {
            count = std::max(count, batch[lane]->pairs.size());
            if (hasSeams(*batch[lane]))
                seamy_.set(lane);
        }
        if (storage_.size() < count)
            storage_.resize(count);
        all_ = std::span(storage_).first(count);
        for (Index index = 0; index < count; ++index)
            all_[index].attach(batch, index, nodes);
    }

    /// Brings contacts and joints up to the nodes' poses after a drift of `tau`. The nodes are expected to
    /// carry on for `seconds`.
    void refresh(L tau, L seconds, Mask live) {
        joints.refresh(nodes, tau);
        for (BatchContact<L>& contact : all_)
            contact.collide(nodes, seconds);
        if (any(seamy_ && live))
            hideSeamsIn(seamy_ && live);
        contacts.clear();
        touching_ = {};
        for (BatchContact<L>& contact : all_) {
            if (contact.prepare(nodes, live)) {
                contacts.emplace_back(contact);
                touching_ = touching_ || contact.load.gaps[0] < absentGap / 2;
            }
        }
    }

    /// Meets the goals that have been set. Joints alone take one solve; with contacts, each sweep ends in
    /// one.
    void solve(Mask live, double reduction) {
        if (joints.empty() && all_.size() == 1 && any(live && touching_)) {
            LoneContact<L> lone(all_.front(), nodes);
            surprise = select(live, relax(lone, live && touching_, sweeps, reduction), surprise);
            lone.push();
            return;
        }
        for (BatchContact<L>& contact : contacts)
            contact.hasWorked = false;
        surprise = select(live, relax(*this, live && touching_, sweeps, reduction), surprise);
        if (!joints.empty() && any(live && !touching_))
            joints.system.solve(nodes, live && !touching_);
    }

    /// The same, and again whenever that breaks a joint, `elapsed` into the step.
    void solveAndBreak(L elapsed, Mask live, double reduction) {
        for (; any(live); live = joints.empty() ? Mask{} : breakWeakest(joints, elapsed, live))
            solve(live, reduction);
    }

    void store(Mask steady) {
        nodes.store(steady);
        joints.store(nodes);
        for (BatchContact<L>& contact : all_)
            contact.store();
    }

    template <Sweep Direction>
    L sweep(Mask live) {
        L residual = 0.0;
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            BatchContact<L>& contact = contacts[Direction == Sweep::Forward ? i : contacts.size() - 1 - i];
            const ContactVector<L> velocity = contact.relative(nodes, &BatchNode<L>::velocity);
            const Mask working = live && contact.hasWork(velocity);
            if (!any(working))
                continue;
            contact.hasWorked = true;
            ContactImpulse<L> impulse = contact.impulse;
            ContactVisit<L> visit(contact.block, contact.goal, impulse, velocity);
            visit.template solve<Direction>();
            contact.impulse = select(working, impulse, contact.impulse);
            contact.push(nodes, &BatchNode<L>::velocity, select(working, visit.change, {}));
            residual = max(residual, select(working, visit.residual(), 0.0));
        }
        return joints.empty() ? residual : max(residual, joints.system.solve(nodes, live));
    }

    void remember() {
        momentum_.resize(nodes.size());
        for (Index node = 0; node < nodes.size(); ++node)
            momentum_[node].previous = nodes[node].velocity;
        for (BatchContact<L>& contact : contacts)
            contact.momentum = {contact.impulse, contact.impulse};
        rowMomentum_.resize(joints.empty() ? 0 : joints.rows.size());
        for (Index row = 0; row < countOf(rowMomentum_); ++row)
            rowMomentum_[row].previous = joints.system.rows[row].impulse;
    }

    [[nodiscard]] L alignment() const {
        L sum = 0.0;
        for (const BatchContact<L>& contact : contacts)
            if (contact.hasWorked)
                sum += contact.alignment();
        return sum;
    }

    void extrapolate(L factor) {
        for (Index node = 0; node < nodes.size(); ++node)
            momentum_[node].extrapolate(nodes[node].velocity, factor);
        for (BatchContact<L>& contact : contacts)
            if (contact.hasWorked)
                contact.momentum.extrapolate(contact.impulse, factor);
        for (Index row = 0; row < countOf(rowMomentum_); ++row)
            rowMomentum_[row].extrapolate(joints.system.rows[row].impulse, factor);
    }

private:
    void hideSeamsIn(Mask lanes) {
        for (BatchContact<L>& contact : all_)
            contact.store();
        for (int lane = 0; lane < L::width; ++lane) {
            if (lanes[lane]) {
                nodes.storeKinematics(lane);
                hideSeams(*batch_[lane]);
            }
        }
    }

    std::span<const Island* const> batch_;
    Mask seamy_;
    Mask touching_; ///< the lanes that have a contact point
    std::span<BatchContact<L>> all_;
    std::vector<BatchContact<L>> storage_;
    std::vector<Momentum<Twist<L>>> momentum_;
    std::vector<Momentum<L>> rowMomentum_;
};

} // namespace ferretsim
