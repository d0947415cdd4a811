#include "dynamics/plan.hpp"

namespace ferretsim {
namespace {

constexpr std::size_t mostExactContacts = 32;

/// Every solve may visit this many contacts, and make this many sweeps however large the island.
constexpr double visitsPerSolve = 512;
constexpr double leastSweeps = 2;
constexpr double mostSweeps = 1024;

constexpr double mostInelasticSplits = 32;

} // namespace

Driver driverFor(const Island& island) {
    return island.pairs.size() <= mostExactContacts ? Driver::Exact : Driver::Pile;
}

// A heavy body on a light one takes sweeps in proportion to the root of their mass ratio.
double sweepBudget(const Island& island) {
    double lightest = infinity;
    double heaviest = 0;
    for (const Index body : island.bodies) {
        lightest = min(lightest, island.model->bodies[body].mass);
        heaviest = max(heaviest, island.model->bodies[body].mass);
    }
    const double bySize = visitsPerSolve / max(static_cast<double>(island.pairs.size()), 1);
    const double sweeps = max(max(leastSweeps, bySize), 2 * sqrt(heaviest / lightest));
    return 2 * std::floor(min(sweeps, mostSweeps) / 2);
}

// Without a split such a point still lands exactly, and only its friction is out by part of a substep.
// That is worth mending for a die or a toppling stack, but not in a crowd.
double inelasticSplitBudget(const Island& island) {
    return std::floor(mostInelasticSplits / square(max(static_cast<double>(island.pairs.size()), 1)));
}

} // namespace ferretsim
