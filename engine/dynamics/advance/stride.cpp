#include "dynamics/advance/stride.hpp"

#include "dynamics/advance/contact_stages.hpp"
#include "dynamics/islands/substeps.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr const SolverSettings::Strides& strideSettings = solverSettings.strides;

/// Whether a motor or a joint's friction that pushes with all its force will reach its speed in the drift.
bool motorCatchesUp(IslandSystem& system, const Kick& kick) {
    return std::ranges::any_of(system.joints.links, [&](const JointLink& link) {
        return std::ranges::any_of(system.joints.freedomsOf(link), [&](const JointFreedom& freedom) {
            return std::ranges::any_of(system.joints.lawsOf(freedom), [&](const JointLaw& law) {
                if (law.isLinear || (law.role != Role::Motor && law.role != Role::Friction))
                    return false;
                const Row& row = system.problem().rows[law.at];
                const double gain = freedom.rate(link.relative(system.nodes, &Node::velocity) -
                                                 link.relative(system.nodes, &Node::saved));
                return !row.holds && row.error * (row.error + gain * kick.tau / kick.seconds()) < 0;
            });
        });
    });
}

/// s; zero unless the island is one body that floats free. The damping by its waves is known only roughly, so
/// nothing is gained by following it as closely as a vibration that would go on for ever.
double longestAfloat(const IslandSystem& system) {
    constexpr double longestBob = 0.15; // radians, with which its period is right within 0.1%
    const Node& node = system.nodes[0];
    if (node.mass.wet == nullptr || !system.island().pairs.empty() || !system.joints.empty() ||
        !node.mass.wet->bath.isAtSurface())
        return 0;
    return longestBob / sqrt(node.mass.wet->bath.swingSquared(stacked(node.velocity)));
}

} // namespace

void Stride::load(const Island& island, double substep) {
    double substeps = island.hasSoftBodies ? 1 : strideSettings.mostSubsteps;
    for (const Index body : island.bodies)
        substeps = min(substeps, island.state->activity[body].stride);
    substep_ = substep;
    seconds_ = substep * substeps;
}

void Stride::store(const Island& island) const {
    for (const Index body : island.bodies)
        island.state->activity[body].stride = seconds_ / substep_;
}

// In m/s. Turning is the one measure of an island's motion that is the same on a moving platform.
double Stride::allowance(const NodeSet& nodes) const {
    return min(strideSettings.shareOfTurning * nodes.fastestTurning(),
               solverSettings.accuracy.radiiInPart * nodes.leastSize() /
                   (substep_ * strideSettings.mostSubsteps));
}

// What the change of acceleration does to a velocity grows with the square of the time.
void Stride::follow(IslandSystem& system, double kickSeconds, double surprise, double sinceLast) {
    const double perSecond = 1 / kickSeconds;
    double squared = square(surprise * perSecond);
    double tumbling = 0;
    for (Node& node : system.nodes.dynamic()) {
        const Twist<double> now = (node.velocity - node.saved) * perSecond;
        const Twist<double> change = now - std::exchange(node.lastAcceleration, now);
        squared = max(squared, max(lengthSquared(change.linear),
                                   lengthSquared(change.angular) * square(min(node.size, absentGap))));
        tumbling = max(tumbling, node.tumbles ? lengthSquared(node.velocity.angular) : 0);
    }
    if (sinceLast == 0 || system.island().hasSoftBodies)
        return;
    const double longest = squared > 0 ? sqrt(allowance(system.nodes) * sinceLast / sqrt(squared)) : infinity;
    seconds_ =
        std::clamp(max(min(longest, strideSettings.longestTumble / sqrt(tumbling)), longestAfloat(system)),
                   substep_, substep_ * strideSettings.mostSubsteps);
}

// An acceleration that is about to end would be spread over the whole part.
bool Stride::allows(IslandSystem& system, const Kick& kick, double surprise) {
    const auto stops = [&](const ContactRows& rows) { return stopsSliding(rows, kick.owed + kick.tau); };
    if (kick.tau <= substep_ * (1 + sameInstant) ||
        (surprise <= allowance(system.nodes) * strideSettings.mostSurprise &&
         std::ranges::none_of(system.contacts.near, stops) && !motorCatchesUp(system, kick)))
        return true;
    seconds_ = substep_;
    return false;
}

} // namespace ferretsim
