#include "dynamics/advance/motor_braking.hpp"

#include "dynamics/constraints/joint_goals.hpp"

namespace ferretsim {
namespace {

bool isTravelling(const IslandSystem& system, const JointLink& link) {
    if (link.setup.seeksPosition == 0 || isSprungMotor(link.setup))
        return false;
    return link.driven != noIndex && link.setup.motorForce > 0 &&
           std::isfinite(system.island().state->settings.joints[link.joint].maxForce) &&
           abs(system.joints.freedoms[link.driven].value - link.setup.targetPosition) >
               solverSettings.joints.shut;
}

/// kg, or kg·m²: more than the motor would move if the whole island were one body.
double mostInertia(const IslandSystem& system, const JointLink& link) {
    const bool turns = system.joints.freedoms[link.driven].row.kind.isAngular();
    const Vec3 anchor = system.nodes[link.nodeA].pose.position + link.arms.a;
    double sum = 0;
    for (Index node = 0; node < system.nodes.dynamicCount(); ++node) {
        const Body& body = system.island().model->bodies[system.island().bodies[node]];
        const double distance =
            length(system.nodes[node].pose.position - anchor) + min(body.turningRadius, absentGap);
        sum += turns ? largest(body.inertia) + body.mass * square(distance) : body.mass;
    }
    return sum;
}

/// The impulse for each unit of speed that a slight nudge of the motor takes, while the other motors hold and
/// the contacts keep their loads. A motor that is jammed gives way, and so has about `most`.
double inertiaOf(IslandSystem& system, const JointLink& motor, double most) {
    constexpr double nudge = 1e-4; // m/s or rad/s
    NodeSet& nodes = system.nodes;
    Problem& problem = system.problem();
    nodes.saveVelocities();
    nodes.stop();
    for (ContactRows& rows : system.contacts.near) {
        rows.goal = {.friction = rows.contact->surface.staticFriction};
        for (int i = 0; i < rows.pointCount(); ++i)
            rows.goal.least[i] = rows.isLoaded(i) ? 0 : unconstrained;
        system.aim(rows, 1);
    }
    aimJointsForImpact(system.joints, problem, nodes);
    for (const JointLink& link : system.joints.links)
        if (const JointLaw* other = system.joints.motorOf(link);
            other != nullptr && !link.broken && !isSprungMotor(link.setup) && link.setup.motorForce > 0)
            problem.rows[other->at].setBounds(-infinity, infinity);
    const Index at = system.joints.motorOf(motor)->at;
    Row& row = problem.rows[at];
    row.error = -nudge;
    row.compliance = 1e-2 / most;
    system.solve({0, solverSettings.accuracy.reduction, nudge * solverSettings.accuracy.reduction});
    nodes.restoreVelocities();
    return problem.rows[at].impulse / nudge;
}

} // namespace

void findMotorBraking(IslandSystem& system) {
    const SolverSettings::Joints& settings = solverSettings.joints;
    for (JointLink& link : system.joints.links) {
        if (!isTravelling(system, link))
            continue;
        const JointFreedom& driven = system.joints.freedoms[link.driven];
        const double most = mostInertia(system, link);
        const double inertia = inertiaOf(system, link, most);
        if (!(inertia > 0))
            continue;
        system.island().state->joints[link.joint].motorInertia = inertia;
        system.predict();
        for (const Index node : {link.nodeA, link.nodeB})
            if (system.nodes.isDynamic(node))
                system.nodes[node].acceleration =
                    system.nodes.loadAcceleration(node, 0) + system.nodes[node].reaction;
        const double holding = system.joints.motorOf(link)->force -
                               inertia * driven.rate(link.relative(system.nodes, &Node::acceleration));
        const double spare =
            link.setup.motorForce + min(link.setup.targetPosition > driven.value ? holding : -holding, 0);
        link.setup.motorBraking =
            settings.brakingShare * max(spare, settings.leastSpareForce * link.setup.motorForce) / inertia;
    }
}

} // namespace ferretsim
