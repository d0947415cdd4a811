#include "dynamics/advance/impact_timer.hpp"

#include "dynamics/advance/impacts.hpp"
#include "dynamics/islands/substeps.hpp"

#include <algorithm>
#include <cmath>

namespace ferretsim {

void ImpactTimer::start(double substep, double threshold) {
    substep_ = substep;
    threshold_ = threshold;
    renewal_ = 0;
}

void ImpactTimer::catchUp(const IslandSystem& system, double elapsed) {
    if (elapsed < renewal_)
        return;
    const SolverSettings::Exact& settings = solverSettings.exact;
    const double contacts = max(static_cast<double>(system.contacts.near.size()), 1);
    renewal_ = elapsed + substep_ * (1 - sameInstant);
    splitsLeft_ = std::clamp(std::floor(settings.splitsTimesContacts / contacts), settings.leastSplits,
                             settings.mostSplits);
    batchSeconds_ = substep_ / splitsLeft_;
    inelasticSplitsLeft_ =
        max(std::floor(settings.mostSplits / square(contacts)), system.nodes.dynamicCount() == 1 ? 2 : 0);
}

// A point that lands without a split still lands exactly, and only its friction is out by part of a substep.
// That is worth mending for a die or a toppling stack, but not in a crowd, unless it is a violent landing.
double ImpactTimer::timeToNext(IslandSystem& system, double longest, double owed) {
    double first = longest;
    bool elastic = false;
    for (ContactRows& rows : system.contacts.near) {
        const Arrival arrival = nextArrival(rows, threshold_, owed);
        const bool bounces = rows.contact->surface.restitution > 0;
        const bool violent = arrival.speed * longest > rows.size();
        const bool splits = bounces || inelasticSplitsLeft_ > 0 || (violent && splitsLeft_ > 0);
        if (!splits) {
            rows.flying = {};
        } else if (arrival.seconds < first) {
            first = arrival.seconds;
            elastic = bounces || violent;
        }
    }
    if (first == longest)
        return longest;
    const double shortest = splitsLeft_ > 0 ? substep_ * sameInstant : batchSeconds_ / 2;
    (elastic ? splitsLeft_ : inelasticSplitsLeft_) -= 1;
    return min(max(first, shortest), longest);
}

} // namespace ferretsim
