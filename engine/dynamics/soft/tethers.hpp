#pragma once

#include "dynamics/islands/island.hpp"

namespace ferretsim {

/// The particles of a soft body that joints fix to something else. Meetings are solved before joints, when
/// such a particle seems free and has a velocity that its joint is about to take away. So they are shown one
/// that moves as it last did and is as heavy as what holds it. The joint then carries what they give it.
class Tethers {
public:
    Tethers(const Island& island, const SoftBody& soft, std::span<Particle> particles);

    /// How many times heavier than it is a particle seems.
    [[nodiscard]] double heavinessOf(Index particle) const {
        return heaviness_.empty() ? 1 : heaviness_[particle];
    }

    /// When the joints have acted.
    void noteVelocities();

    /// Gives the particles the velocities that meetings are to see.
    void show();

    /// Gives them back their own, with the impulses that they have had since.
    void hide();

private:
    struct Tether {
        Index particle = 0;
        Vec3 shown{};
        Vec3 own{};
    };

    std::span<Particle> particles_;
    std::vector<double> heaviness_; ///< for each particle, if there is any tether
    std::vector<Tether> tethers_;
};

} // namespace ferretsim
