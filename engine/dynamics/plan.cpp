#include "dynamics/plan.hpp"

#include "support/diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ferretsim {
namespace {

constexpr std::size_t mostExactContacts = 32;

/// A lone body may have this many. They are mostly triangles or tiles, of which few touch at once, and a
/// marble deserves the same accuracy on a mesh as on a plane.
constexpr std::size_t mostExactContactsAlone = 256;

/// Every solve may visit this many contacts, and make this many sweeps however large the island.
constexpr double visitsPerSolve = 512;
constexpr double leastSweeps = 2;
constexpr double leastSweepsWithJoints = 8;
constexpr double leastSweepsAlone = 64;
constexpr double mostSweeps = 1024;

constexpr double mostInelasticSplits = 32;

/// A pile's geometry is frozen for a step, which will not do for a body that moves or turns by many times
/// its size in one.
constexpr std::size_t mostExactContactsWhenFast = 4096;
constexpr double fastSizesPerStep = 3;

bool hasFastBody(const Island& island) {
    return std::ranges::any_of(island.bodies, [&](Index index) {
        const Body& body = island.model->bodies[index];
        const BodyState& now = island.state->bodies[index];
        const double fast =
            fastSizesPerStep * island.model->colliders[body.firstCollider].innerRadius / island.seconds;
        return lengthSquared(now.velocity) + lengthSquared(now.angularVelocity) * square(body.turningRadius) >
               square(fast);
    });
}

double contactCount(const Island& island) {
    return max(static_cast<double>(island.pairs.size()), 1);
}

// A heavy body on a light one takes sweeps in proportion to the root of their mass ratio.
double sweepsFor(const Island& island, double least) {
    double lightest = infinity;
    double heaviest = 0;
    for (const Index body : island.bodies) {
        lightest = min(lightest, island.model->bodies[body].mass);
        heaviest = max(heaviest, island.model->bodies[body].mass);
    }
    return 2 * std::floor(min(max(least, 2 * sqrt(heaviest / lightest)), mostSweeps) / 2);
}

} // namespace

Driver driverFor(const Island& island, bool factored) {
    if (!island.joints.empty() && !factored) {
        if (island.hasSoftBodies)
            throw InputError(fmt::format(
                "the {} joints connected to body '{}' are too entangled to solve together with a soft body; "
                "the limit is a net of about 40 by 40 bodies, or 200 joints on one moving body",
                island.joints.size(), island.model->bodyNames[island.bodies.front()]));
        return Driver::Pile;
    }
    const std::size_t contacts = island.pairs.size();
    const bool exact = factored || island.hasSoftBodies ||
                       contacts <= (island.bodies.size() == 1 ? mostExactContactsAlone : mostExactContacts) ||
                       (contacts <= mostExactContactsWhenFast && hasFastBody(island));
    return exact ? Driver::Exact : Driver::Pile;
}

// Swept joints are as stiff as the square of the number of substeps, but only as the number of sweeps.
int pileSubsteps(const Island& island) {
    return island.model->clock.substeps * (island.joints.empty() ? 1 : 2);
}

double pileSweepBudget(const Island& island) {
    const double links = contactCount(island) + static_cast<double>(island.joints.size());
    return sweepsFor(island, max(leastSweeps, visitsPerSolve / links));
}

double sweepBudget(const Island& island) {
    const double least = island.bodies.size() == 1 ? leastSweepsAlone
                         : island.joints.empty()   ? leastSweeps
                                                   : leastSweepsWithJoints;
    return sweepsFor(island, max(least, visitsPerSolve / contactCount(island)));
}

// Without a split such a point still lands exactly, and only its friction is out by part of a substep.
// That is worth mending for a die or a toppling stack, but not in a crowd.
double inelasticSplitBudget(const Island& island) {
    return max(std::floor(mostInelasticSplits / square(contactCount(island))),
               island.bodies.size() == 1 ? 2 : 0);
}

} // namespace ferretsim
