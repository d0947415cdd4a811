#include "dynamics/soft/soft_contact.hpp"

#include "dynamics/soft/grip.hpp"

namespace ferretsim {
namespace {

/// m. A gap this small is closed.
constexpr double closedSoftGap = 1e-6;

int movableCountOf(const SoftContact& contact) {
    return contact.pinnedMobility > 0 ? 0 : contact.point.count;
}

/// N·s; the normal impulse that gives the point itself its grip.
double grippingImpulse(const SoftContact& contact) {
    if (contact.carriedNormal == 0)
        return contact.normalImpulse;
    const double used = gripUsed(contact.surface, contact.normal, contact.carriedFriction) /
                        max(contact.surface.coefficients.staticFriction, 1e-9);
    return contact.normalImpulse + max(contact.carriedNormal - used, 0);
}

} // namespace

// A particle is inside a static shape only if it began there, and is eased out. One that is caught under a
// dynamic body must carry it, and pushes much harder.
double leastParting(const SoftContact& contact, HalfKick half, double seconds) {
    if (contact.isKept)
        return easedParting(contact.gap, contact.skin, contact.keptNormal > 0, contact.surface, seconds);
    if (half == HalfKick::AfterDrift)
        return 0;
    if (contact.gap >= 0)
        return -contact.gap / seconds;
    const double fastest = (contact.pushesBack ? 0.5 : 0.05) * contact.surface.coefficients.softness; // m/s
    return min(-0.2 * contact.gap / seconds, fastest);
}

Vec3 relativeVelocityOf(const SoftContact& contact, std::span<const Particle> particles) {
    Vec3 velocity = -contact.surfaceVelocity;
    for (int i = 0; i < contact.point.count; ++i)
        velocity += particles[contact.point.particles[i]].velocity * contact.point.weights[i];
    if (contact.node != nullptr)
        velocity -= contact.node->velocity.linear + cross(contact.node->velocity.angular, contact.arm);
    return velocity;
}

Vec3 surfacePointOf(const SoftContact& contact, std::span<const Particle> particles) {
    Vec3 point = contact.normal * -contact.skin;
    for (int i = 0; i < contact.point.count; ++i)
        point += particles[contact.point.particles[i]].position * contact.point.weights[i];
    return point;
}

double ContactSolver::mobility(const SoftContact& contact, const Vec3& direction) const {
    double sum = contact.pinnedMobility;
    for (int i = 0; i < movableCountOf(contact); ++i)
        sum += square(contact.point.weights[i]) / masses[contact.point.particles[i]];
    if (!contact.pushesBack)
        return sum;
    const Wrench<double> unit{direction, cross(contact.arm, direction)};
    const Twist<double> answer = contact.node->mass * unit;
    return sum + dot(answer.linear, unit.linear) + dot(answer.angular, unit.angular);
}

void ContactSolver::push(const SoftContact& contact, const Vec3& impulse) const {
    for (int i = 0; i < movableCountOf(contact); ++i) {
        const Index particle = contact.point.particles[i];
        particles[particle].velocity += impulse * (contact.point.weights[i] / masses[particle]);
    }
    if (contact.pushesBack)
        contact.node->velocity += contact.node->mass * Wrench<double>{-impulse, cross(impulse, contact.arm)};
}

void ContactSolver::solve(SoftContact& contact, HalfKick half, double seconds) const {
    if (half == HalfKick::AfterDrift && contact.gap > closedSoftGap && !contact.isKept)
        return;
    const double least = leastParting(contact, half, seconds);
    const double lacking = least - dot(relativeVelocityOf(contact, particles), contact.normal);
    if (lacking <= 0 && contact.normalImpulse == 0)
        return;
    const double impulse = max(contact.normalImpulse + lacking / mobility(contact, contact.normal), 0);
    push(contact, contact.normal * (impulse - contact.normalImpulse));
    contact.normalImpulse = impulse;
    rub(contact);
}

// It sticks if static friction can stop it within this kick, and otherwise slides.
void ContactSolver::rub(SoftContact& contact) const {
    const Vec3 slip = across(relativeVelocityOf(contact, particles), contact.normal);
    const double speed = length(slip);
    Vec3 friction = contact.frictionImpulse;
    if (speed > 0)
        friction -= slip * (1 / mobility(contact, slip * (1 / speed)));
    friction = frictionFor(contact.surface, contact.normal, friction, grippingImpulse(contact));
    push(contact, friction - contact.frictionImpulse);
    contact.frictionImpulse = friction;
}

} // namespace ferretsim
