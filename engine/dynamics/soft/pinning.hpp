#pragma once

#include "dynamics/soft/soft_contact.hpp"

#include <vector>

namespace ferretsim {

/// Carries a dynamic body's load through the particles that it presses against scenery. Sweeps over the
/// contacts alone pass on only a few particles' worth of momentum, so a heavy body would sink.
class Pinning {
public:
    /// After those sweeps: solves each such contact again, with its point as immovable as the scenery.
    void solve(const ContactSolver& solver, std::span<SoftContact> contacts, HalfKick half, double seconds);

private:
    struct Pin {
        SoftContact* original = nullptr;
        SoftContact contact;
    };

    void pinIfBacked(SoftContact& contact);
    void passOn(const Pin& pin) const;

    std::vector<SoftContact*> backings_; ///< for each particle, the scenery that pushes it hardest, or null
    std::vector<Pin> pins_;
};

} // namespace ferretsim
