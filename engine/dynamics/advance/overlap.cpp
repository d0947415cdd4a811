#include "dynamics/advance/overlap.hpp"

#include "collision/tolerances.hpp"
#include "dynamics/constraints/joint_goals.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// A contact that gives is meant to be deep.
double depthOf(const ContactRows& rows) {
    return rows.gives() ? -infinity : -std::ranges::min(rows.contact->load.gaps);
}

/// The share of the displacements, which the nodes have for velocities, for which the contacts' planes still
/// hold.
double safeShare(const IslandSystem& system) {
    double share = 1;
    for (const ContactRows& rows : system.contacts.near) {
        const ContactVector<double> motion = rows.relative(system.nodes, &Node::velocity);
        const auto turned = [&](Index node) {
            return length(system.nodes[node].velocity.angular) * system.nodes[node].turningRadius;
        };
        const double distance =
            abs(motion.tangent.x) + abs(motion.tangent.y) + turned(rows.nodeA) + turned(rows.nodeB);
        share = min(share, solverSettings.overlap.mostRadii * rows.size() / max(distance, 1e-300));
    }
    return share;
}

/// What a drift has sunk is undone at once, and an older overlap in the time that its softness asks for.
void displace(IslandSystem& system, double seconds, bool shutsJoints) {
    NodeSet& nodes = system.nodes;
    nodes.saveVelocities();
    nodes.stop();
    for (ContactRows& rows : system.contacts.near) {
        rows.goal = {};
        const double slop = rows.size() * tolerance::exactSlop;
        for (int i = 0; i < rows.pointCount(); ++i) {
            const double sunk = shutsJoints ? 0 : max(-rows.gap(i) - max(rows.oldDepth, slop), 0);
            rows.goal.least[i] = rows.gives() ? unconstrained
                                              : sunk + overlapShift(rows.gap(i) + sunk, slop,
                                                                    rows.contact->surface.softness, seconds);
        }
        system.aim(rows, 0, solverSettings.overlap.give);
    }
    aimJointDisplacements(system.joints, system.problem(), nodes, seconds, shutsJoints);
    const double enough = system.joints.empty()
                              ? tolerance::exactSlop * nodes.leastSize() / 4
                              : min(solverSettings.joints.shut, tolerance::exactSlop * nodes.leastSize() / 4);
    system.solve({0, solverSettings.accuracy.reduction, enough,
                  system.joints.hasLockRows() ? 0 : tolerance::exactSlop * nodes.leastSize() / 4});
    nodes.displace(safeShare(system));
    system.joints.place(nodes, 0);
}

} // namespace

// A displacement is straight, and so leaves open a joint that it turns.
void shutJointsInPlace(IslandSystem& system) {
    for (int pass = 0; pass < 2 && system.joints.widestGap() > solverSettings.joints.shut; ++pass) {
        system.outdateProblem();
        displace(system, 0, true);
    }
}

bool undoOverlap(IslandSystem& system, double seconds) {
    const bool overlaps = std::ranges::any_of(system.contacts.near, [](const ContactRows& rows) {
        return depthOf(rows) > 2 * tolerance::exactSlop * rows.size();
    });
    if (!overlaps && !isPastLimit(system.joints))
        return false;
    const bool wasShut = system.joints.widestGap() < solverSettings.joints.nearlyShut;
    displace(system, seconds, false);
    if (wasShut)
        shutJointsInPlace(system);
    return true;
}

bool hasSunk(const ContactSet& contacts) {
    return std::ranges::any_of(contacts.near, [](const ContactRows& rows) {
        return depthOf(rows) > rows.oldDepth + solverSettings.overlap.mostSunk * rows.size();
    });
}

double deepestOverlap(const ContactSet& contacts) {
    double deepest = 0;
    for (const ContactRows& rows : contacts.near)
        deepest = max(deepest, depthOf(rows));
    return deepest;
}

} // namespace ferretsim
