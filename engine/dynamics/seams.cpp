#include "dynamics/seams.hpp"

#include "collision/tolerances.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// A body moves along a surface if it nears that at under this share of the speed at which it nears the rim.
constexpr double parallelShare = 0.1;

/// Calls visit(pairs) for each collider's pairs with scenery, where it has several, until that returns true.
/// They stand together, at the end of that collider's pairs.
template <class Visit>
bool anySceneryGroup(const Island& island, const Visit& visit) {
    const std::vector<Pair>& pairs = island.state->pairs;
    for (auto begin = island.pairs.begin(); begin != island.pairs.end();) {
        const Pair& first = pairs[*begin];
        auto end = begin + 1;
        if (first.bodyB >= island.model->dynamicCount)
            end = std::find_if(end, island.pairs.end(),
                               [&](Index pair) { return pairs[pair].colliderA != first.colliderA; });
        if (end - begin > 1 && visit(std::span(begin, end)))
            return true;
        begin = end;
    }
    return false;
}

bool isHiddenBy(const State& state, const Pair& rimPair, const Pair& floorPair) {
    const Contact& rim = state.contacts[rimPair.contact];
    const Contact& floor = state.contacts[floorPair.contact];
    const double slop = 2 * tolerance::pileSlop * rimPair.size;
    const auto nearest = std::ranges::min_element(floor.load.gaps) - floor.load.gaps.begin();
    if (floor.load.gaps[nearest] > slop)
        return false;

    const auto onScenery = [](const Contact& contact, std::ptrdiff_t point) {
        return contact.patch.arms[point] - contact.patch.normal * (contact.load.gaps[point] / 2);
    };
    const BodyState& a = state.bodies[rimPair.bodyA];
    const BodyState& b = state.bodies[rimPair.bodyB];
    const Vec3& up = floor.patch.normal;
    // A ball cannot reach anything behind the plane of a nearer point, whichever way it moves.
    const bool isBall = rim.patch.radiusA > 0 && rimPair.points == 1 && floorPair.points == 1;
    if (isBall && floor.load.gaps[0] < rim.load.gaps[0] &&
        dot(onScenery(rim, 0) - onScenery(floor, 0), up) < tolerance::exactRecycling * rimPair.size)
        return true;
    bool closes = false;
    for (int i = 0; i < rimPair.points; ++i) {
        if (dot(onScenery(rim, i) - onScenery(floor, nearest), up) > slop)
            return false;
        // Of the centre of curvature, since a round body's spin brings it no nearer to anything.
        const Vec3 arm = rim.patch.arms[i] + rim.patch.normal * (rim.patch.radiusA + rim.load.gaps[i] / 2);
        const Vec3 velocity = a.velocity + cross(a.angularVelocity, arm) - b.velocity -
                              cross(b.angularVelocity, arm + rim.patch.spacing);
        const double closing = -dot(velocity, rim.patch.normal);
        if (closing > 0 && -dot(velocity, up) > parallelShare * closing)
            return false;
        closes = closes || closing > 0;
    }
    return closes;
}

} // namespace

bool hasSeams(const Island& island) {
    return anySceneryGroup(island, [](std::span<const Index> /*group*/) { return true; });
}

void hideSeams(const Island& island) {
    State& state = *island.state;
    anySceneryGroup(island, [&](std::span<const Index> group) {
        for (const Index index : group) {
            Pair& pair = state.pairs[index];
            if (pair.points == 0 || state.contacts[pair.contact].patch.turnsWithB == 1)
                continue; // a face is never a seam
            const auto hides = [&](Index other) {
                return other != index && state.pairs[other].points > 0 &&
                       isHiddenBy(state, pair, state.pairs[other]);
            };
            if (std::ranges::any_of(group, hides)) {
                pair.points = 0;
                state.contacts[pair.contact].load = {};
            }
        }
        return false;
    });
}

} // namespace ferretsim
