#pragma once

#include "dynamics/exact/batch_contact.hpp"
#include "dynamics/seams.hpp"

#include <functional>

namespace ferretsim {

/// A batch's nodes and contacts as a system for relax(). Each lane sweeps its own island's contacts in
/// their canonical order, and a lane that is not live is left exactly as it is.
template <class L>
class BatchSystem {
public:
    using Mask = MaskOf<L>;
    static constexpr double noise = 0;

    BatchNodes<L> nodes;
    std::vector<std::reference_wrapper<BatchContact<L>>> contacts; ///< those with a point in some lane

    void load(std::span<const Island* const> batch) {
        batch_ = batch;
        nodes.load(batch);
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

    /// Brings the contacts up to the nodes' poses. They are expected to carry on for `seconds`.
    void refresh(L seconds, Mask live) {
        for (BatchContact<L>& contact : all_)
            contact.collide(nodes, seconds);
        if (any(seamy_ && live))
            hideSeamsIn(seamy_ && live);
        contacts.clear();
        for (BatchContact<L>& contact : all_)
            if (contact.prepare(nodes, live))
                contacts.emplace_back(contact);
    }

    void store() {
        nodes.store();
        for (BatchContact<L>& contact : all_)
            contact.store();
    }

    template <Sweep Direction>
    L sweep(Mask live) {
        L residual = 0.0;
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            BatchContact<L>& contact = contacts[Direction == Sweep::Forward ? i : contacts.size() - 1 - i];
            ContactImpulse<L> impulse = contact.impulse;
            ContactVisit<L> visit(contact.block, contact.goal, impulse,
                                  contact.relative(nodes, &BatchNode<L>::velocity));
            visit.template solve<Direction>();
            contact.impulse = select(live, impulse, contact.impulse);
            contact.push(nodes, &BatchNode<L>::velocity, select(live, visit.change, {}));
            residual = max(residual, visit.residual());
        }
        return residual;
    }

    void remember() {
        momentum_.resize(nodes.size());
        for (Index node = 0; node < nodes.size(); ++node)
            momentum_[node].previous = nodes[node].velocity;
        for (BatchContact<L>& contact : contacts)
            contact.momentum = {contact.impulse, contact.impulse};
    }

    [[nodiscard]] L alignment() const {
        L sum = 0.0;
        for (const BatchContact<L>& contact : contacts)
            sum += ferretsim::alignment(contact.block, contact.impulse - contact.momentum.start,
                                        contact.impulse - contact.momentum.previous);
        return sum;
    }

    void extrapolate(L factor) {
        for (Index node = 0; node < nodes.size(); ++node)
            momentum_[node].extrapolate(nodes[node].velocity, factor);
        for (BatchContact<L>& contact : contacts)
            contact.momentum.extrapolate(contact.impulse, factor);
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
    std::span<BatchContact<L>> all_;
    std::vector<BatchContact<L>> storage_;
    std::vector<Momentum<Twist<L>>> momentum_;
};

} // namespace ferretsim
