#include "dynamics/advance/contact_stages.hpp"

#include "collision/tolerances.hpp"

namespace ferretsim {
namespace {

Vec3 slipAfter(const ContactRows& rows, double seconds) {
    return slipOf(rows.geometry, rows.goal, rows.velocity + rows.acceleration * seconds);
}

/// A contact whose slip would reverse within the kick passes through rest, where static friction holds it.
void aimFriction(ContactRows& rows, double seconds) {
    const ContactSurface<double>& surface = rows.contact->surface;
    followSurface(rows.goal, rows.geometry.frame, surface.surfaceVelocity);
    const Vec3 slip = slipAfter(rows, 0);
    const bool sliding =
        slides(slip, rows.contact->load.saturated > 0) && dot(slip, slipAfter(rows, seconds)) > 0;
    rows.goal.friction = sliding ? surface.kineticFriction : surface.staticFriction;
}

/// A stack that has no forces yet would otherwise find them one layer in each iteration.
void aimRows(IslandSystem& system, ContactRows& rows, double seconds) {
    system.aim(rows, seconds);
    const auto isSupported = [&](Index node) {
        return system.nodes[node].supported || !system.nodes.isDynamic(node);
    };
    if ((isSupported(rows.nodeA) && isSupported(rows.nodeB)) ||
        !rows.faces(system.nodes[rows.nodeA].load.acceleration))
        return;
    for (int i = 0; i < rows.pointCount(); ++i)
        if (rows.isClosed(i) && rows.goal.least[i] != unconstrained &&
            rows.speed(i, rows.velocity) < solverSettings.impacts.leastThreshold)
            system.expectLoad(rows, i);
}

} // namespace

// A point that is flying to an impact has the part cut short for it, and is held back only if that was
// misjudged. A gap that is too small to be collided again for counts as none.
void aimContactPositions(IslandSystem& system, const Kick& kick) {
    const double tau = kick.tau;
    const double rate = 1 / tau;
    const double half = tau / 2;
    for (ContactRows& rows : system.contacts.near) {
        for (int i = 0; i < rows.pointCount() && !rows.gives(); ++i) {
            double gap = rows.gap(i) > tolerance::exactRecycling * rows.size() ? rows.gap(i) : 0;
            gap += rows.flying[i] ? tolerance::pileSlop * rows.size() : 0;
            rows.goal.least[i] =
                rows.clearSeconds >= tau ? unconstrained : -gap * rate - rows.curvature.gaps[i] * half;
        }
        if (!rows.asksAnything())
            continue;
        aimFriction(rows, kick.seconds());
        rows.goal.slip1 -= rows.curvature.slip1 * half;
        rows.goal.slip2 -= rows.curvature.slip2 * half;
        aimRows(system, rows, kick.seconds());
    }
}

// A point that carried load counts as closed over the small gap that the drift's own error may have left.
void aimContactVelocities(IslandSystem& system, double tau, double threshold) {
    for (ContactRows& rows : system.contacts.near) {
        const auto isSlow = [&](int i) {
            const double now = rows.speed(i, rows.velocity);
            const double expected = now + rows.speed(i, rows.acceleration) * (tau / 2);
            return max(expected, rows.contact->surface.restitution > 0 ? -infinity : now) >= -threshold;
        };
        for (int i = 0; i < rows.pointCount() && !rows.gives(); ++i) {
            const bool holds = (rows.isLoaded(i) && rows.gap(i) <= rows.size() * tolerance::pileSlop) ||
                               (rows.isClosed(i) && isSlow(i));
            rows.goal.least[i] = holds ? 0 : unconstrained;
        }
        if (!rows.asksAnything())
            continue;
        aimFriction(rows, tau / 2);
        aimRows(system, rows, tau / 2);
    }
}

bool onlyRests(const ContactRows& rows) {
    for (int i = 0; i < rows.pointCount(); ++i)
        if (rows.isClosed(i) && abs(rows.speed(i, rows.velocity)) > solverSettings.accuracy.steady)
            return false;
    return true;
}

bool stopsSliding(const ContactRows& rows, double seconds) {
    const Vec3 slip = slipAfter(rows, 0);
    return normalForceOf(*rows.contact) > 0 && lengthSquared(slip) > square(slidingSpeed) &&
           dot(slip, slipAfter(rows, seconds)) <= 0;
}

// Dividing by the length of a very short kick would turn any impulse that it absorbed into an enormous force.
void keepContactForces(IslandSystem& system, const ContactRows& rows, double seconds, double whole) {
    const ContactImpulse<double> impulse = rows.impulseIn(system.problem());
    ContactLoad<double>& load = rows.contact->load;
    if (impulse.normal() == 0) {
        load.release();
        return;
    }
    ContactImpulse<double> forces = impulse * (1 / whole);
    if (seconds < whole) {
        forces = forces + forcesOf(rows.geometry, load) * (1 - seconds / whole);
        for (int i = 0; i < contactPoints; ++i)
            forces.points[i] = impulse.points[i] > 0 ? forces.points[i] : 0;
    }
    load = loadOf(rows.geometry, forces, load.gaps, isSaturated(rows.goal, impulse));
}

} // namespace ferretsim
