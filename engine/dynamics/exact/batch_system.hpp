#pragma once

#include "dynamics/exact/batch_contact.hpp"

namespace ferretsim {

/// A batch's nodes and contacts as a system for relax(). Each lane sweeps its own island's contacts in
/// their canonical order, and a lane that is not live is left exactly as it is.
template <class L>
class BatchSystem {
public:
    using Mask = MaskOf<L>;
    static constexpr double noise = 0;

    BatchNodes<L> nodes;
    std::span<BatchContact<L>> contacts;

    void load(std::span<const Island* const> batch) {
        nodes.load(batch);
        std::size_t count = 0;
        for (const Island* island : batch)
            count = std::max(count, island->pairs.size());
        if (storage_.size() < count)
            storage_.resize(count);
        contacts = std::span(storage_).first(count);
        for (Index index = 0; index < count; ++index)
            contacts[index].attach(batch, index, nodes);
    }

    void store() const {
        nodes.store();
        for (const BatchContact<L>& contact : contacts)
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
    std::vector<BatchContact<L>> storage_;
    std::vector<Momentum<Twist<L>>> momentum_;
};

} // namespace ferretsim
