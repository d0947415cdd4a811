#include "dynamics/advance/compliance.hpp"

#include "collision/tolerances.hpp"
#include "dynamics/advance/part_length.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr const SolverSettings::Ringing& padRinging = solverSettings.ringing;

/// 1/kg, along the normal.
double mobilityAt(const NodeSet& nodes, const ContactRows& rows, int point) {
    const ContactFrame<double>& frame = rows.geometry.frame;
    const Both<Wrench<double>> units = frame.wrenches({rows.geometry.points[point].wrench(1.0), {}});
    return nodes[rows.nodeA].mobilityFor(units.a) + nodes[rows.nodeB].mobilityFor(units.b);
}

/// The points that press a pad, taken as one.
struct Pressing {
    double depth = -infinity; ///< m; of the deepest
    double mobility = 0;      ///< likewise
    double speed = 0;         ///< m/s of parting, where the stored forces press
    double acceleration = 0;  ///< m/s², likewise
    double force = 0;         ///< N; stored

    Pressing(const NodeSet& nodes, std::span<const ContactRows> contacts) {
        for (const ContactRows& rows : contacts)
            force += normalForceOf(*rows.contact);
        double weights = 0;
        for (const ContactRows& rows : contacts) {
            for (int i = 0; i < rows.pointCount(); ++i) {
                const bool isDeepest = -rows.gap(i) > depth;
                if (isDeepest) {
                    depth = -rows.gap(i);
                    mobility = mobilityAt(nodes, rows, i);
                }
                const double weight = rows.contact->load.normalForces[i];
                weights += weight;
                const double share = force > 0 ? weight * inverseOrZero(weights) : isDeepest ? 1 : 0;
                speed += (rows.speed(i, rows.velocity) - speed) * share;
                acceleration += (rows.speed(i, rows.acceleration) - acceleration) * share;
            }
        }
    }
};

/// Calls visit(pad, its contacts) for each pad that has any near.
template <class Rows, class Visit>
void forPads(const ContactSet& set, std::span<Rows> near, const Visit& visit) {
    for (auto begin = near.begin(); begin != near.end();) {
        const auto end =
            std::find_if(begin, near.end(), [&](const ContactRows& rows) { return rows.pad != begin->pad; });
        if (begin->gives())
            visit(set.pads[begin->pad], std::span(begin, end));
        begin = end;
    }
}

/// s; until the first of a contact's points touches, on its present course.
double secondsToTouch(const ContactRows& rows) {
    double first = infinity;
    for (int i = 0; i < rows.pointCount(); ++i) {
        const double gap = rows.gap(i);
        const double v = rows.speed(i, rows.velocity);
        const double a = min(rows.speed(i, rows.acceleration), 0) + min(rows.curvature.gaps[i], 0);
        if (gap <= 0)
            return 0;
        if (v < 0 || a < 0) {
            const double speed = sqrt(v * v - 2 * a * gap);
            first = min(first, v < 0 ? 2 * gap / (speed - v) : (v + speed) / -a);
        }
    }
    return max(first, rows.clearSeconds);
}

// These give the pad's rate to the points that are as deep as the deepest, or that may come to be.

void aimBeforeDrift(ContactRows& rows, double depth, double rate, double tau, double part) {
    for (int i = 0; i < rows.pointCount(); ++i)
        rows.goal.least[i] = rows.clearSeconds < tau ? rate - (rows.gap(i) + depth) / part : unconstrained;
}

void aimAfterDrift(ContactRows& rows, double depth, double rate) {
    for (int i = 0; i < rows.pointCount(); ++i) {
        const double slop = rows.size() * (rows.isLoaded(i) ? tolerance::pileSlop : tolerance::exactSlop);
        rows.goal.least[i] = rows.gap(i) + depth <= slop && depth > -slop ? rate : unconstrained;
    }
}

} // namespace

// With v for the pad's speed after the kick and u for that before, the force is
//     k·depth − k·τ²/12·(v − u)/seconds − k·ahead·v − c·(θ·v + (1 − θ)·u).
// Without the third term that is Numerov's rule, which loses no energy. A vibration that a part cannot follow
// looks `ahead` by the whole part, which is stable at any stiffness. θ is ½ unless that would overshoot.
void aimPads(IslandSystem& system, double seconds, double tau, bool driftFollows, double planned) {
    system.outdateProblem();
    forPads(system.contacts, std::span(system.contacts.near),
            [&](const Pad& pad, std::span<ContactRows> contacts) {
                const Pressing now(system.nodes, contacts);
                const double part = max(tau, planned);
                const double ahead = min(square(pad.stiffness * now.mobility * part * part), 1) * part;
                const double closed = -now.speed * seconds;
                const double touching = now.depth >= max(closed, 0) ? 1
                                        : closed > 0
                                            ? (now.depth - (driftFollows ? now.speed * tau / 2 : 0)) / closed
                                            : 0;
                const double damping = pad.damping * std::clamp(touching, 0.0, 1.0);
                const double implicit = damping * max(1 - 1 / max(damping * now.mobility * seconds, 2), 0.5);
                const double inertial = pad.stiffness * part * part / (12 * seconds);
                const double resistance = inertial + pad.stiffness * ahead + implicit;
                const double drive = pad.stiffness * now.depth + (inertial + implicit - damping) * now.speed;
                const double rate = (drive - now.force) / resistance;
                for (ContactRows& rows : contacts) {
                    rows.padRoot = 1 / sqrt(seconds * resistance);
                    if (driftFollows)
                        aimBeforeDrift(rows, now.depth, rate, tau, part);
                    else
                        aimAfterDrift(rows, now.depth, rate);
                }
            });
}

double longestForPads(const IslandSystem& system, double substep) {
    double longest = infinity;
    forPads(
        system.contacts, std::span(system.contacts.near),
        [&](const Pad& pad, std::span<const ContactRows> contacts) {
            const Pressing now(system.nodes, contacts);
            if (now.mobility == 0)
                return;
            double arrival = infinity;
            for (const ContactRows& rows : contacts)
                arrival = min(arrival, secondsToTouch(rows));
            const Vibration vibration{pad.stiffness, now.mobility, now.force, now.speed, now.acceleration};
            const double decay = pad.damping * now.mobility;
            const double dampedShare =
                abs(pad.damping * now.speed) / max(abs(pad.damping * now.speed), vibration.scale());
            const double resolving = min(padRinging.contactAngle / vibration.rate(),
                                         padRinging.contactDecay / (decay * sqrt(dampedShare)));
            const bool isBlow = vibration.topSpeed() > solverSettings.impacts.leastThreshold;
            const double shortest = substep * (isBlow ? padRinging.shortestBlow : 1 / padRinging.mostParts);
            longest = min(longest, max(max(resolving, shortest), arrival));
        });
    return longest;
}

} // namespace ferretsim
