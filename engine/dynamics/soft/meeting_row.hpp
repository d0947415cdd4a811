#pragma once

#include "dynamics/soft/grip.hpp"
#include "dynamics/soft/nearest_features.hpp"

namespace ferretsim {

/// A meeting while it is solved. Its forces act for the `seconds` of a kick.
struct MeetingRow : FoundMeeting {
    double gap = 0;   ///< m; when it was found
    double least = 0; ///< m/s at which the two must part
    double give = 0;  ///< its compliance over its mobility
    double mass = 0;  ///< kg; the same in every direction

    /// 1/kg; each particle's weight over its mass.
    std::array<double, 4> mobilities{};
    Surface surface;

    [[nodiscard]] Vec3 force() const { return meeting.normal * meeting.normalForce + meeting.friction; }

    void push(const Vec3& impulse, std::span<Particle> particles) const {
        for (std::size_t i = 0; i < 4; ++i)
            particles[meeting.particles[i]].velocity += impulse * mobilities[i];
    }

    /// Improves its forces, and returns the square of the change in its velocity.
    double solve(std::span<Particle> particles, double seconds) {
        const Vec3 velocity = differenceAt(meeting, particles, &Particle::velocity);
        const double parting = dot(velocity, meeting.normal);
        if (parting >= least && meeting.normalForce == 0)
            return 0;
        const double perSpeed = mass / seconds;
        const Vec3 before = force();
        meeting.normalForce = max(meeting.normalForce + (least - parting) * perSpeed, 0) * (1 - give);
        meeting.friction = frictionFor(surface, meeting.normal,
                                       meeting.friction - (velocity - meeting.normal * parting) * perSpeed,
                                       meeting.normalForce);
        const Vec3 change = force() - before;
        push(change * seconds, particles);
        return lengthSquared(change) / square(perSpeed);
    }
};

} // namespace ferretsim
