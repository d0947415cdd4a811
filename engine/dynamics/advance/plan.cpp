#include "dynamics/advance/plan.hpp"

#include "collision/tolerances.hpp"
#include "dynamics/advance/closed_form.hpp"
#include "dynamics/advance/steadiness.hpp"
#include "dynamics/islands/nets.hpp"
#include "dynamics/islands/substeps.hpp"
#include "dynamics/linkage/linkage.hpp"
#include "dynamics/settings.hpp"
#include "support/prefetch.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr const SolverSettings::Plan& planSettings = solverSettings.plan;

template <class Test>
bool allBodies(const Island& island, const Test& test) {
    return std::ranges::all_of(island.bodies, [&](Index body) {
        return test(island.model->bodies[body], island.state->bodies[body], island.state->activity[body]);
    });
}

bool isBalanced(const Island& island) {
    return allBodies(island, [](const Body&, const BodyState&,
                                const Activity& activity) { return activity.balanced; }) &&
           mayBeSteady(island);
}

double innerRadiusOf(const Island& island, const Body& body) {
    return island.model->colliders[body.firstCollider].innerRadius;
}

/// Whether it is one island only because some body could get so far. In shorter intervals it will be several.
bool isScattered(const Island& island) {
    return island.bodies.size() > island.joints.size() + 2 &&
           island.halvings < planSettings.mostScatterHalvings &&
           !allBodies(island, [&](const Body& body, const BodyState& now, const Activity&) {
               const double radius = max(body.turningRadius, innerRadiusOf(island, body));
               return lengthSquared(now.velocity * island.seconds) <
                          square(planSettings.scatterRadii * radius) &&
                      (body.turningRadius == 0 || lengthSquared(now.angularVelocity * island.seconds) <
                                                      square(planSettings.scatterTurn));
           });
}

Method unlessScattered(const Island& island, Method method) {
    return isScattered(island) ? Method::Halve : method;
}

bool isStill(const Island& island) {
    const double step = 1 / island.model->clock.rate;
    return allBodies(island, [&](const Body& body, const BodyState& now, const Activity&) {
        const double speed = length(now.velocity) + length(now.angularVelocity) * body.turningRadius;
        return speed * step < planSettings.stillRadii * innerRadiusOf(island, body);
    });
}

/// Those that are face on face.
double flatContactsOf(const Island& island) {
    return static_cast<double>(std::ranges::count_if(island.pairs, [&](Index index) {
        const Pair& pair = island.state->pairs[index];
        const auto touches = [&](double gap) { return gap < tolerance::touching * pair.size; };
        return pair.points > 2 &&
               std::ranges::count_if(island.state->contacts[pair.contact].load.gaps, touches) > 2;
    }));
}

bool wasPile(const Island& island) {
    return 2 * std::ranges::count_if(island.bodies,
                                     [&](Index body) { return island.state->activity[body].inPile; }) >
           std::ssize(island.bodies);
}

/// Whether it is a crowd of several jointed and loose things that lie on each other, and not one machine.
bool isTangled(const Island& island, double touching, double mutual) {
    return island.bodies.size() >= island.joints.size() + planSettings.tangledThings &&
           mutual > planSettings.tangledContacts &&
           touching + static_cast<double>(island.joints.size()) * planSettings.contactsForJoint >
               planSettings.crowd;
}

} // namespace

double iterationsToTry(const Island& island) {
    if (!isNet(island))
        return planSettings.mostIterations;
    return max(planSettings.netIterationsForKick * (substepsOf(island) + 1),
               planSettings.netJointIterations / static_cast<double>(island.joints.size()));
}

Method Planner::methodFor(const Island& island) {
    if (island.hasSoftBodies)
        return Method::Exact;
    if (fliesFreely(island))
        return Method::Fly;
    if (isBalanced(island))
        return Method::Stay;
    if (isLinkage(island))
        return Method::Linkage;
    if (hasGears(island) || hasContactThatGives(island)) // sweeps know neither
        return unlessScattered(island, Method::Exact);
    const double links = static_cast<double>(island.pairs.size()) +
                         static_cast<double>(island.joints.size()) * planSettings.contactsForJoint;
    return links <= planSettings.crowd && !isNet(island) ? unlessScattered(island, Method::Exact)
                                                         : methodForMany(island);
}

Method Planner::methodForMany(const Island& island) {
    const auto joints = static_cast<double>(island.joints.size());
    const double crowd = planSettings.crowd;
    const bool net = isNet(island);
    const Survey found = survey(island);
    if (found.touching <= crowd && !isTangled(island, found.touching, found.mutual)) {
        if (net && !wasPile(island) && factorsWithin(island, planSettings.netWorkForJoint * joints))
            return Method::TryExact;
        if (!net && (found.touching + joints <= crowd || factorsWithin(island, planSettings.mostJointedWork)))
            return unlessScattered(island, Method::Exact);
    }
    // A joint is there to move.
    const bool calm = found.restless + joints <= planSettings.restlessShare * (found.touching + joints);
    if (calm && (wasPile(island) ? mayLeavePile(island, found.touching)
                                 : factorsWithin(island, planSettings.mostCalmWork)))
        return unlessScattered(island, Method::TryExact);
    const double mostTravel = min(planSettings.smallPileTravel * sqrt(max(found.touching / crowd, 1)),
                                  planSettings.largePileTravel);
    const bool isCoarse = found.sag > planSettings.pileSag || found.travel > mostTravel;
    return isCoarse && island.halvings < planSettings.mostHalvings ? Method::Halve
           : calm                                                  ? Method::CalmPile
                                                                   : Method::Pile;
}

// What has been built of flat blocks and still stands is worth another try, since sweeps would let it creep.
// A jumble that has come to rest is not: many of its contacts are on the verge of slipping, and Newton's
// method is slow.
bool Planner::mayLeavePile(const Island& island, double touching) {
    return !island.isResumed && island.start == 0 &&
           island.state->steps % planSettings.stepsBetweenTries == 0 && isStill(island) &&
           2 * flatContactsOf(island) > touching && factorsWithin(island, planSettings.mostWork);
}

bool Planner::affordsExactness(const Island& island) {
    survey(island);
    return factorsWithin(island, planSettings.mostWork);
}

Planner::Survey Planner::survey(const Island& island) {
    const Model& model = *island.model;
    const State& state = *island.state;
    const double step = 1 / model.clock.rate;
    Survey found;
    couplings_.clear();
    const auto couple = [&](Index a, Index b) {
        if (std::max(a, b) < model.dynamicCount)
            couplings_.push_back({island.places[a], island.places[b]});
    };
    double leastSize = infinity;
    for (std::size_t i = 0; i < island.pairs.size(); ++i) {
        constexpr std::size_t ahead = 8;
        if (i + ahead < island.pairs.size())
            if (const Pair& later = state.pairs[island.pairs[i + ahead]]; later.points > 0)
                prefetch(state.contacts[later.contact].patch);
        const Pair& pair = state.pairs[island.pairs[i]];
        if (pair.points == 0)
            continue;
        const BodyState& a = state.bodies[pair.bodyA];
        const BodyState& b = state.bodies[pair.bodyB];
        const ContactPatch<double>& patch = state.contacts[pair.contact].patch;
        const Vec3 velocity = velocityAt(a, patch.arms[0]) - velocityAt(b, patch.arms[0] + patch.spacing);
        const double nearing = max(-dot(velocity, patch.normal), 0) * island.seconds;
        leastSize = min(leastSize, pair.size);
        if (pair.separation > tolerance::margin * pair.size + nearing)
            continue;
        couple(pair.bodyA, pair.bodyB);
        found.touching += 1;
        found.mutual += pair.bodyB < model.dynamicCount ? 1 : 0;
        found.restless +=
            lengthSquared(velocity * step) > square(planSettings.restlessRadii * pair.size) ? 1 : 0;
        if (const double squared = lengthSquared(velocity * island.seconds);
            squared > square(found.travel * pair.size))
            found.travel = sqrt(squared) / pair.size;
    }
    found.sag = length(state.settings.gravity) * square(island.seconds) / leastSize;
    for (const Index index : island.joints)
        couple(model.joints[index].bodyA, model.joints[index].bodyB);
    return found;
}

bool Planner::factorsWithin(const Island& island, double work) {
    const auto bodies = static_cast<double>(island.bodies.size());
    if (bodies * bodies * bodies / 6 <= work)
        return true;
    if (asked_.bodies != bodies || asked_.work != work || asked_.couplings != couplings_)
        asked_ = {couplings_, bodies, work, Elimination().find(countOf(island.bodies), couplings_, work)};
    return asked_.answer;
}

} // namespace ferretsim
