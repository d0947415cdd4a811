#pragma once

#include "dynamics/islands/island.hpp"
#include "laws/surface.hpp"
#include "state/soft_record.hpp"

namespace ferretsim {

/// Adds up what one other collider does to a soft body during a step. Times are the run's, in seconds.
class LoadTally {
public:
    /// For the soft body's own collider, and the other.
    LoadTally(Index own, Index other) : own_(own), other_(other) {}

    /// False once an earlier part has seen the two arrive.
    [[nodiscard]] bool awaitsArrival(double time) const { return first_.time >= time; }

    /// Before a point that closes at that speed is solved, for a drift that lasts `tau` from `time`.
    void noteApproach(double speed, double gap, double time, double tau) {
        if (speed <= 0 || speed * tau < gap)
            return;
        const double arrival = time + max(gap, 0) / speed;
        if (arrival < first_.time || (arrival == first_.time && speed > first_.speed))
            first_ = {arrival, speed};
    }

    /// After each half kick in which a point pushed, with the impulses on the soft body.
    void notePush(const Vec3& normal, double impulse, const Vec3& friction, const Vec3& point,
                  const Surface& surface, double time) {
        kick_.normal += normal * impulse;
        kick_.friction += friction;
        kick_.moment += point * impulse;
        kick_.total += impulse;
        coefficient_ = surface.coefficients.kineticFriction;
        lastPush_ = time;
    }

    /// After all the contacts of a half kick.
    void endKick(const Island& island) {
        if (kick_.total == 0)
            return;
        if (island.state->loads.kept)
            notePushes(*island.model, *island.state, std::array{pushOf(kick_, 1)}, 1);
        step_ = {step_.normal + kick_.normal, step_.friction + kick_.friction, step_.moment + kick_.moment,
                 step_.total + kick_.total};
        kick_ = {};
    }

    [[nodiscard]] bool pushed() const { return step_.total > 0; }

    /// Only if it pushed.
    [[nodiscard]] SoftLoad loadOver(double seconds) const {
        const Impact impact = first_.time < infinity ? first_ : Impact{lastPush_, 0};
        return {other_, pushOf(step_, 1 / seconds), impact, lastPush_};
    }

private:
    struct Sums {
        Vec3 normal;      ///< N·s on the soft body
        Vec3 friction;    ///< N·s
        Vec3 moment;      ///< N·s·m
        double total = 0; ///< N·s, whatever the direction
    };

    [[nodiscard]] Push pushOf(const Sums& sums, double factor) const {
        const double signedFactor = own_ < other_ ? factor : -factor;
        return {std::min(own_, other_),       std::max(own_, other_),   sums.normal * signedFactor,
                sums.friction * signedFactor, sums.moment / sums.total, coefficient_};
    }

    Index own_;
    Index other_;
    Sums kick_;
    Sums step_;
    double coefficient_ = 0;
    Impact first_{infinity, 0};
    double lastPush_ = -infinity;
};

} // namespace ferretsim
