#include "simulation/events/touch_events.hpp"

#include "collision/contact_update.hpp"
#include "simulation/events/walk.hpp"
#include "simulation/soft_touches.hpp"

#include <algorithm>
#include <tuple>

namespace ferretsim {
namespace {

double closingSpeed(const PairBodies& bodies, const Vec3& arm, const Vec3& normal) {
    const Vec3 armOfB = arm + (bodies.a.position - bodies.b.position);
    return dot(normal, velocityAt(bodies.b, armOfB) - velocityAt(bodies.a, arm));
}

/// For a meeting that the solver absorbed without a record: from the bodies as they were before it.
Impact estimatedImpact(const Interval& interval, const Pair& pair) {
    const Contact& contact = interval.state.contacts[pair.contact];
    const PerPoint<double>& gaps = contact.load.gaps;
    const Vec3& arm = contact.patch.arms[std::ranges::min_element(gaps) - gaps.begin()];
    const PairBodies before{interval.before[pair.bodyA], interval.before[pair.bodyB]};
    const PairBodies after{interval.state.bodies[pair.bodyA], interval.state.bodies[pair.bodyB]};
    const double speed = max(max(closingSpeed(before, arm, contact.patch.normal), 0),
                             closingSpeed(after, arm, contact.patch.normal));
    if (speed <= 0 || interval.seconds() <= 0)
        return {interval.state.time, speed};
    const double gap = max(collidePair(interval.model, pair, before, infinity, 0).separation, 0);
    return {min(interval.start + gap / speed, interval.state.time), speed};
}

/// When two shapes met, and when they last pushed each other as far as is known.
struct TouchTimes {
    Impact impact;
    double lastTime = 0; ///< s
};

TouchTimes touchTimesOf(const Interval& interval, const Pair& pair, bool struck) {
    const State& state = interval.state;
    if (!pair.soft) {
        const Impact impact = struck ? state.contacts[pair.contact].impact : estimatedImpact(interval, pair);
        return {impact, impact.time};
    }
    if (!struck)
        return {{state.time, softClosingSpeed(interval.model, state, pair)}, state.time};
    const SoftLoad& load = *softLoadOf(interval.model, state, pair);
    return {load.impact, max(load.lastPush, load.impact.time)};
}

} // namespace

void TouchEvents::find(const Interval& interval, History& history) {
    gather(interval);
    previous_.swap(history.touching);
    history.touching.clear();
    walkTogether<Sighting>(
        sightings_, previous_,
        [&](std::span<const Sighting> shapes, bool wasTouching) {
            judge(interval, shapes, wasTouching, history);
        },
        [&](const Parties& gone) {
            history.events.push_back({interval.state.time, EventKind::Part, gone});
        });
}

void TouchEvents::gather(const Interval& interval) {
    const State& state = interval.state;
    sightings_.clear();
    firstImpacts_.assign(interval.model.dynamicCount, infinity);
    for (Index index = 0; index < countOf(state.pairs); ++index) {
        const Pair& pair = state.pairs[index];
        if ((pair.contact == noIndex && !pair.softNear) || !interval.enabled(pair.bodyA) ||
            !interval.enabled(pair.bodyB))
            continue;
        if (pair.soft) {
            sightSoftPair(interval, index);
            continue;
        }
        const Contact& contact = state.contacts[pair.contact];
        // Shapes that only graze, as at a seam, have no points. They keep a touch but do not begin one.
        const double gap = pair.points > 0 ? std::ranges::min(contact.load.gaps) : pair.separation;
        const bool near = gap <= partingGap * pair.size;
        const bool met = near && pair.points > 0 &&
                         (gap <= interval.meetingGap(pair.bodyA) * pair.size || normalForceOf(contact) > 0);
        const bool struck = interval.seconds() > 0 && contact.impact.time >= interval.start;
        if (near || struck)
            sightings_.push_back({{pair.bodyA, pair.bodyB}, index, near, met, struck});
        for (const Index body : {pair.bodyA, pair.bodyB})
            if (struck && body < interval.model.dynamicCount)
                firstImpacts_[body] = min(firstImpacts_[body], contact.impact.time);
    }
    // Pairs go by their colliders, which is by their bodies too unless there are compounds.
    if (!std::ranges::is_sorted(sightings_, {}, &Sighting::parties))
        std::ranges::stable_sort(sightings_, {}, &Sighting::parties);
}

void TouchEvents::sightSoftPair(const Interval& interval, Index index) {
    if (!leadsSoftPair(interval.state, index))
        return;
    const Pair& pair = interval.state.pairs[index];
    const std::optional<SoftTouch> touch = softTouchOf(interval.model, interval.state, pair);
    const SoftLoad* load = softLoadOf(interval.model, interval.state, pair);
    const bool struck = interval.seconds() > 0 && load != nullptr && load->impact.time >= interval.start;
    if (touch || struck)
        sightings_.push_back(
            {{pair.bodyA, pair.bodyB}, index, touch.has_value(), touch && touch->met, struck});
}

void TouchEvents::judge(const Interval& interval, std::span<const Sighting> shapes, bool wasTouching,
                        History& history) {
    const Parties parties = shapes.front().parties;
    const bool near = std::ranges::any_of(shapes, &Sighting::near);
    const bool struck = std::ranges::any_of(shapes, &Sighting::struck);
    if (!wasTouching && !struck && std::ranges::none_of(shapes, &Sighting::met))
        return;
    if (near)
        history.touching.push_back(parties);
    if (near && wasTouching)
        return;

    Impact first{infinity, 0};
    double lastTime = interval.start;
    for (const Sighting& sighting : shapes) {
        if (!(struck ? sighting.struck : sighting.met))
            continue;
        auto [impact, pushed] = touchTimesOf(interval, interval.state.pairs[sighting.pair], struck);
        impact.time = min(impact.time, interval.state.time);
        if (std::tuple(impact.time, -impact.speed) < std::tuple(first.time, -first.speed))
            first = impact;
        lastTime = max(lastTime, min(pushed, interval.state.time));
    }
    if (!wasTouching)
        history.events.push_back({first.time, EventKind::Touch, parties, first.speed});
    if (!near)
        history.events.push_back({lastTime, EventKind::Part, parties});
}

} // namespace ferretsim
