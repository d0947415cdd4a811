#include "dynamics/advance/load_recorder.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr double joltSpeed = solverSettings.impacts.leastThreshold;

/// Whether the kick has stopped a rigid contact that was closing. At the start of an interval a blow from the
/// timeline may have set any closing, and later only one without a load can be.
bool joltsContact(IslandSystem& system, const ContactRows& rows, bool isFirst) {
    if (rows.gives())
        return false;
    const ContactImpulse<double> impulse = rows.impulseIn(system.problem());
    for (int i = 0; i < rows.pointCount(); ++i)
        if (impulse.points[i] > 0 && (isFirst || !rows.isLoaded(i)) &&
            rows.speed(i, rows.velocity) < -joltSpeed)
            return true;
    return false;
}

/// Likewise for a lock, a limit, a rotor that lags, or a motor of unlimited force.
bool joltsJoint(IslandSystem& system, const JointLink& link, bool isFirst) {
    const Twist<double> before = link.relative(system.nodes, &Node::saved);
    const Twist<double> after = link.relative(system.nodes, &Node::velocity);
    if (isFirst && largestMagnitude(link.alongLocks(before)) > joltSpeed)
        return true;
    const State& state = *system.island().state;
    const bool isUnlimited = link.setup.motorForce > 0 && !isSprungMotor(link.setup) &&
                             state.settings.joints[link.joint].maxForce == infinity;
    const double intended = abs(link.setup.targetAcceleration) * system.island().seconds;
    return std::ranges::any_of(system.joints.freedomsOf(link), [&](const JointFreedom& freedom) {
        if ((freedom.hasRotor || freedom.isGeared) && isFirst && state.joints[link.joint].wasStruck)
            return true;
        return abs(freedom.rate(after - before)) > joltSpeed + 2 * abs(freedom.bend.allowed) + intended &&
               std::ranges::any_of(system.joints.lawsOf(freedom), [&](const JointLaw& law) {
                   const bool isRigid = law.role == Role::Limit ? isFirst || law.force == 0
                                                                : law.role == Role::Motor && isUnlimited;
                   return isRigid && law.impulseIn(system.problem()) != 0;
               });
    });
}

} // namespace

std::vector<Push> pushesOf(IslandSystem& system) {
    std::vector<Push> pushes;
    for (const ContactRows& rows : system.contacts.near) {
        if (!rows.hasRows())
            continue;
        const ContactImpulse<double> impulse = rows.impulseIn(system.problem());
        const Pair& pair = system.island().state->pairs[system.island().pairs[rows.track]];
        const bool sliding = isSaturated(rows.goal, impulse);
        pushes.push_back(
            {pair.colliderA, pair.colliderB, rows.geometry.frame.n * impulse.normal(),
             loadOf(rows.geometry, impulse, {}, sliding).friction,
             system.nodes[rows.nodeA].pose.position + centreOfPressure(rows.contact->patch, impulse.points),
             rows.goal.friction, sliding});
    }
    return pushes;
}

// An impact that gets no solve of its own is taken up by the kicks on either side of a drift.
void LoadRecorder::record(IslandSystem& system, double seconds, bool showsForces) {
    const Island& island = system.island();
    State& state = *island.state;
    const bool isFirst = std::exchange(isFirst_, false);
    if (system.hasProblem() &&
        (std::ranges::any_of(system.contacts.near,
                             [&](const ContactRows& rows) { return joltsContact(system, rows, isFirst); }) ||
         std::ranges::any_of(system.joints.links,
                             [&](const JointLink& link) { return joltsJoint(system, link, isFirst); })))
        joltedKicks_ = 2;
    const bool isSmooth = showsForces && joltedKicks_ == 0;
    joltedKicks_ = std::max(joltedKicks_ - 1, 0);

    notePushes(*island.model, state, pushesOf(system), 1, isSmooth ? seconds : 0);
    for (const JointLink& link : system.joints.links) {
        JointRecord& record = state.loads.joints[link.joint];
        double motor = 0;
        double rate = 0;
        if (const JointLaw* law = system.joints.motorOf(link)) {
            motor = law->impulseIn(system.problem()) / seconds;
            rate = system.joints.freedoms[link.driven].rate(link.relative(system.nodes, &Node::saved) +
                                                            link.relative(system.nodes, &Node::velocity)) /
                   2;
        }
        record.work += motor * rate * seconds;
        record.workSeconds += seconds;
        const Wrench<double> load = system.joints.impulseOf(link, system.problem()) * (1 / seconds);
        if (isSmooth && !link.broken)
            noteJointLoad(record, load.linear, load.angular, motor, motor * rate);
    }
    for (Index index = 0; isSmooth && index < system.nodes.dynamicCount(); ++index) {
        const Node& node = system.nodes[index];
        if (island.model->bodies[island.bodies[index]].soft == noIndex)
            noteAcceleration(*island.model, state, island.bodies[index],
                             {{}, {}, node.saved.linear, node.saved.angular}, node.kinematics(), seconds);
    }
}

} // namespace ferretsim
