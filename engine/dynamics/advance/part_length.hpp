// How long a part of a substep may be. All are in seconds, and no longer than a length that they are given.
#pragma once

#include "dynamics/advance/island_system.hpp"
#include "dynamics/constraints/kick.hpp"

namespace ferretsim {

/// A spring as it is at one moment, taken for a harmonic oscillator.
struct Vibration {
    double stiffness = 0;
    double mobility = 0;
    double force = 0;
    double speed = 0;
    double acceleration = 0;

    /// In mid-swing.
    [[nodiscard]] double topSpeed() const {
        return sqrt(square(speed) + square(acceleration) / (stiffness * mobility));
    }

    /// Of its force, if it had that top speed.
    [[nodiscard]] double amplitudeAt(double top) const { return top * sqrt(stiffness / mobility); }

    /// The force by which its changes are judged.
    [[nodiscard]] double scale() const {
        return max(abs(force), amplitudeAt(max(topSpeed(), solverSettings.ringing.leastSpeed)));
    }

    /// rad/s; its frequency, or less if it only trembles under a steady load. In a time t its force curves
    /// away from a straight line by (rate·t)²/2 of the scale.
    [[nodiscard]] double rate() const {
        return sqrt(stiffness * mobility * amplitudeAt(topSpeed()) / scale());
    }
};

/// Near anything, a body with corners turns only so far between two looks at its contacts.
double longestForTurning(const IslandSystem& system, double longest);

/// The same for a part whose kick has been solved, with the velocities before it saved. The kick must not
/// have changed a spin so much that the contacts' curvatures are wrong.
double longestAfterKick(IslandSystem& system, const Kick& kick);

/// The same for the joints. Their kick must not have spun a body up, nor bent the island's path, too much.
double longestForBends(IslandSystem& system, const Kick& kick);

/// Joints must follow their bodies' turning, their springs, and the swinging that their loads cause.
double longestForJoints(IslandSystem& system, double substep);

} // namespace ferretsim
