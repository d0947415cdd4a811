#pragma once

#include "simulation/events/interval.hpp"

namespace ferretsim {

/// A body's way through an interval, rebuilt from its ends: straight, or with a corner at its first impact.
/// Times are shares of the interval, from 0 to 1.
class Track {
public:
    /// `impactTime` is in seconds, and outside the interval if there was no impact.
    Track(const Interval& interval, Index body, double impactTime);

    /// With no velocities.
    [[nodiscard]] BodyState at(double share) const;

    /// Null for a rigid body.
    [[nodiscard]] const SoftBody* soft() const { return soft_; }

    /// Of a soft body's particles, each of which goes straight.
    [[nodiscard]] std::vector<Vec3> placesAt(double share) const;

    /// At the fastest, how far the surface would get in the whole interval, in metres.
    [[nodiscard]] double pace() const { return pace_; }

private:
    Pose from_;
    Pose to_;
    Vec3 corner_;
    double cornerShare_ = 0;
    double pace_ = 0;
    const SoftBody* soft_;
    std::span<const Particle> particlesFrom_;
    std::span<const Particle> particlesTo_;
};

} // namespace ferretsim
