#include "dynamics/plan.hpp"

namespace ferretsim {
namespace {

constexpr double mostExactContacts = 32;

/// Up to this many pairs, those between the same two shapes count as one contact. They are the triangles of
/// a mesh, of which few touch at once, and a marble deserves the same accuracy on a mesh as on a plane.
constexpr std::size_t mostExactPairs = 256;

/// Every solve may visit this many contacts, and make this many sweeps however large the island.
constexpr double visitsPerSolve = 512;
constexpr double leastSweeps = 2;
constexpr double leastSweepsWithJoints = 8;
constexpr double mostSweeps = 1024;

constexpr double mostInelasticSplits = 32;

double contactCount(const Island& island) {
    if (island.pairs.size() > mostExactPairs)
        return static_cast<double>(island.pairs.size());
    double count = 0;
    const Pair* last = nullptr;
    for (const Index index : island.pairs) {
        const Pair& pair = island.state->pairs[index];
        if (last == nullptr || last->colliderA != pair.colliderA || last->colliderB != pair.colliderB)
            ++count;
        last = &pair;
    }
    return max(count, 1);
}

} // namespace

Driver driverFor(const Island& island) {
    return !island.joints.empty() || contactCount(island) <= mostExactContacts ? Driver::Exact : Driver::Pile;
}

// A heavy body on a light one takes sweeps in proportion to the root of their mass ratio.
double sweepBudget(const Island& island) {
    double lightest = infinity;
    double heaviest = 0;
    for (const Index body : island.bodies) {
        lightest = min(lightest, island.model->bodies[body].mass);
        heaviest = max(heaviest, island.model->bodies[body].mass);
    }
    const double bySize = visitsPerSolve / contactCount(island);
    const double sweeps = max(max(island.joints.empty() ? leastSweeps : leastSweepsWithJoints, bySize),
                              2 * sqrt(heaviest / lightest));
    return 2 * std::floor(min(sweeps, mostSweeps) / 2);
}

// Without a split such a point still lands exactly, and only its friction is out by part of a substep.
// That is worth mending for a die or a toppling stack, but not in a crowd.
double inelasticSplitBudget(const Island& island) {
    return std::floor(mostInelasticSplits / square(contactCount(island)));
}

} // namespace ferretsim
