#include "dynamics/advance/impacts.hpp"

#include "dynamics/advance/load_recorder.hpp"
#include "dynamics/constraints/joint_goals.hpp"

namespace ferretsim {
namespace {

struct Instant {
    double threshold = 0; ///< m/s
    double early = 0;     ///< s

    [[nodiscard]] bool hasArrived(const ContactRows& rows, int point) const {
        return rows.isClosed(point) || (rows.contact->surface.restitution > 0 && rows.clearSeconds < early &&
                                        rows.gap(point) < -rows.speed(point, rows.velocity) * early);
    }

    /// Of each point that has arrived, else 0.
    [[nodiscard]] PerPoint<double> closingSpeeds(const ContactRows& rows) const {
        PerPoint<double> speeds{};
        for (int i = 0; i < rows.pointCount() && !rows.gives(); ++i)
            speeds[i] = hasArrived(rows, i) ? max(-rows.speed(i, rows.velocity), 0) : 0;
        return speeds;
    }
};

/// Friction acts at the points that strike, or where the contact is loaded if none does. Returns whether that
/// has moved it.
bool followBlow(ContactRows& rows, const PerPoint<double>& weights) {
    ContactGeometry<double>& geometry = rows.geometry;
    const std::pair before(geometry.shift1, geometry.shift2);
    followPressure(geometry, weights);
    return before != std::pair(geometry.shift1, geometry.shift2);
}

/// Points that are hit part at e times their closing speed, and loaded ones hold. An elastic point that
/// merely touches waits for a round of its own, which is what passes a blow down a Newton's cradle. One that
/// is struck over and over, like a bead between a hammer and an anvil, holds too.
void aimImpact(IslandSystem& system, ContactRows& rows, const Instant& instant, const Vec3& blow,
               bool bounces) {
    const ContactSurface<double>& surface = rows.contact->surface;
    const bool waits = surface.restitution > 0 && rows.blows < solverSettings.impacts.mostBlows;
    const PerPoint<double> closing = instant.closingSpeeds(rows);
    for (int i = 0; i < rows.pointCount(); ++i) {
        const bool holds = !rows.gives() && rows.isClosed(i) && (rows.isLoaded(i) || !waits);
        rows.goal.least[i] = closing[i] > instant.threshold ? (bounces ? surface.restitution * closing[i] : 0)
                             : holds                        ? 0
                                                            : unconstrained;
    }
    followSurface(rows.goal, rows.geometry.frame, surface.surfaceVelocity);
    const bool sliding =
        slides(slipOf(rows.geometry, rows.goal, rows.velocity), rows.contact->load.saturated > 0);
    rows.goal.friction = sliding ? surface.kineticFriction : surface.staticFriction;
    system.aim(rows, 0);
    for (int i = 0; i < rows.pointCount() && rows.faces(blow); ++i)
        if (rows.goal.least[i] != unconstrained &&
            rows.speed(i, rows.velocity) < solverSettings.impacts.leastThreshold)
            system.expectLoad(rows, i);
}

/// J; what the impact that has just been solved has added, counting moving scenery as at rest.
double energyGained(IslandSystem& system) {
    double work = 0;
    for (const ContactRows& rows : system.contacts.near)
        work += workRate(rows.goal, resultant(rows.geometry, rows.impulseIn(system.problem())),
                         rows.velocity + rows.relative(system.nodes, &Node::velocity));
    return work / 2;
}

struct Round {
    Instant instant;
    double elapsed = 0;
    Vec3 blow;            ///< the normal of the contact that is struck hardest
    bool mayGain = false; ///< whether any has a restitution above 1

    /// Returns whether there are any.
    bool findBlows(IslandSystem& system) {
        double hardest = 0;
        bool moved = false;
        for (ContactRows& rows : system.contacts.near) {
            rows.velocity = rows.relative(system.nodes, &Node::velocity);
            const PerPoint<double> closing = instant.closingSpeeds(rows);
            const double fastest = std::ranges::max(closing);
            const bool hit = fastest > instant.threshold;
            if (hit) {
                ++rows.blows;
                system.noteImpact(rows, elapsed, fastest);
                blow = fastest > hardest ? rows.geometry.frame.n : blow;
                hardest = max(hardest, fastest);
                mayGain = mayGain || rows.contact->surface.restitution > 1;
            }
            if (rows.blows > 0 && rows.pointCount() > 1)
                moved = followBlow(rows, hit ? closing : rows.contact->load.normalForces) || moved;
        }
        if (moved)
            system.outdateProblem();
        return hardest > 0;
    }

    void solve(IslandSystem& system, bool bounces) const {
        for (ContactRows& rows : system.contacts.near)
            aimImpact(system, rows, instant, blow, bounces);
        aimJointsForImpact(system.joints, system.problem(), system.nodes);
        Tolerance tolerance = system.toleranceFor(0);
        tolerance.reduction = solverSettings.accuracy.impactReduction;
        tolerance.settled = 0;
        system.record(system.solveAndBreak(tolerance, elapsed), elapsed);
    }
};

/// Restitution and friction together can add energy: a rough elastic box would gain 41%. The same impact
/// without restitution never does, and the velocities are then taken between the two where the gain is zero.
/// At the share s of the way it is (1 − s)·E₀ + s·E₁ − s·(1 − s)·K, with K the energy of their difference.
/// Returns the share of the elastic impact.
double guardEnergy(IslandSystem& system, const Round& round) {
    NodeSet& nodes = system.nodes;
    const double elastic = energyGained(system);
    if (elastic <= nodes.kineticEnergy() * solverSettings.impacts.harmlessGain)
        return 1;
    std::vector<Twist<double>> bounced;
    for (Node& node : nodes.dynamic())
        bounced.push_back(std::exchange(node.velocity, node.saved));
    round.solve(system, false);
    const double plastic = min(energyGained(system), 0);
    double difference = 0;
    for (Index index = 0; index < nodes.dynamicCount(); ++index)
        difference += nodes.kineticEnergy(index, bounced[index] - nodes[index].velocity);
    const double slope = elastic - plastic - difference;
    const double share =
        min((sqrt(square(slope) - 4 * difference * plastic) - slope) * inverseOrZero(2 * difference), 1);
    for (Index index = 0; index < nodes.dynamicCount(); ++index)
        nodes[index].velocity += (bounced[index] - nodes[index].velocity) * share;
    return share;
}

} // namespace

// Curvature that would put the impact off is left out, since it may end at an edge. The substep is then split
// early, and the estimate made again.
Arrival nextArrival(ContactRows& rows, double threshold, double owed) {
    Arrival first;
    rows.flying = {};
    for (int i = 0; i < rows.pointCount(); ++i) {
        if (rows.isLoaded(i) || rows.gives())
            continue;
        const double gap = max(rows.gap(i), 0);
        const double pressed = rows.speed(i, rows.acceleration);
        const double v = rows.speed(i, rows.velocity) + pressed * owed;
        const double a = pressed + min(rows.curvature.gaps[i], 0);
        const double speedSquared = v * v - 2 * a * gap;
        const bool comes = v < 0 ? !rows.isClosed(i) : a < 0;
        if (!comes || speedSquared <= square(threshold))
            continue;
        rows.flying[i] = true;
        const double speed = sqrt(speedSquared);
        const double seconds = max(v < 0 ? 2 * gap / (speed - v) : (v + speed) / -a, rows.clearSeconds);
        if (seconds < first.seconds)
            first = {seconds, speed};
    }
    return first;
}

bool isImpactDue(const IslandSystem& system, double threshold, double owed) {
    for (const ContactRows& rows : system.contacts.near)
        for (int i = 0; i < rows.pointCount(); ++i)
            if (!rows.isLoaded(i) && rows.isClosed(i) && !rows.gives() &&
                rows.speed(i, rows.velocity) + min(rows.speed(i, rows.acceleration), 0) * owed < -threshold)
                return true;
    return false;
}

void noteAbsorbedImpact(IslandSystem& system, const ContactRows& rows, double threshold, double elapsed) {
    if (!rows.hasRows())
        return;
    const std::span<const Row> points =
        system.problem().rowsOf(system.problem().constraints[rows.constraint]);
    double closing = threshold;
    double gap = -1;
    for (int i = 0; i < rows.pointCount(); ++i) {
        const double speed = -rows.speed(i, rows.velocity);
        if (!rows.isLoaded(i) && points[i].holds && points[i].impulse > 0 && speed > closing) {
            closing = speed;
            gap = max(rows.gap(i), 0);
        }
    }
    if (gap >= 0)
        system.noteImpact(rows, elapsed + gap / closing, closing);
}

bool resolveImpacts(IslandSystem& system, double threshold, double elapsed, double early) {
    std::vector<ContactRows>& contacts = system.contacts.near;
    const std::size_t roundsAllowed = (contacts.size() + 1) * solverSettings.impacts.roundsForContact;
    bool anyClosed = false;
    for (ContactRows& rows : contacts) {
        rows.blows = 0;
        for (int i = 0; i < rows.pointCount(); ++i)
            anyClosed = anyClosed || rows.isClosed(i);
    }
    if (!anyClosed && early == 0)
        return false;
    for (std::size_t count = 0;; ++count) {
        Round present{.instant = {threshold, early}, .elapsed = elapsed, .blow = {}};
        if (count == roundsAllowed)
            present.instant.threshold = infinity;
        if (!present.findBlows(system))
            return count > 0;
        system.nodes.saveVelocities();
        present.solve(system, true);
        const Island& island = system.island();
        const std::vector<Push> elastic = island.state->loads.kept ? pushesOf(system) : std::vector<Push>{};
        const double share = present.mayGain ? 1 : guardEnergy(system, present);
        if (system.isSpent()) {
            system.nodes.restoreVelocities();
            return true;
        }
        system.joints.account(system.problem());
        if (island.state->loads.kept) {
            notePushes(*island.model, *island.state, elastic, share);
            notePushes(*island.model, *island.state, pushesOf(system), 1 - share);
        }
    }
}

} // namespace ferretsim
