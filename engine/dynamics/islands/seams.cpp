#include "dynamics/islands/seams.hpp"

#include "collision/contact_update.hpp"
#include "collision/narrow/scratch.hpp"
#include "collision/tolerances.hpp"
#include "support/prefetch.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// A body moves along a surface if it nears that at under this share of the speed at which it nears the rim.
constexpr double parallelShare = 0.1;

/// Calls visit(pairs) for each collider's pairs with scenery, where it has several, until that returns true.
/// They stand together, at the end of that collider's pairs.
template <class Visit>
bool anySceneryGroup(const Model& model, const State& state, std::span<const Index> listed,
                     const Visit& visit) {
    const std::vector<Pair>& pairs = state.pairs;
    for (auto begin = listed.begin(); begin != listed.end();) {
        const Pair& first = pairs[*begin];
        auto end = begin + 1;
        if (first.bodyB >= model.dynamicCount)
            end = std::find_if(end, listed.end(),
                               [&](Index pair) { return pairs[pair].colliderA != first.colliderA; });
        if (end - begin > 1 && visit(std::span(begin, end)))
            return true;
        begin = end;
    }
    return false;
}

Vec3 onScenery(const Contact& contact, int point) {
    return contact.patch.arms[point] - contact.patch.normal * (contact.load.gaps[point] / 2);
}

/// The plane through a contact's nearest point on the scenery.
struct Floor {
    Vec3 point, up;
    double gap = 0; ///< m
    bool isPoint = false;
};

Floor floorOf(const Pair& pair, const Contact& contact) {
    int nearest = 0;
    double gap = contact.load.gaps[0];
    for (int i = 1; i < contactPoints; ++i) {
        nearest = contact.load.gaps[i] < gap ? i : nearest;
        gap = min(contact.load.gaps[i], gap);
    }
    return {onScenery(contact, nearest), contact.patch.normal, gap, pair.points == 1};
}

double slopOf(const Pair& pair) {
    return tolerance::touching * pair.size;
}

/// A contact with an edge or a corner of the scenery, which may be only a seam.
class Rim {
public:
    Rim(const State& state, const Pair& pair) : pair_(pair), contact_(state.contacts[pair.contact]) {
        const ContactPatch<double>& patch = contact_.patch;
        const BodyState& a = state.bodies[pair.bodyA];
        const BodyState& b = state.bodies[pair.bodyB];
        for (int i = 0; i < pair.points; ++i) {
            // Of the centre of curvature, since a round body's spin brings it no nearer to anything.
            const Vec3 arm = patch.arms[i] + patch.normal * (patch.radiusA + contact_.load.gaps[i] / 2);
            const Vec3 velocity = velocityAt(a, arm) - velocityAt(b, arm + patch.spacing);
            if (dot(velocity, patch.normal) < 0)
                closing_.add(velocity);
        }
    }

    [[nodiscard]] bool mayBeHidden() const { return isBall() || closing_.size() > 0; }

    [[nodiscard]] bool isHiddenBy(const Floor& floor) const {
        const double slop = slopOf(pair_);
        if (pair_.separation < floor.gap - slop) // it has sunk, which the floor would have prevented
            return false;
        const auto heightOf = [&](int point) {
            return dot(onScenery(contact_, point) - floor.point, floor.up);
        };
        // A ball cannot reach anything behind the plane of a nearer point, whichever way it moves.
        if (isBall() && floor.isPoint && floor.gap < contact_.load.gaps[0] &&
            heightOf(0) < tolerance::exactRecycling * pair_.size)
            return true;
        for (const Vec3& velocity : closing_)
            if (dot(velocity, floor.up) < parallelShare * dot(velocity, contact_.patch.normal))
                return false;
        for (int i = 0; i < pair_.points; ++i)
            if (heightOf(i) > slop)
                return false;
        return closing_.size() > 0;
    }

private:
    [[nodiscard]] bool isBall() const { return contact_.patch.radiusA > 0 && pair_.points == 1; }

    const Pair& pair_;
    const Contact& contact_;
    Scratch<Vec3, contactPoints> closing_; ///< the velocities of the points that are
};

/// The rim of a triangle that rises from the floor is the foot of a ramp or a wall. A blade that lies on the
/// floor would slip under it, so it meets the triangle's plane instead. Returns whether that is so.
bool meetAsRamp(const Model& model, State& state, Pair& pair, const Floor& floor) {
    Contact& contact = state.contacts[pair.contact];
    if (pair.triangle == noIndex || std::holds_alternative<Sphere>(model.colliders[pair.colliderA].shape))
        return false;
    const PairBodies bodies{state.bodies[pair.bodyA], state.bodies[pair.bodyB]};
    const Triangle triangle = placedTriangle(model, pair, bodies);
    const auto extentAlong = [&](const Vec3& axis, const Vec3& from) {
        const auto& [p, q, r] = triangle.vertices;
        return std::minmax({dot(p - from, axis), dot(q - from, axis), dot(r - from, axis)});
    };
    const double slop = slopOf(pair);
    if (extentAlong(floor.up, floor.point).second <= slop)
        return false;
    const auto& [p, q, r] = triangle.vertices;
    const Vec3 either = normalized(cross(q - p, r - p));
    const Vec3 normal = dot(either, p) < 0 ? either : -either;
    const Manifold manifold = collideWith({normal, dot(normal, p)}, model, pair, bodies);
    const Vec3 foot = cross(floor.up, normal);
    const auto [left, right] = extentAlong(foot, nearestPoint(manifold, 0));
    if (manifold.separation < -2 * slop || max(left, -right) > slop * length(foot))
        return false;
    updateContact(model, state.settings, bodies, manifold, pair, contact);
    return true;
}

void hideIfSeam(const Model& model, State& state, std::span<const Index> group, Index rimIndex) {
    Pair& pair = state.pairs[rimIndex];
    const Rim rim(state, pair);
    for (const Index index : rim.mayBeHidden() ? group : group.first(0)) {
        const Pair& other = state.pairs[index];
        if (index == rimIndex || other.points == 0 || other.separation > slopOf(other))
            continue;
        const Floor floor = floorOf(other, state.contacts[other.contact]);
        if (floor.gap > slopOf(other) || !rim.isHiddenBy(floor))
            continue;
        if (!meetAsRamp(model, state, pair, floor)) {
            pair.points = 0;
            state.contacts[pair.contact].load = {};
        }
        return;
    }
}

} // namespace

bool hasSeams(const Island& island) {
    return anySceneryGroup(*island.model, *island.state, island.pairs,
                           [](std::span<const Index> /*group*/) { return true; });
}

void hideSeams(const Model& model, State& state, std::span<const Index> pairs) {
    anySceneryGroup(model, state, pairs, [&](std::span<const Index> group) {
        for (const Index index : group)
            prefetch(state.contacts[state.pairs[index].contact].patch);
        // A face is never a seam. Of two rims that hide each other, the first is kept.
        for (auto index = group.rbegin(); index != group.rend(); ++index)
            if (const Pair& pair = state.pairs[*index];
                pair.points > 0 && state.contacts[pair.contact].patch.turnsWithB < 1)
                hideIfSeam(model, state, group, *index);
        return false;
    });
}

} // namespace ferretsim
