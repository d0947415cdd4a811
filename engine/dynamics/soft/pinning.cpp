#include "dynamics/soft/pinning.hpp"

namespace ferretsim {
namespace {

constexpr int pinnedSweeps = 4;

/// A slanting push may squeeze the particle out, and is left to the ordinary sweeps.
bool bearsOn(const SoftContact& contact, const SoftContact& backing) {
    return dot(contact.normal, backing.normal) < -0.9999;
}

} // namespace

void Pinning::solve(const ContactSolver& solver, std::span<SoftContact> contacts, HalfKick half,
                    double seconds) {
    backings_.assign(solver.particles.size(), nullptr);
    for (SoftContact& contact : contacts) {
        SoftContact*& backing = backings_[contact.point.particles[0]];
        if (!contact.pushesBack && contact.point.count == 1 &&
            contact.normalImpulse > (backing != nullptr ? backing->normalImpulse : 0))
            backing = &contact;
    }
    pins_.clear();
    for (SoftContact& contact : contacts)
        if (contact.pushesBack && !contact.isKept)
            pinIfBacked(contact);
    for (int sweep = 0; sweep < pinnedSweeps; ++sweep)
        for (Pin& pin : pins_)
            solver.solve(pin.contact, half, seconds);
    for (const Pin& pin : pins_)
        passOn(pin);
}

// The body slides on whichever of the two faces grips less.
void Pinning::pinIfBacked(SoftContact& contact) {
    const double mobility =
        dot((contact.node->mass * Wrench<double>{contact.normal, {}}).linear, contact.normal);
    PairCoefficients weaker = contact.surface.coefficients;
    double backed = 0;
    for (int i = 0; i < contact.point.count; ++i) {
        const SoftContact* backing = backings_[contact.point.particles[i]];
        if (backing == nullptr || !bearsOn(contact, *backing))
            continue;
        backed += contact.point.weights[i];
        weaker.staticFriction = min(weaker.staticFriction, backing->surface.coefficients.staticFriction);
        weaker.kineticFriction = min(weaker.kineticFriction, backing->surface.coefficients.kineticFriction);
    }
    if (backed < 0.99 || mobility <= 0)
        return;
    SoftContact& pinned = pins_.emplace_back(Pin{&contact, contact}).contact;
    pinned.surface.coefficients = weaker;
    pinned.normalImpulse = 0;
    pinned.frictionImpulse = {};
    pinned.pinnedMobility = 1e-6 * mobility; // the body may be locked along the surface
}

void Pinning::passOn(const Pin& pin) const {
    const SoftContact& pinned = pin.contact;
    pin.original->normalImpulse += pinned.normalImpulse;
    pin.original->frictionImpulse += pinned.frictionImpulse;
    const Vec3 reaction = -(pinned.normal * pinned.normalImpulse + pinned.frictionImpulse);
    for (int i = 0; i < pinned.point.count; ++i) {
        if (SoftContact* backing = backings_[pinned.point.particles[i]]) {
            backing->carriedNormal += max(dot(reaction, backing->normal), 0) * pinned.point.weights[i];
            backing->carriedFriction += across(reaction, backing->normal) * pinned.point.weights[i];
        }
    }
}

} // namespace ferretsim
