#pragma once

#include "dynamics/exact/batch_contact.hpp"

namespace ferretsim {

/// An island's only contact as a system for relax(). Nothing else moves its bodies, so its sweeps can stay in
/// its own coordinates, and the bodies are pushed once at the end.
template <class L>
class LoneContact {
public:
    static constexpr double noise = 0;

    LoneContact(BatchContact<L>& contact, BatchNodes<L>& nodes)
        : contact_(contact), nodes_(nodes), guess_(contact.impulse),
          velocity_(contact.relative(nodes, &BatchNode<L>::velocity)) {}

    void push() {
        contact_.push(nodes_, &BatchNode<L>::velocity, resultant(contact_.block, contact_.impulse - guess_));
    }

    template <Sweep Direction>
    L sweep(MaskOf<L> live) {
        ContactImpulse<L> impulse = contact_.impulse;
        ContactVisit<L> visit(contact_.block, contact_.goal, impulse, velocity_);
        // Mirrored visits in a row would solve the same rows twice running.
        visit.template solveNormalFirst<Direction>();
        contact_.impulse = select(live, impulse, contact_.impulse);
        velocity_ = select(live, visit.velocity, velocity_);
        return visit.residual();
    }

    void remember() {
        contact_.momentum = {contact_.impulse, contact_.impulse};
        momentum_.previous = velocity_;
    }

    [[nodiscard]] L alignment() const { return contact_.alignment(); }

    void extrapolate(L factor) {
        contact_.momentum.extrapolate(contact_.impulse, factor);
        momentum_.extrapolate(velocity_, factor);
    }

private:
    BatchContact<L>& contact_;
    BatchNodes<L>& nodes_;
    ContactImpulse<L> guess_;
    ContactVector<L> velocity_;
    Momentum<ContactVector<L>> momentum_;
};

} // namespace ferretsim
