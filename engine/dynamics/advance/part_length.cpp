#include "dynamics/advance/part_length.hpp"

namespace ferretsim {
namespace {

/// Shortens `longest` to the time in which, at each near contact, neither body's surface is bent more than
/// allowed, or in which they cannot touch. bendOf(node, radius in inner radii) is 1/t² for that time t.
template <class BendOf>
double longestForContacts(const IslandSystem& system, double longest, const BendOf& bendOf) {
    for (const ContactRows& rows : system.contacts.near) {
        const ContactFrame<double>& frame = rows.geometry.frame;
        for (const Index index : {rows.nodeA, rows.nodeB}) {
            const Node& node = system.nodes[index];
            // The bend grows with the radius, so mostly the lever need not be worked out.
            if (node.turningRadius == 0 ||
                bendOf(node, node.turningRadius / rows.size()) * square(longest) <= 1)
                continue;
            const double radius = min(node.turningRadius, length(frame.armA) + length(frame.armB));
            longest = min(longest, max(1 / sqrt(bendOf(node, radius / rows.size())), rows.clearSeconds));
        }
    }
    return longest;
}

/// J; what the kick has done to follow gaps that curve shut.
double workOnCurves(IslandSystem& system) {
    double work = 0;
    for (const ContactRows& rows : system.contacts.near) {
        if (!rows.hasRows() || rows.gives())
            continue;
        const std::span<const Row> points =
            system.problem().rowsOf(system.problem().constraints[rows.constraint]);
        for (int i = 0; i < rows.pointCount(); ++i)
            work += points[i].impulse * max(rows.goal.least[i], 0);
    }
    return work;
}

/// rad/s; see Vibration::rate.
double ringingOf(const NodeSet& nodes, const JointLink& link, const JointFreedom& freedom,
                 const JointLaw& spring) {
    if (link.setup.stiffness * freedom.mobility == 0)
        return 0;
    const auto accelerationOf = [&](Index node) {
        return nodes.isDynamic(node) ? nodes[node].reaction + Twist<double>{nodes[node].load.acceleration, {}}
                                     : Twist<double>{};
    };
    const Vibration vibration{
        link.setup.stiffness, freedom.mobility, spring.force,
        freedom.rate(link.relative(nodes, &Node::velocity)),
        freedom.rate(link.arms.relative(accelerationOf(link.nodeA), accelerationOf(link.nodeB)))};
    return vibration.rate();
}

} // namespace

// A turn by θ takes a corner r·θ²/2 off its line.
double longestForTurning(const IslandSystem& system, double longest) {
    constexpr SolverSettings::Exact settings = solverSettings.exact;
    return longestForContacts(system, longest, [&](const Node& node, double radius) {
        return lengthSquared(node.velocity.angular) *
               max(1 / square(settings.longestTurn), radius / (2 * settings.turnSag));
    });
}

// The work that the kick does to follow a curved gap is given back at the end of the drift only if the
// contact is still loaded. It grows with the square of the time, and is large where a light body is wedged.
double longestAfterKick(IslandSystem& system, const Kick& kick) {
    const double tau = kick.tau;
    const double work = workOnCurves(system) * kick.ownShare();
    const double allowed = work > 0 ? solverSettings.exact.curvatureWork * system.energyScale() : 0;
    const double forWork = work > allowed ? tau * sqrt(allowed / work) : infinity;
    const double longest =
        longestForContacts(system, min(forWork, tau), [&](const Node& node, double radius) {
            const Vec3& before = node.saved.angular;
            const Vec3& after = node.velocity.angular;
            if (before == after)
                return 0.0;
            const double change =
                sqrt(lengthSquared(after - before) * 2 * (lengthSquared(after) + lengthSquared(before)));
            return change * radius * (0.5 / solverSettings.exact.curvatureError);
        });
    return longest >= tau && system.contacts.wouldSink(system.nodes, tau) ? tau / 3 : longest;
}

double longestForBends(IslandSystem& system, const Kick& kick) {
    const SolverSettings::Joints& settings = solverSettings.joints;
    double bending = 0;
    double turns = 0;
    for (const JointLink& link : system.joints.links) {
        double work = dot(link.locks.impulse, link.locks.bend.allowed);
        for (const JointFreedom& freedom : system.joints.freedomsOf(link))
            for (const JointLaw& law : system.joints.lawsOf(freedom))
                work += law.impulseIn(system.problem()) * freedom.bend.allowed;
        bending += abs(work);
        for (const Index node : {link.nodeA, link.nodeB})
            turns = max(turns, lengthSquared(system.nodes[node].velocity.angular));
    }
    const double angle = system.joints.hasLoop() ? settings.longestLoopBend : settings.longestBend;
    return longestForBend(kick.tau, angle, bending * kick.ownShare(), system.energyScale(), turns);
}

// A joint under a force F makes its body swing at √(F·r/I), r being the anchor's distance from the axis of
// swing, and RATTLE is explicit in that. A torque T on a limit that turns with the swing does so at √(T/I).
double longestForJoints(IslandSystem& system, double substep) {
    const SolverSettings::Joints& settings = solverSettings.joints;
    NodeSet& nodes = system.nodes;
    system.problem(); // which finds the mobilities
    for (Node& node : nodes.dynamic())
        node.swingStiffness = {};
    double springs = 0;
    double ringing = 0;
    double swings = 0;
    for (const JointLink& link : system.joints.links) {
        nodes[link.nodeA].swingStiffness += link.leversA * link.tension;
        nodes[link.nodeB].swingStiffness += link.leversB * link.tension;
        for (const JointFreedom& freedom : system.joints.freedomsOf(link)) {
            const double mobility = freedom.mobility;
            for (const JointLaw& law : system.joints.lawsOf(freedom)) {
                if (law.role == Role::Spring) {
                    springs = max(
                        springs, max(link.setup.stiffness * mobility, square(link.setup.damping * mobility)));
                    ringing = max(ringing, ringingOf(nodes, link, freedom, law));
                }
                if (law.side != 0 && freedom.row.kind.followsSwing())
                    for (const Index node : {link.nodeA, link.nodeB})
                        nodes[node].swingStiffness += Vec3{1, 1, 1} * abs(law.force);
            }
            if (freedom.row.kind.coordinate == Coordinate::Length)
                swings = max(swings, 2 * link.tension * mobility / max(freedom.value, 1e-3));
        }
    }
    for (const Node& node : nodes.dynamic())
        swings = max(swings, largest(scaled(node.swingStiffness, node.response->inverseInertia)));
    springs = min(springs / square(settings.longestSpring), square(settings.mostSpringParts / substep));
    ringing = min(ringing / solverSettings.ringing.springAngle, solverSettings.ringing.mostParts / substep);
    const double rate = max(sqrt(max(springs, swings / square(settings.longestSwing))), ringing);
    return max(1 / rate, substep / solverSettings.exact.mostParts);
}

} // namespace ferretsim
