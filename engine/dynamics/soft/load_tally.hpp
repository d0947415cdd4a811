#pragma once

#include "dynamics/soft/soft_contact.hpp"
#include "state/soft_record.hpp"

namespace ferretsim {

/// Adds up what one obstacle does to a soft body during a step. Times are the run's, in seconds.
class LoadTally {
public:
    /// Before the contact is solved for a drift that lasts `tau` from `time`.
    void noteApproach(const SoftContact& contact, std::span<const Particle> particles, double time,
                      double tau) {
        if (first_.time < time)
            return;
        const double speed = -dot(relativeVelocityOf(contact, particles), contact.normal);
        if (speed <= 0 || speed * tau < contact.gap)
            return;
        const double arrival = time + max(contact.gap, 0) / speed;
        if (arrival < first_.time || (arrival == first_.time && speed > first_.speed))
            first_ = {arrival, speed};
    }

    /// After each half kick in which the contact pushed.
    void notePush(const SoftContact& contact, std::span<const Particle> particles, double time) {
        const double impulse = contact.normalImpulse + contact.carriedNormal;
        normal_ += contact.normal * impulse;
        friction_ += contact.frictionImpulse + contact.carriedFriction;
        moment_ += surfacePointOf(contact, particles) * impulse;
        total_ += impulse;
        lastPush_ = time;
    }

    [[nodiscard]] bool pushed() const { return total_ > 0; }

    /// Only if it pushed.
    [[nodiscard]] SoftLoad loadOver(double seconds, Index collider) const {
        const Impact impact = first_.time < infinity ? first_ : Impact{lastPush_, 0};
        return {collider, normal_ / seconds, friction_ / seconds, moment_ / total_, impact, lastPush_};
    }

private:
    Vec3 normal_;      ///< N·s
    Vec3 friction_;    ///< N·s
    Vec3 moment_;      ///< N·s·m
    double total_ = 0; ///< N·s, whatever the direction
    Impact first_{infinity, 0};
    double lastPush_ = -infinity;
};

} // namespace ferretsim
