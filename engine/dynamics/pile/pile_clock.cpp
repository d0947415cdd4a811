#include "dynamics/pile/pile_clock.hpp"

#include "dynamics/islands/substeps.hpp"
#include "dynamics/settings.hpp"

namespace ferretsim {
namespace {

constexpr const SolverSettings::Pile& pileSettings = solverSettings.pile;

/// Over the level's substeps. A joint's geometry follows every drift, and a loaded link swings quickly.
double substepFactorOf(const Island& island, bool locksAreFactored) {
    if (island.joints.empty())
        return 1;
    const double affordable = 2 * sqrt(pileSettings.manyJoints / static_cast<double>(island.joints.size()));
    return locksAreFactored ? 2 : std::clamp(std::ceil(affordable), 2.0, pileSettings.mostSubstepFactor);
}

/// An interval that is short only because things move fast needs fewer substeps than one that is short
/// because they are thin. It has the level's own number if gravity moves the thinnest by all that the plan
/// allows.
double substepsForSag(const Island& island) {
    if (island.halvings == 0)
        return 0;
    double leastSize = infinity;
    for (const Index pair : island.pairs)
        leastSize = min(leastSize, island.state->pairs[pair].size);
    const double sag = length(island.state->settings.gravity) * square(island.seconds) / leastSize;
    return island.model->clock.substeps * min(sqrt(sag / solverSettings.plan.pileSag), 1);
}

} // namespace

PileClock pileClockOf(const Island& island, bool locksAreFactored) {
    const Clock& clock = island.model->clock;
    const double factor = substepFactorOf(island, locksAreFactored);
    const double usualRate = clock.rate * clock.substeps * factor;
    const double wanted =
        max(max(island.seconds * usualRate, substepsForSag(island)), min(clock.substeps, 2));
    const auto visits = static_cast<double>(island.pairs.size() + 4 * island.joints.size());
    return {static_cast<int>(std::ceil(wanted - sameInstant)), 1 / usualRate,
            static_cast<int>(pileSettings.spareVisits / (factor * visits))};
}

} // namespace ferretsim
